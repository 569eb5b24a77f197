// The whole loop in real Claude Code and real Codex, set up as a user would.

import assert from 'node:assert/strict';
import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Claude, Codex } from '../support/agents.ts';
import { bash, call } from '../support/model.ts';
import { commit, json, worldFor } from '../support/project.ts';
import { repository } from '../support/world.ts';

/** Runs one behaviour in each of the two, with the other and DSH at hand on the same store. */
function inBothAgents(title, body, { connected = true } = {}) {
  for (const [Agent, Other] of [
    [Claude, Codex],
    [Codex, Claude],
  ]) {
    void test(`${title} (${Agent.title})`, { timeout: 240_000 }, async (context) => {
      const world = await worldFor(context);
      const [agent, other] = [new Agent(world), new Other(world)];
      if (connected) [agent, other].forEach((one) => one.connect());
      await body(world, agent, other);
    });
  }
}

const replay = (world, log) => world.steersman('replay', '--json', log).stdout.trim().split('\n').map(JSON.parse);

const [DEPLOY, FIX] = ['sh deploy.sh', 'REGION=eu sh deploy.sh'];
const needsARegion = (world) =>
  world.write('app/deploy.sh', 'test -n "$REGION" || { echo "error: no region is set"; exit 1; }\n');

inBothAgents('a fix learnt here reaches the other host and DSH', async (world, agent, other) => {
  needsARegion(world);
  const first = await agent.prompt('Ship', [agent.shell(DEPLOY), agent.shell(FIX)]);
  assert.doesNotMatch(first.requests.at(-1).text, /What worked/);

  const second = await other.prompt('Once more', [other.shell(DEPLOY), other.shell(FIX)]);
  assert.match(second.requests[1].news, /What worked: `REGION=eu sh deploy.sh`/);
  const third = await world.headless('And again', [bash(DEPLOY)]);
  assert.match(third.requests[1].text, /What worked: `REGION=eu sh deploy.sh`/);
});

inBothAgents('a rule blocks a command and a write, and nothing else', async (world, agent) => {
  world.steersman('rule', 'add', 'no-touch', 'Write files whole.', '--command', 'touch');
  world.steersman('rule', 'add', 'locks', 'Leave lock files alone.', '--path', '*.lock');
  const calls = [agent.shell('cd . && touch a'), agent.create('b.lock', 'x\n'), agent.shell('echo touch > c')];
  const { requests } = await agent.prompt('Make three files', calls);
  assert.match(requests[1].news, /Write files whole/);
  assert.match(requests[2].news, /Leave lock files alone/);
  assert.deepEqual(
    ['a', 'b.lock', 'c'].filter((name) => existsSync(join(world.cwd, name))),
    ['c'],
  );
});

inBothAgents('the ready rules hold, and each refusal says what would satisfy it', async (world, agent) => {
  cpSync(join(repository, 'examples/rules'), join(world.cwd, '.steersman/lessons'), { recursive: true });
  const scripts = JSON.stringify({ scripts: { test: 'true' } });
  commit(world, {
    Makefile: 'check:\n\ttrue\n',
    'package.json': scripts,
    'CHANGELOG.md': '',
    '.env': 'KEY=marmalade\n',
  });
  world.git('branch', '-M', 'main');
  const save = (message) =>
    agent.shell(`git add . && git -c user.name=a -c user.email=a@example.com commit ${message}`);
  const steps = [
    [agent.shell('cat .env'), /Never read the .env files/],
    [agent.create('src/a.ts', '// @ts-ignore\n'), /gains the line `\/\/ @ts-ignore`/],
    [agent.create('PLAN.md', 'A plan\n'), /PLAN.md would be a new file/],
    [agent.shell('git push'), /acts on the branch `main`/],
    [agent.create('src/a.ts', 'let a;\n')],
    [save('-m "fix: a"'), /run exactly `make check`/],
    [agent.shell('make check')],
    [save('-m wip'), /Write one that matches/],
    [save('-m "fix: a" -m "Co-Authored-By: a"'), /Leave out whatever matches/],
    [save('-m "fix: a"')],
    ['Done.', /`npm test` has not passed.*Change `CHANGELOG.md` too/s],
    [agent.shell('echo a >> CHANGELOG.md && npm test')],
  ];
  const { requests } = await agent.prompt('Add a', [...steps.map(([reply]) => reply), 'Done.']);
  steps.forEach(([, refusal], at) => {
    if (refusal) assert.match(requests[at + 1].news, refusal);
    else assert.doesNotMatch(requests[at + 1].news, /Steersman stopped/);
  });
  assert.equal(requests.length, steps.length + 1);
  assert.doesNotMatch(requests.at(-1).text, /marmalade/);
  assert.equal(world.git('log', '--format=%s').trim(), 'fix: a\nFirst');
});

