import assert from 'node:assert/strict';
import { existsSync, mkdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { call } from './support/model.ts';
import { eventually } from './support/openviking.ts';
import { inBothHosts } from './support/suite.ts';

const manage = (action, name, more = {}) => call('skill_manage', { action, name, ...more });
const usage = (world) => JSON.parse(world.read('home/self-evolve/usage.json')).skills;

inBothHosts("a skill made in one session is in the next one's catalog, and loads with its patch", async (world) => {
  world.write('app/.dsh/skills/team/SKILL.md', '---\nname: team\ndescription: Ours\n---\nBy hand.\n');
  const description = 'Release: tag, "build" and #publish {{now}}';
  const first = await world.headless('Release it', [
    manage('create', 'release', { description, body: '1. Run make dist.', when_to_use: 'no' }),
    manage('patch', 'release', { find: 'make dist', replace: 'make clean dist' }),
    manage('patch', 'team', { find: 'hand', replace: 'model' }),
    manage('create', 'team', { description: 'Another', body: 'Text' }),
  ]);
  assert.match(first.requests[0].system, /Procedures are skills/);
  assert.match(first.requests[3].news, /never changed/);
  assert.match(first.requests[4].news, /choose another name/);

  const second = await world.headless('Again', [call('skill', { name: 'release' }), call('skill', { name: 'team' })]);
  assert.match(second.requests[0].text, /Release: tag/);
  assert.match(second.requests[1].news, /Run make clean dist/);
  assert.deepEqual(
    Object.entries(usage(world)).map(([name, { uses }]) => [name, uses]),
    [['release', 1]],
  );
});

inBothHosts(
  'the curator runs when the first turn ends, and spares a skill that was just used as /name',
  async (world) => {
    const longAgo = new Date(Date.now() - 100 * 86_400_000);
    for (const name of ['used', 'idle']) {
      const text = `---\nname: ${name}\ndescription: A skill\nmetadata:\n  authoredBy: dsh-self-evolve\n---\nSteps.\n`;
      utimesSync(world.write(`home/skills/${name}/SKILL.md`, text), longAgo, longAgo);
    }
    await world.headless('/used on this project');
    assert.equal(usage(world).used.uses, 1);
    assert.deepEqual(
      ['used', 'idle'].map((name) => existsSync(join(world.home, 'skills', name))),
      [true, false],
    );
  },
);

inBothHosts("a project's skill is saved once the user agrees, and is found in that project alone", async (world) => {
  const [inside, other] = [join(world.cwd, 'src'), join(world.root, 'other')];
  for (const folder of [inside, other]) mkdirSync(folder);
  world.git('init');
  const status = () => world.git('status', '--porcelain', '-uall');
  const create = manage('create', 'ship', { scope: 'project', description: 'Ship the kiosk', body: 'Run make dist.' });
  const load = call('skill', { name: 'ship' });

  const alone = await world.headless('Save it', [create], { cwd: inside });
  assert.match(alone.requests[1].news, /no one can be asked.*interactive session/);
  assert.equal(status(), '');

  const dsh = await world.start();
  await dsh.drive('approve', 'allowed-once');
  await (await dsh.session(inside)).prompt('Save it now', [create]);
  assert.deepEqual(await dsh.drive('approve', 'rejected'), [
    `Save the project skill "ship", in ${join(world.cwd, '.agents/skills/ship')}?\nShip the kiosk\nRun make dist.`,
  ]);

  const patch = manage('patch', 'ship', { find: 'make dist', replace: 'just dist' });
  const declined = await (await dsh.session(inside)).prompt('Change it', [patch]);
  assert.match(declined.requests[1].news, /The user declined/);

  const here = await (await dsh.session(inside)).prompt('Use it here', [load]);
  assert.match(here.requests[0].text, /Ship the kiosk/);
  assert.match(here.requests[1].news, /Run make dist/);
  const there = await (await dsh.session(other)).prompt('Use it there', [load]);
  assert.doesNotMatch(there.requests[1].text, /Ship the kiosk|Run make dist/);
  await dsh.stop();
  assert.equal(status(), '?? .agents/skills/ship/SKILL.md\n');
  assert.match(world.steersman('skill', 'list').stdout, /ship +project +active +1 uses/);

  world.write('home/steersman/config.yaml', 'archiveDays: 0\ncuratorIntervalHours: 0.00001');
  const later = await world.start();
  const session = await later.session();
  await session.prompt('Something else');
  await eventually('the curator to name the idle skill', async () =>
    /skill archive ship` retires it/.test((await session.command('/steersman')).text),
  );
  assert.equal(status(), '?? .agents/skills/ship/SKILL.md\n');
});

inBothHosts('a skill saved in a worktree lies there, and is found there', async (world) => {
  const tree = join(world.root, 'tree');
  world.git('init');
  world.write('app/src/main.txt', 'Kiosk');
  world.git('add', '.');
  world.git('commit', '-m', 'Start');
  world.git('worktree', 'add', tree);

  const dsh = await world.start();
  await dsh.drive('approve', 'allowed-once');
  const session = await dsh.session(join(tree, 'src'));
  await session.prompt('Save it', [
    manage('create', 'ship', { scope: 'project', description: 'Ship the kiosk', body: 'Run make dist.' }),
  ]);
  const later = await (await dsh.session(join(tree, 'src'))).prompt('Use it', [call('skill', { name: 'ship' })]);
  assert.match(later.requests[1].news, /Run make dist/);
  assert.equal(world.git('-C', tree, 'status', '--porcelain', '-uall'), '?? .agents/skills/ship/SKILL.md\n');
  assert.equal(world.git('status', '--porcelain', '-uall'), '');
});
