import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { bash, call } from './support/model.ts';
import { commit, json } from './support/project.ts';
import { inBothHosts } from './support/suite.ts';
import { World } from './support/world.ts';

const WORDS = 'Never create files with touch in this project. Always use the write tool.';
const save = call('rules', {
  action: 'add',
  rules: [{ name: 'no-touch', text: WORDS, when: { command: 'touch' }, fires: ['touch a'], passes: ['ls touch'] }],
});

inBothHosts(
  'one correction holds in a new session, and in a fresh clone with an empty home',
  async (world) => {
    world.git('init');
    const dsh = await world.start();
    const corrected = await (await dsh.session()).prompt(WORDS, [save]);
    assert.match(corrected.shown.join('\n'), /Saved the rule "no-touch".*blocks `touch`.*\/steersman forget no-touch/);

    const later = await (await dsh.session()).prompt('Start a changelog', [bash('cd . && touch CHANGES')]);
    assert.ok(later.requests[1].news.includes(WORDS));
    assert.ok(!existsSync(join(world.cwd, 'CHANGES')));

    assert.equal(world.steersman('lesson', 'move', 'no-touch', '--to', 'repo').status, 0);
    world.git('add', '.');
    world.git('commit', '-m', 'Add a rule');
    const teammate = await World.create(world.host);
    world.own({ stop: () => teammate.close() });
    teammate.git('clone', world.cwd, '.');
    const { requests } = await teammate.headless('Start a to-do list', [bash('touch TODO')]);
    assert.ok(requests[1].news.includes(WORDS));
    assert.equal(teammate.git('status', '--porcelain'), '');
  },
  { sandbox: true },
);

inBothHosts('the model removes a rule only with approval, by tool or by file', async (world) => {
  world.write('app/.steersman/lessons/lock.md', '---\npath: "*.lock"\naction: block\n---\nLeave lock files alone.\n');
  const dsh = await world.start();
  const session = await dsh.session();
  const write = (file_path) => call('write', { file_path, content: 'changed' });
  const retire = call('lessons', { action: 'retire', name: 'lock' });

  await dsh.drive('approve', 'rejected');
  const { requests } = await session.prompt('Pin it', [write('a.lock'), write('.steersman/lessons/lock.md'), retire]);
  assert.match(requests[1].news, /Leave lock files alone/);
  assert.match(requests[3].news, /Nothing was changed/);
  assert.equal((await dsh.drive('approve', 'allowed-once')).length, 2);
  assert.match((await session.command('/steersman rule')).text, /lock: blocks writing `\*.lock` · this repository/);

  await session.prompt('Drop that rule, and pin it', [retire, write('a.lock')]);
  assert.equal(world.read('app/a.lock'), 'changed');
});

inBothHosts(
  'a commit and the end of a turn wait for a check, which only the agent runs',
  async (world) => {
    commit(world, { 'check.sh': 'echo ran >> runs.log\n', '.env': 'KEY=marmalade\n' });
    const when = ['--command', 'git commit', '--finish', '--require', 'sh check.sh'];
    world.steersman('rule', 'add', 'green', 'Check first.', ...when);
    world.steersman('rule', 'add', 'env', 'Never read .env.', '--read', '.env');
    const [write, record] = [call('write', { file_path: 'a.py', content: 'x\n' }), bash('git commit -m a')];
    const replies = [call('read', { file_path: '.env' }), write, record, 'Done.', bash('sh check.sh'), record, 'Done.'];
    const { requests } = await world.headless('Add a', replies);
    assert.match(requests[1].news, /Never read .env/);
    assert.match(requests[3].news, /Steersman stopped this call.*Check first/);
    assert.match(requests[4].news, /cannot end yet.*Check first/);
    assert.doesNotMatch(requests[6].news, /Steersman stopped/);
    assert.deepEqual([requests.length, world.read('app/runs.log')], [7, 'ran\n']);
  },
  { sandbox: true },
);

inBothHosts('one command has the model propose rules, and one yes saves them', async (world) => {
  world.write('app/RULES.md', 'Never read .env.\nBe kind.\n');
  const rules = [{ name: 'env', text: 'Never read .env.', when: { read: '.env' }, source: 'RULES.md:1' }];
  const propose = call('rules', { action: 'propose', rules, left: ['RULES.md:2 no trigger'] });
  const dsh = await world.start();
  const session = await dsh.session();
  await dsh.drive('approve', 'allowed-once');
  world.model.script('turned into rules', [propose]);
  assert.match((await session.command('/steersman rule propose RULES.md')).text, /Asked the agent to propose/);
  assert.match(JSON.stringify(await dsh.drive('approve', 'rejected')), /RULES.md:1: Never read .env.*Be kind/);
  assert.deepEqual(json(world, 'rule', 'list').rules[0].reads, ['.env']);
});
