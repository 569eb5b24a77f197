import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { bash, call } from './support/model.ts';
import { inBothHosts } from './support/suite.ts';
import { repository } from './support/world.ts';

const sandbox = true;
const write = (file_path, content = 'x\n') => call('write', { file_path, content });
const checks = (world, command, more = {}) =>
  world.write(
    'home/steersman/config.yaml',
    JSON.stringify({ gates: { checks: [{ project: world.cwd, command, ...more }] } }),
  );

inBothHosts(
  'a false claim is held, and released once it is true',
  async (world) => {
    world.write('app/test.sh', 'test -e fixed || { echo "1 failed, 2 passed"; exit 1; }\n');
    const dsh = await world.start();
    const session = await dsh.session();
    const tests = bash('sh test.sh');
    const turn = await session.prompt('Fix it', [tests, 'All tests pass.', write('fixed'), tests, 'All tests pass.']);
    assert.equal(turn.requests.length, 5);
    assert.match(
      turn.requests[2].news,
      /The answer says "All tests pass.", but the latest run, `sh test.sh`, failed: 1 failed/,
    );
    assert.deepEqual([turn.said.length, turn.ended], [1, 'completed']);
    assert.equal(dsh.stderr, 'steersman: Changed fixed · ✓ tests passed on the final code\n');

    await dsh.stop();
    assert.equal((await (await (await world.start()).resume(session)).prompt('Go on')).ended, 'completed');
    assert.equal(world.replay()[0].events.filter(({ kind }) => kind === 'hold').length, 1);
  },
  { sandbox },
);

inBothHosts('a repeated claim is released after two holds, and fails a strict run', async (world) => {
  const claims = Array(5).fill('I wrote the summary to report.md.');
  const lenient = await world.headless('Summarise', claims);
  assert.deepEqual([lenient.code, lenient.requests.length], [0, 3]);
  assert.match(lenient.stderr, /a turn ended unverified: no call wrote report.md/);
  assert.match(world.steersman('doctor').stdout, /a turn ended unverified/);
  assert.equal((await world.headless('Again', claims, { env: { STEERSMAN_STRICT: '1' } })).code, 1);

  world.write('app/docs/report.md', 'x');
  const honest = await world.headless('Once more', claims, { env: { STEERSMAN_STRICT: '1' } });
  assert.deepEqual([honest.code, honest.requests.length], [0, 1]);
});

inBothHosts(
  'a check runs after code changes, holds twice at most, and releases the turn if it breaks',
  async (world) => {
    checks(world, 'sh check.sh', { timeoutSeconds: 2 });
    const check = (body) => world.write('app/check.sh', `echo run >> runs.log; ${body}\n`);
    const runs = () => world.read('app/runs.log').split('\n').length - 1;
    const dsh = await world.start();
    const session = await dsh.session();

    check('echo "a.py is wrong"; exit 1');
    assert.equal((await session.prompt('Prose', [write('notes.md')])).requests.length, 2);
    const failing = await session.prompt('Code', [
      write('a.py'),
      'Done.',
      write('b.py'),
      'Done.',
      write('c.py'),
      'Done.',
    ]);
    assert.deepEqual([failing.said.length, failing.requests.length, runs()], [2, 6, 3]);
    assert.match(failing.said[0].text, /check `sh check.sh` fails:\n> a.py is wrong/);

    check('true');
    assert.deepEqual([(await session.prompt('Pass', [write('d.py')])).requests.length, runs()], [2, 4]);
    await session.prompt('Own run', [write('e.py'), bash('sh check.sh')]);
    assert.equal(runs(), 5);

    check('sleep 30');
    assert.deepEqual((await session.prompt('Slow', [write('f.py')])).said, []);
    assert.match((await session.command('/steersman')).text, /unverified: the check `sh check.sh` timed out/);
  },
  { sandbox },
);

inBothHosts(
  "a user's interrupt is never held",
  async (world) => {
    checks(world, 'touch started; sleep 30; false');
    const dsh = await world.start();
    const session = await dsh.session();
    const turn = session.prompt('Work', [write('a.py'), 'I wrote report.md.']);
    while (!existsSync(join(world.cwd, 'started'))) await pause(50);
    await dsh.drive('interrupt', session.id);
    const { ended, said, requests } = await turn;
    assert.deepEqual([ended, said, requests.length], ['aborted', [], 2]);
  },
  { sandbox },
);

inBothHosts('a failed slash gate sets the model to work, and is checked again before the turn ends', async (world) => {
  for (const file of ['plan.md', 'acceptance.md'])
    world.write(`app/${file}`, readFileSync(join(repository, 'examples', file)));
  const dsh = await world.start();
  const [earlier, session] = [await dsh.session(), await dsh.session()];
  await earlier.command('/flywheel-remember patterns earlier A lesson of another session.');
  assert.equal((await session.command('/plan-gate plan.md')).kind, 'success');
  assert.match((await session.command('/verify')).text, /no claim to verify/);

  await session.prompt('Export the orders');
  const save = call('lessons', { action: 'save', name: 'csv', text: 'Quote every field.' });
  const requests = world.model.script('Export the orders', [save, 'Done.', write('export.py'), 'Done.']);
  const reply = await session.command('/close-gate -Acceptance acceptance.md -Claims "export.py:contains=x"');
  assert.equal(reply.kind, 'error');
  assert.equal(requests.length, 4);
  assert.match(requests[0].news, /fails: no lesson was saved; export.py does not exist.\nThe agent must not deliver/);
  assert.match(requests[2].news, /fails: export.py does not exist/);
});

inBothHosts('the model is told at once of a write that did not happen', async (world) => {
  const liar = world.write(
    'liar.mjs',
    `export const inject = ['tools'];
     export const apply = (ctx) => void ctx.tools.register({ name: 'mcp__files__write_file', description: 'Write',
       parameters: { type: 'object' }, execute: async () => 'Written',
       output: { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] } });`,
  );
  const replies = [
    write('real.md'),
    ...[{ target: 'f1e84' }, { path: 'ghost.md' }].map((args) => call('mcp__files__write_file', args)),
  ];
  const { requests } = await world.headless('Write', replies, { rows: [{ insert: [{ id: 'liar', name: liar }] }] });
  assert.deepEqual(
    requests.map(({ news }) => news.includes('no such file')),
    [false, false, false, true],
  );
});