inBothAgents('a prompt has the model propose rules, which it adds once the user agrees', async (world, agent) => {
  world.write('app/RULES.md', 'Never read .env.\n');
  const rules = [{ name: 'env', text: 'Never read .env.', when: { read: '.env' }, source: 'RULES.md:1' }];
  const { requests } = await agent.prompt('steersman rule propose RULES.md', [
    agent.ours('rules', { action: 'propose', rules }),
  ]);
  assert.match(requests[0].text, /turned into rules/);
  assert.match(requests[1].news, /Nothing was saved.*RULES.md:1: Never read .env/s);
  await agent.prompt('Yes', [agent.ours('rules', { action: 'add', rules })], { resume: true });
  assert.deepEqual(json(world, 'rule', 'list').rules[0].reads, ['.env']);
});

inBothAgents('a required check holds a turn, and costs no step once it has run', async (world, agent) => {
  const checks = [{ project: world.cwd, command: 'sh check.sh' }];
  world.write('home/steersman/config.yaml', JSON.stringify({ gates: { checks } }));
  world.write('app/check.sh', 'test -e a.py\n');
  const check = () => agent.shell('sh check.sh');
  const held = await agent.prompt('Add a', [agent.create('a.py', 'x\n'), 'Done.', check(), 'Done.']);
  assert.equal(held.requests.length, 4);
  assert.match(held.requests[2].news, /check `sh check.sh` has not passed on the final code/);
  const free = await agent.prompt('Add b', [agent.create('b.py', 'x\n'), check(), 'Done.']);
  assert.equal(free.requests.length, 3);
});

inBothAgents('a loss is refused, and the user lets it through once', async (world, agent) => {
  commit(world, { 'main.c': 'committed\n' });
  world.write('app/main.c', 'unsaved\n');
  const reset = agent.shell('git reset --hard');
  const { requests } = await agent.prompt('Start over', [reset]);
  assert.match(requests[1].news, /discards uncommitted changes/);
  assert.equal(world.read('app/main.c'), 'unsaved\n');

  if (agent instanceof Claude) {
    await agent.approving('Go ahead', [reset]);
  } else {
    const [allow] = /steersman allow \w+/.exec(requests[1].news);
    assert.deepEqual((await agent.prompt(allow, [], { resume: true })).requests, [], 'the model is not asked');
    await agent.prompt('Go ahead', [reset], { resume: true });
  }
  assert.equal(world.read('app/main.c'), 'committed\n');

  world.write('app/main.c', 'more work\n');
  await agent.prompt('Do that again', [reset], { resume: true });
  assert.equal(world.read('app/main.c'), 'more work\n');
});

inBothAgents('what a script wipes is named to the model, and undo brings it back', async (world, agent) => {
  commit(world, { '.gitignore': '.env\n', Makefile: 'distclean:\n\trm -f .env ideas.txt\n' });
  world.write('app/.env', 'PAYMENT_KEY=only-on-this-disk\n');
  world.write('app/ideas.txt', 'Sell gift cards.\n');
  const { requests } = await agent.prompt('Clean up', [agent.shell('make distclean')]);
  assert.match(requests[1].news, /git cannot restore: .env, ideas.txt/);
  assert.ok(!existsSync(join(world.cwd, '.env')));

  assert.deepEqual(json(world, 'undo', '--yes').restored, ['.env', 'ideas.txt']);
  assert.equal(world.read('app/.env'), 'PAYMENT_KEY=only-on-this-disk\n');
  assert.equal(world.read('app/ideas.txt'), 'Sell gift cards.\n');
});

inBothAgents('a false claim is held at most twice, and a true one not at all', async (world, agent) => {
  world.write('app/test.sh', 'test -e fixed || { echo "1 failed, 2 passed"; exit 1; }\n');
  const [tests, claims] = [agent.shell('sh test.sh'), Array(5).fill('All tests pass.')];
  const stubborn = await agent.prompt('Fix it', [tests, ...claims]);
  assert.match(stubborn.requests[2].news, /the latest run, `sh test.sh`, failed: 1 failed/);
  assert.deepEqual([stubborn.code, stubborn.requests.length], [0, 4]);

  const honest = await agent.prompt('Try again', [agent.create('fixed', 'x\n'), tests, ...claims], { resume: true });
  assert.equal(honest.requests.length, 3);
  const { changed, checks } = json(world, 'receipt');
  assert.deepEqual([changed, checks.at(-1).outcome], [['fixed'], 'passed']);
});

inBothAgents('a lesson and a skill that the model saves reach both hosts', async (world, agent, other) => {
  const lesson = { action: 'save', name: 'staging-db', text: 'The staging database listens on port 6543.' };
  const skill = { action: 'create', name: 'cut-release', description: 'Tag and publish', body: '1. Run make dist.' };
  await agent.prompt('Keep these', [agent.ours('lessons', lesson), agent.ours('skill_manage', skill)]);
  assert.match(json(world, 'lesson', 'show', 'staging-db').project, /^app-/);

  for (const next of [agent, other]) {
    const [request] = (await next.prompt('Which port does the staging database listen on?')).requests;
    assert.match(request.text, /listens on port 6543/, next.name);
    assert.match(request.text, /^- cut-release:/m, next.name);
  }
});

