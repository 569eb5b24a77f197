import assert from 'node:assert/strict';
import { join } from 'node:path';
import { bash, call } from './support/model.ts';
import { eventually } from './support/openviking.ts';
import { inBothHosts } from './support/suite.ts';

inBothHosts(
  'a fix found in one session reaches the next with no one saving it, and no other project',
  async (world) => {
    for (const project of ['app', 'other'])
      world.write(`${project}/deploy.sh`, 'test -n "$REGION" || { echo "error: no region is set"; exit 1; }\n');
    const deploy = bash('sh deploy.sh');
    const first = await world.headless('Ship', [deploy, bash('REGION=eu sh deploy.sh')]);
    assert.doesNotMatch(first.requests.at(-1).text, /past-lessons/);

    const second = await world.headless('Ship again', [deploy, bash('REGION=eu sh deploy.sh')]);
    assert.match(second.requests[1].news, /What worked: `REGION=eu sh deploy.sh`/);
    assert.doesNotMatch((await world.headless('Hello')).requests[0].text, /REGION=eu/);
    const elsewhere = await world.headless('Ship this', [deploy], { cwd: join(world.root, 'other') });
    assert.doesNotMatch(elsewhere.requests.at(-1).text, /REGION=eu/);

    assert.match(world.steersman('report').stdout, /times given 1, its error went away 1/);
    assert.match(world.steersman('learn').stdout, /Read 4 sessions/);
  },
  { sandbox: true },
);

inBothHosts(
  "a fork's log repeats its original, and those calls are read once",
  async (world) => {
    const dsh = await world.start();
    const session = await dsh.session();
    await session.prompt('Look around', [bash('ls missing'), bash('ls')]);
    const fork = call('subagent_fork', { description: 'Go on', prompt: 'Say where you are' });
    await session.prompt('Hand it over', [fork]);
    await eventually('the log of the fork', () => world.replay().length === 2);
    await dsh.stop();
    const failures = world.replay().map(({ calls }) => calls.filter(({ outcome }) => outcome === 'failed').length);
    assert.deepEqual(failures, [1, 0]);
  },
  { sandbox: true },
);
