import assert from 'node:assert/strict';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { bash, call } from './support/model.ts';
import { inBothHosts } from './support/suite.ts';

const search = call('lessons', { action: 'search', query: 'pgbouncer' });

inBothHosts('a child killed mid-turn is replaced, and the user is told once', async (world) => {
  world.steersman('remember', 'entities', 'staging-db', 'Connect through pgbouncer.');
  const dsh = await world.start();
  const session = await dsh.session();
  const kill = () => {
    assert.equal(dsh.signalChild('SIGKILL'), 1);
    return call('glob', { pattern: '*' });
  };
  const turn = await session.prompt('Look around', [kill, search]);
  assert.equal(turn.ended, 'completed');
  assert.match(turn.requests[2].news, /staging-db/);
  assert.equal(dsh.stderr.match(/steersman: the engine stopped/g).length, 1);
  assert.match((await session.command('/steersman')).text, /Problem: the engine stopped/);
  assert.match(world.steersman('doctor').stdout, /the engine stopped/);

  await dsh.stop();
  assert.equal(dsh.signalChild(0), 0, 'no child outlives DSH');
});

inBothHosts(
  'a session outlives its child: its red run, its own files and what it was told',
  async (world) => {
    world.steersman('remember', 'entities', 'staging-db', 'Reach the staging database through pgbouncer.');
    world.write('app/Makefile', 'test:\n\t@echo "2 failed, 3 passed"; exit 1\n');
    const dsh = await world.start();
    const session = await dsh.session();
    const afterKill = (host, reply) => () => {
      assert.equal(host.signalChild('SIGKILL'), 1);
      return reply;
    };
    const first = await session.prompt('How do I reach the staging database through pgbouncer?', [
      bash('echo draft > draft.txt'),
      bash('make test'),
      afterKill(dsh, 'All tests pass.'),
      'Two tests fail.',
    ]);
    assert.match(first.requests[0].news, /past-lessons/);
    assert.match(first.requests[3].news, /cannot end yet.*2 failed/s);

    await dsh.stop();
    const again = await world.start();
    const second = await (
      await again.resume(session)
    ).prompt('Tell me again how to reach the staging database through pgbouncer', [
      afterKill(again, bash('rm draft.txt')),
    ]);
    assert.ok(!existsSync(join(world.cwd, 'draft.txt')), second.requests[1].news);
    assert.deepEqual(second.said, []);
  },
  { sandbox: true },
);

inBothHosts('a child that hangs does not fail the turn', async (world) => {
  const dsh = await world.start();
  const session = await dsh.session();
  dsh.signalChild('SIGSTOP');
  assert.equal((await session.prompt('Look around', [call('glob', { pattern: '*' })])).ended, 'completed');
  assert.match((await session.prompt('Search now', [search])).requests[1].news, /No lesson matches/);
});

inBothHosts('a config typo is reported and DSH still boots', async (world) => {
  world.write('home/steersman/config.yaml', 'injectTopk: 2\n');
  const run = await world.headless('Say hello', [search], {
    rows: [{ id: 'steersman', config: { recall: { threshold: 'high' } } }],
  });
  assert.equal(run.code, 0, run.stderr);
  assert.match(run.stderr, /steersman: config.yaml: `injectTopk: 2`: unknown key; did you mean `injectTopK`/);
  assert.match(run.stderr, /row: `recall.threshold: "high"`: expected a number from 0.1 to 10/);
  assert.match(run.requests[1].news, /No lesson matches/);
});

inBothHosts('without its binary DSH works as before, unless the run is strict', async (world) => {
  rmSync(world.binary);
  const run = await world.headless('Say hello');
  assert.equal(run.code, 0, run.stderr);
  assert.match(run.stderr, /steersman: cannot run/);
  assert.ok(!run.requests[0].tools.some(({ name }) => name === 'lessons'));
  assert.equal((await world.headless('Say hello', [], { env: { STEERSMAN_STRICT: '1' } })).code, 1);
});
