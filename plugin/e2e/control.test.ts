import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { bash, call } from './support/model.ts';
import { inBothHosts } from './support/suite.ts';

const sandbox = true;
const failures = [bash('cat missing-a'), bash('exit 3'), bash('missing-program | tail -1')];
const status = call('cybernetics_status');
const setSandbox = (mode) => call('cybernetics_sandbox_mode', { mode });
const results = (world) => world.journal().filter(({ event, tool }) => event === 'result' && tool === 'bash');

inBothHosts(
  'three failures give one notice and a mode that survives a restart; a replay agrees',
  async (world) => {
    const before = await world.start();
    const session = await before.session();
    const turn = await session.prompt('Build it', [...failures, status]);
    assert.deepEqual(
      turn.said.map(({ summary }) => summary),
      ['Told the agent that several calls in a row have failed · to silence this: /steersman off'],
    );
    assert.match(turn.requests[3].news, /3 calls in a row have failed/);
    assert.match(turn.requests[4].news, /mode: deep\npHat: 0.488/);
    await before.stop();
    assert.equal(world.journal().at(-1).event, 'session-summary');
    assert.match(world.steersman('status', '--details').stdout, /failures: 3\nmode: deep/);
    const [notice, ...rest] = world.replay()[0].events;
    assert.deepEqual(notice, { call: 2, kind: 'notice', reason: 'divergence', text: turn.said[0].text });
    assert.deepEqual(rest, [], 'a program that is missing in one session is no lesson');

    const after = await world.start();
    const modeOf = async (some) => (await some.command('/steersman details')).text.match(/Mode: (\w+)/)[1];
    assert.equal(await modeOf(await after.session()), 'deep', "the first new session takes over its project's mode");
    assert.equal(await modeOf(await after.session()), 'fast');
    const resumed = await after.resume(session);
    assert.equal(await modeOf(resumed), 'deep');
    assert.equal((await resumed.prompt('Go on')).ended, 'completed');
  },
  { sandbox },
);

inBothHosts(
  'concurrent sessions do not affect each other',
  async (world) => {
    const dsh = await world.start();
    const [unlucky, lucky] = [await dsh.session(), await dsh.session()];
    const [bad, good] = await Promise.all([
      unlucky.prompt('The first task', [...failures, status]),
      lucky.prompt('The second task', [bash('true'), bash('echo a | grep b'), bash('ls'), status]),
    ]);
    assert.match(bad.requests[4].news, /pHat: 0.488/);
    assert.match(good.requests[4].news, /mode: fast\npHat: 0.000/);
    assert.deepEqual([bad.said.length, good.said.length], [1, 0]);
  },
  { sandbox },
);

inBothHosts(
  'a background job and a timeout are each counted once',
  async (world) => {
    const poll = (request) =>
      call('job_output', { job_id: request.text.match(/background job ([\w-]+)/)[1], wait: true });
    const dsh = await world.start();
    await (await dsh.session()).prompt('Run it', [bash('sleep 0.3; exit 5', { run_in_background: true }), poll, poll]);
    await (await dsh.session()).prompt('Run it slowly', [bash('sleep 1; exit 5', { timeoutMs: 200 }), bash('sleep 2')]);
    await dsh.stop();
    assert.deepEqual(
      results(world)
        .map(({ delta }) => delta)
        .toSorted(),
      [0, 1, 1],
    );
    assert.equal(world.steersman('replay', join(world.home, 'sessions')).stdout.match(/ failure /g).length, 2);
  },
  { sandbox },
);

inBothHosts('the sandbox widens only with approval, and narrows without', async (world) => {
  const dsh = await world.start();
  const session = await dsh.session();
  const canWrite = async (name, change) => {
    const { requests } = await session.prompt(`Write ${name}`, [
      change,
      call('write', { file_path: name, content: 'x' }),
    ]);
    return [existsSync(join(world.cwd, name)), requests[1].news];
  };
  assert.match((await canWrite('a', setSandbox('read-only'))).join(), /^false.*now read-only/);
  assert.match((await canWrite('b', setSandbox('workspace-write'))).join(), /^false.*no approval channel/);
  await dsh.drive('approve', 'rejected');
  assert.match((await canWrite('c', setSandbox('workspace-write'))).join(), /^false.*user declined/);
  assert.deepEqual(await dsh.drive('approve', 'allowed-once'), [
    "Change this session's sandbox from read-only to workspace-write?",
  ]);
  assert.match((await canWrite('d', setSandbox('workspace-write'))).join(), /^true.*now workspace-write/);
});

inBothHosts('the control tools check their arguments and the real tool list', async (world) => {
  const { requests } = await world.headless('Check', [
    call('cybernetics_check', { goal: 'ship', requiredTools: ['bash', 'teleport'] }),
    call('cybernetics_snap', { mode: 'reckless' }),
    call('cybernetics_snap', { mode: 'conservative' }),
  ]);
  assert.match(requests[1].news, /verdict: not-controllable\nmissing: teleport\n/);
  assert.match(requests[2].news, /Invalid arguments: mode: unknown variant `reckless`/);
  assert.match(requests[3].news, /mode: conservative/);
  assert.equal(world.journal().at(-1).event, 'session-summary');
});

inBothHosts(
  'calls made from code are counted once',
  async (world) => {
    const code =
      "await tools.bash({ command: 'exit 3', description: 'Fail' }); await tools.bash({ command: 'true', description: 'Pass' });";
    // DSH runs code with its own binary, which its sandbox hides if the repository lies in the temporary folder.
    const env = { DSH_TOOLS_MODE: world.host.codeMode, DSH_PERMISSION_MODE: 'danger-full-access' };
    const run = await world.headless('Use code', [call('run_code', { code, description: 'Two calls' })], { env });
    assert.equal(run.code, 0, run.stderr);
    const counted = world.journal().filter(({ event }) => event === 'result');
    assert.deepEqual(
      counted.map(({ tool, delta }) => [tool, delta]),
      [
        ['bash', 1],
        ['bash', 0],
      ],
      run.requests[1].news,
    );
    assert.match(world.steersman('replay', join(world.home, 'sessions')).stdout, /2 calls.*\n.*failure/);
  },
  { sandbox },
);
