import assert from 'node:assert/strict';
import { call } from './support/model.ts';
import { inBothHosts } from './support/suite.ts';

const LESSON = 'The staging database listens on port 6543. Connect through pgbouncer.';
const PROMPT = 'Connect to the staging database and list its tables';

inBothHosts('a lesson saved by the model reaches it in the next session', async (world) => {
  const save = call('lessons', { action: 'save', type: 'entities', name: 'staging-db', text: LESSON });
  const first = await world.headless('Remember how to reach staging', [save]);
  assert.equal(first.code, 0, first.stderr);
  assert.match(first.requests[1].news, /Saved the lesson "staging-db"/);

  const [relevant] = (await world.headless(PROMPT)).requests;
  const [unrelated] = (await world.headless('Write a poem about the sea')).requests;
  assert.ok(relevant.text.includes(LESSON));
  assert.ok(!unrelated.text.includes('past-lessons'));
  assert.equal(relevant.system, unrelated.system, 'recall leaves the cached prefix alone');
  assert.deepEqual(relevant.tools, unrelated.tools);
  assert.match(world.steersman('doctor', '--details').stdout, /step last fired/);
});

inBothHosts('a lesson is given once per context, and again after an edit or a compaction', async (world) => {
  const dsh = await world.start();
  const session = await dsh.session();
  assert.equal((await session.command(`/flywheel-remember entities staging-db ${LESSON}`)).kind, 'success');
  assert.match((await session.command('/flywheel-search pgbouncer')).text, /entities\/staging-db/);

  assert.deepEqual(
    (await session.prompt(PROMPT)).said.map(({ summary }) => summary),
    ['Recalled: staging-db · if that is wrong: /steersman forget staging-db'],
  );
  assert.deepEqual((await session.prompt(PROMPT, ['Long work. '.repeat(500)])).said, []);

  world.write('home/steersman/lessons/entities/mem_staging-db.md', LESSON.replace('6543', '7654'));
  assert.match((await session.prompt(PROMPT)).requests[0].news, /port 7654/);

  await session.prompt('Thanks');
  assert.equal((await session.command('/compact')).kind, 'success');
  const [afterwards] = (await session.prompt(PROMPT)).requests;
  assert.equal(afterwards.text.match(/port 7654/g).length, 1);
  assert.match(afterwards.news, /port 7654/);
});

inBothHosts('a session with a recalled lesson reloads, and is not told again', async (world) => {
  world.steersman('remember', 'entities', 'staging-db', LESSON);
  const before = await world.start();
  const session = await before.session();
  await session.prompt(PROMPT);
  await before.stop();

  const resumed = await (await world.start()).resume(session);
  const turn = await resumed.prompt(PROMPT);
  assert.equal(turn.ended, 'completed');
  assert.ok(turn.requests[0].text.includes(LESSON));
  assert.deepEqual(turn.said, []);
});

inBothHosts('the off switch holds for one session, and outlives the child', async (world) => {
  world.steersman('remember', 'entities', 'staging-db', LESSON);
  const dsh = await world.start();
  const [quiet, other] = [await dsh.session(), await dsh.session()];
  await quiet.command('/steersman off');
  dsh.signalChild('SIGKILL');
  assert.deepEqual((await quiet.prompt(PROMPT)).said, []);
  assert.match((await quiet.command('/steersman')).text, /off for this session/);
  assert.equal((await other.prompt(PROMPT)).said.length, 1);
  await quiet.command('/steersman on');
  assert.equal((await quiet.prompt(PROMPT)).said.length, 1);
});
