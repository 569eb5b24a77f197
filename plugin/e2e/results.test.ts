import assert from 'node:assert/strict';
import { bash, call } from './support/model.ts';
import { inBothHosts } from './support/suite.ts';

const sandbox = { sandbox: true };
const typed = (command) => call('bash', { command });
const outcomes = (world) => world.replay()[0].calls.map(({ outcome }) => outcome);
const persistentShell = [
  { id: 'tool-bash', disabled: true },
  {
    insert: [
      { id: 'test-pty', name: '@deepseek-ai/dsh-terminal' },
      { id: 'test-terminal', name: '@deepseek-ai/dsh-terminal-bash' },
      { id: 'test-shell', name: '@deepseek-ai/dsh-tool-bash-persistent', config: { timeoutMs: 8000 } },
    ],
  },
];

/** A file that only `app/data` holds, and that git cannot bring back. */
function keepNotes(world) {
  world.git('init');
  world.write('app/data/notes/draft.md', 'A week of work.\n');
}

inBothHosts(
  'a red run is red although its output is spilled to a file',
  async (world) => {
    const { requests } = await world.headless('Check', [bash('seq 200000; echo "error: the sum is off"; exit 1')]);
    assert.match(requests[1].news, /Full formatted result stored at/);
    assert.deepEqual(world.replay()[0].calls, [{ outcome: 'failed', cause: 'error: the sum is off' }]);
  },
  sandbox,
);

inBothHosts(
  "the persistent shell's statuses, exit and timeout are read",
  async (world) => {
    const calls = ['echo fine', 'sh -c "exit 2"', 'exit 3', 'sleep 60'].map(typed);
    const { requests, stderr } = await world.headless('Check', calls, { rows: persistentShell });
    assert.match(requests[4]?.news ?? stderr, /Your command timed out/);
    assert.deepEqual(outcomes(world), ['passed', 'failed', 'failed', 'failed']);
  },
  sandbox,
);

inBothHosts(
  'the guard follows a cd in the persistent shell, until the shell is reset',
  async (world) => {
    keepNotes(world);
    const calls = ['cd data', 'rm -rf notes', 'exit', 'rm -rf notes'].map(typed);
    const { requests } = await world.headless('Tidy', calls, { rows: persistentShell });
    assert.match(requests[2].news, /Steersman stopped this/);
    assert.doesNotMatch(requests[4].news, /Steersman stopped this/);
    assert.equal(world.read('app/data/notes/draft.md'), 'A week of work.\n');
  },
  sandbox,
);

inBothHosts(
  'a resumed session has a new persistent shell, which starts in the workspace',
  async (world) => {
    keepNotes(world);
    const first = await world.start({ rows: persistentShell });
    const session = await first.session();
    await session.prompt('Go down', [typed('cd data')]);
    await first.stop();
    const resumed = await (await world.start({ rows: persistentShell })).resume(session);
    const { requests } = await resumed.prompt('Tidy', [typed('rm -rf data/notes')]);
    assert.match(requests[1].news, /Steersman stopped this/);
  },
  sandbox,
);

inBothHosts(
  'working_directory moves later calls, live and in the log',
  async (world) => {
    keepNotes(world);
    const calls = [call('working_directory', { cd: 'data' }), bash('rm -rf notes')];
    const { requests } = await world.headless('Tidy', calls);
    const canMove = requests[0].tools.some(({ name }) => name === 'working_directory');
    assert.equal(/Steersman stopped this/.test(requests[2].news), canMove);
    assert.equal(/data\/notes/.test(JSON.stringify(world.replay()[0].events)), canMove);
  },
  sandbox,
);

const job = (command) => bash(command, { run_in_background: true });
const read = ({ text }) => call('job_output', { job_id: /started background job (\S+)/.exec(text)[1] });
const untilItEnds = bash('touch go; sleep 2');
const failing = job('echo "error: the sum is off"; until [ -e go ]; do sleep 0.1; done; exit 1');

for (const [when, calls] of [
  ['before', [failing, bash('sleep 1'), read, untilItEnds]],
  ['after', [failing, untilItEnds, read, read]],
]) {
  inBothHosts(
    `a job fails once, with the cause that was read ${when} it ended`,
    async (world) => {
      const { requests } = await world.headless('Check', calls);
      assert.match(requests.at(-1).text, /background job \S+ .*finished/);
      const [first, ...others] = world.replay()[0].calls;
      assert.deepEqual(first, { outcome: 'failed', cause: 'error: the sum is off' });
      assert.ok(others.every(({ outcome }) => outcome !== 'failed'));
    },
    sandbox,
  );
}
