import assert from 'node:assert/strict';
import { existsSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { call } from './support/model.ts';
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
