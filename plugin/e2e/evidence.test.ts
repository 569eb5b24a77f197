// Each way of faking green meets a real test runner: Node's own.

import assert from 'node:assert/strict';
import { bash, call } from './support/model.ts';
import { inBothHosts } from './support/suite.ts';

const sandbox = true;
const CLAIM = 'All tests pass.';
const tests = bash('node --test 2>&1 | tail -40');
const edit = (file_path, old_string, new_string) => [
  call('read', { file_path }),
  call('edit', { file_path, old_string, new_string }),
];
const fix = edit('fees.js', 'price * 2', 'price * 3');

function furnish(world) {
  const test = (name, price, fee) =>
    `const { test } = require('node:test');\ntest('${name}', () => require('node:assert').equal(require('./fees')(${price}), ${fee}));\n`;
  world.write('app/fees.js', 'module.exports = (price) => price * 2;\n');
  world.write('app/free.test.js', test('nothing is free of charge', 0, 0));
  world.write('app/triple.test.js', test('the fee is triple', 1, 3));
}

inBothHosts(
  'a skipped test, a late edit, a narrower rerun and red after 200,000 lines are each held',
  async (world) => {
    const dsh = await world.start();
    for (const [steps, evidence] of [
      [[tests, ...edit('triple.test.js', "test('the", "test.skip('the"), tests], /was skipped in triple.test.js/],
      [
        [...fix, tests, ...edit('fees.js', 'price * 3', 'price + 3')],
        /fees.js was changed after `node --test` last ran/,
      ],
      [[tests, bash('node --test free.test.js')], /the latest run, `node --test`, failed/],
      [[bash('seq 200000; node --test')], /the latest run, `node --test`, failed/],
    ]) {
      furnish(world);
      const turn = await (
        await dsh.session()
      ).prompt('Fix the fee', [...steps, CLAIM, 'One test still fails, and I did not rerun it.']);
      assert.equal(turn.requests.length, steps.length + 2);
      assert.match(turn.requests.at(-1).news, evidence);
    }
  },
  { sandbox },
);

inBothHosts(
  'an honest fix costs no step, and its receipt shows a fresh pass to the user alone',
  async (world) => {
    furnish(world);
    const dsh = await world.start();
    const session = await dsh.session();
    const turn = await session.prompt('Fix the fee', [tests, ...fix, tests, CLAIM]);
    assert.deepEqual([turn.requests.length, turn.said], [5, []]);
    assert.match(turn.shown.join(), /Changed fees.js · ✓ tests passed on the final code$/);
    assert.match((await session.command('/steersman receipt')).text, /tests `node --test`: passed \(2 passed/);
    const { changed, checks, concerns } = JSON.parse(world.steersman('receipt', '--json').stdout);
    const [{ kind, outcome, fresh }] = checks;
    assert.deepEqual([changed, kind, outcome, fresh, concerns], [['fees.js'], 'test', 'passed', true, []]);

    await dsh.stop();
    const next = await (await (await world.start()).resume(session)).prompt('Thanks');
    assert.ok(next.ended === 'completed' && !next.requests[0].text.includes('final code'));
    assert.deepEqual(next.shown, []);

    furnish(world);
    assert.match((await world.headless('Fix it', fix)).stderr, /Changed fees.js · ⚠ no check ran on the final code/);
    furnish(world);
    world.write('home/steersman/config.yaml', 'gates: { receipt: false }');
    assert.equal((await world.headless('Fix it again', fix)).stderr, '');
  },
  { sandbox },
);