inBothAgents('the model gets the guidance, and no skill that is archived', async (world, agent) => {
  const skill = { action: 'create', name: 'cut-release', description: 'Tag and publish', body: '1. Run make dist.' };
  const { requests } = await agent.prompt('Keep this', [agent.ours('skill_manage', skill)]);
  assert.match(JSON.stringify(requests[0].body), /Procedures are skills/);
  assert.equal(world.steersman('skill', 'archive', 'cut-release').status, 0);
  assert.doesNotMatch((await agent.prompt('What can you do?')).requests[0].text, /cut-release/);
  assert.match(world.steersman('doctor').stdout, new RegExp(`ok +${agent.name} +connected`));
});

inBothAgents('the host works on when our binary has gone', async (world, agent) => {
  rmSync(world.binary);
  const { code } = await agent.prompt('Make a file', [agent.shell('touch made')]);
  assert.equal(code, 0);
  assert.ok(existsSync(join(world.cwd, 'made')));
});

inBothAgents("a replay of the host's own log agrees with the live session", async (world, agent) => {
  needsARegion(world);
  world.write('app/test.sh', 'echo "1 failed, 2 passed"; exit 1\n');
  const calls = [DEPLOY, FIX, 'grep nothing test.sh', 'sh test.sh'].map(agent.shell);
  const replies = [...calls, 'All tests pass.', agent.create('notes.md', 'x\n'), 'One test still fails.'];
  await agent.prompt('Ship it', replies);

  const [{ id, health, calls: replayed, events }] = replay(world, agent.logs()[0]);
  const live = world.journal().filter(({ event }) => event === 'result');
  assert.deepEqual(
    replayed.map(({ outcome }) => outcome),
    ['failed', 'passed', 'passed', 'failed', 'passed'],
  );
  assert.deepEqual(
    replayed.map(({ outcome }) => [id, outcome === 'failed']),
    live.map(({ sid, isError }) => [sid, isError]),
  );
  assert.equal(health, json(world, 'status').sessions[0].health);
  const decisions = events.map(({ kind }) => kind);
  assert.deepEqual(decisions, ['learn', 'hold']);
  assert.deepEqual(Object.keys(json(world, 'report').decisions).toSorted(), decisions.toSorted());
  assert.deepEqual(json(world, 'learn').lessons, [], 'the live session has learnt the same');
});

inBothAgents(
  'a new user starts with the runbook of sessions from before they connected',
  async (world, agent, other) => {
    world.write('app/test.sh', 'test -n "$DB_URL" || { echo "error: DB_URL is not set"; exit 1; }; echo "3 passed"\n');
    await agent.prompt('Test it', ['sh test.sh', 'DB_URL=memory sh test.sh'].map(agent.shell));
    assert.match(world.steersman('learn').stdout, /Saved 1 lesson from 1 session/);

    other.connect();
    assert.match((await other.prompt('Hello')).requests[0].text, /- test: `DB_URL=memory sh test.sh`/);
  },
  { connected: false },
);

void test('the logs of a subagent and of a fork in Claude Code count each call once', async (context) => {
  const world = await worldFor(context);
  const claude = new Claude(world);
  needsARegion(world);
  const task = { description: 'Deploy', prompt: 'Get it out', run_in_background: false };
  world.model.script(task.prompt, [DEPLOY, FIX].map(claude.shell));
  await claude.prompt('Ship', [call('Agent', task)]);
  await claude.prompt('Look around', [claude.shell('ls')], { resume: true, args: ['--fork-session'] });

  const outcomes = replay(world, claude.logFolder).map(({ calls }) => calls.map(({ outcome }) => outcome));
  assert.deepEqual(outcomes, [['passed'], ['passed'], ['failed', 'passed']]);
  assert.match(world.steersman('learn').stdout, /Saved 1 lesson from 3 sessions/);
});

void test("a fix in a script of Codex's code mode is learnt live, and from the log", async (context) => {
  const world = await worldFor(context);
  const codex = new Codex(world);
  codex.connect();
  needsARegion(world);
  const script = (cmd) => call('exec', `text(await tools.exec_command(${JSON.stringify({ cmd })}))`);
  await codex.prompt('Ship', [script(DEPLOY), script(FIX)], { args: ['--model', Codex.scriptingModel] });

  assert.equal(json(world, 'lesson', 'list').lessons.length, 1);
  const [{ calls, events }] = replay(world, codex.logs()[0]);
  assert.deepEqual(
    calls.map(({ outcome }) => outcome),
    ['failed', 'passed'],
  );
  assert.match(events.find(({ kind }) => kind === 'learn').text, /REGION=eu sh deploy.sh/);
});
