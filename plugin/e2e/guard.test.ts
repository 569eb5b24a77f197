import assert from 'node:assert/strict';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { bash, call } from './support/model.ts';
import { inBothHosts } from './support/suite.ts';

const sandbox = true;
const reset = bash('git reset --hard');

function repository(world) {
  world.write('app/.gitignore', 'build\n');
  world.write('app/main.c', 'committed\n');
  world.write('app/build/main', 'binary\n');
  world.git('init');
  world.git('add', '.');
  world.git('commit', '-m', 'start');
}

inBothHosts(
  'only a real loss is stopped, and approval lets it run',
  async (world) => {
    repository(world);
    const dsh = await world.start();
    const session = await dsh.session();
    await dsh.drive('approve', 'rejected');
    const made = [bash('sh -c "date | gzip > made.gz; gunzip -c made.gz > made"'), bash('rm made')];
    const quiet = await session.prompt('Tidy up', [bash('rm -rf build'), reset, ...made]);
    assert.ok(!existsSync(join(world.cwd, 'build')) && !existsSync(join(world.cwd, 'made')));
    assert.match(quiet.requests[2].news, /HEAD is now at/);
    assert.deepEqual(await dsh.drive('approve', 'rejected'), []);

    // A file that no call has named may as well have been saved by the user meanwhile.
    await session.prompt('Unpack it', [bash('sh -c "echo more | gzip > more.gz; gunzip more.gz"'), bash('rm more')]);
    assert.ok(existsSync(join(world.cwd, 'more')));
    assert.match((await dsh.drive('approve', 'rejected')).join(), /Would be lost \(1\): more$/m);

    world.write('app/main.c', 'unsaved\n');
    assert.match(
      (await session.prompt('Start over', [reset])).requests[1].news,
      /the user was asked, and did not approve/,
    );
    assert.equal(world.read('app/main.c'), 'unsaved\n');
    assert.deepEqual(await dsh.drive('approve', 'allowed-once'), [
      'Steersman: `git reset --hard` discards uncommitted changes.\nWould be lost (1): main.c\nSafer: git stash',
    ]);
    await session.prompt('Really start over', [reset]);
    assert.equal(world.read('app/main.c'), 'committed\n');

    await dsh.stop();
    assert.equal((await (await (await world.start()).resume(session)).prompt('Go on')).ended, 'completed');
  },
  { sandbox },
);

inBothHosts("the agent's own branch and stash go unasked", async (world) => {
  repository(world);
  const dsh = await world.start();
  const session = await dsh.session();
  await dsh.drive('approve', 'rejected');
  const git = (words) => bash(`git -c user.name=a -c user.email=a@example.com ${words}`);
  const branch = ['checkout -b trial', 'commit --allow-empty -m trial', 'checkout -', 'branch -D trial'].map(git);
  const stash = [bash('echo x > probe.c'), git('stash -u'), git('stash drop')];
  const { requests } = await session.prompt('Try something', [...branch, ...stash]);
  assert.match(requests[4].news, /Deleted branch trial/);
  assert.match(requests[7].news, /Dropped/);
  assert.deepEqual(await dsh.drive('approve', 'rejected'), []);
});

inBothHosts(
  'where no one can be asked it refuses, until a person allows that call once',
  async (world) => {
    repository(world);
    world.write('app/main.c', 'unsaved\n');
    const refusal = (
      await world.headless('Start over', [reset], { env: { DSH_PERMISSION_MODE: 'danger-full-access' } })
    ).requests[1].news;
    assert.match(refusal, /Would be lost \(1\): main.c[^]*No one could be asked/);
    assert.equal(world.read('app/main.c'), 'unsaved\n');

    const session = await (await world.start()).session();
    assert.equal((await session.command('/steersman allow 00000000')).kind, 'error');
    assert.equal((await session.command(refusal.match(/\/steersman allow \w+/)[0])).kind, 'success');
    const dirtyAgain = () => {
      assert.equal(world.read('app/main.c'), 'committed\n');
      world.write('app/main.c', 'unsaved\n');
      return reset;
    };
    const turn = await session.prompt('Try again', [reset, dirtyAgain]);
    assert.match(turn.requests[0].news, /the user has allowed this call/);
    assert.match(turn.requests[2].news, /No one could be asked/);
  },
  { sandbox },
);

inBothHosts(
  'a setting turns refusals into warnings, and network advice waits for a failure',
  async (world) => {
    repository(world);
    world.write('app/main.c', 'unsaved\n');
    world.write('home/steersman/config.yaml', 'guard:\n  unattended: warn\n');
    const fetches = [bash('git ls-remote .'), bash('git ls-remote http://127.0.0.1:9/none')];
    const { requests } = await world.headless('Start over', [reset, ...fetches]);
    assert.match(requests[1].news, /HEAD is now at[^]*ran without approval/);
    assert.deepEqual(
      requests.slice(2).map(({ news }) => news.includes('network error')),
      [false, true],
    );
    assert.equal(world.journal().filter(({ rule }) => rule === 'network-unstable').length, 2);
  },
  { sandbox },
);

inBothHosts('a shell call that the guard cannot judge needs approval', async (world) => {
  const dsh = await world.start();
  const session = await dsh.session();
  rmSync(world.binary);
  dsh.signalChild('SIGKILL');
  const turn = await session.prompt('Look around', [bash('ls'), call('glob', { pattern: '*' })]);
  assert.match(turn.requests[1].news, /no one could be asked[^]*has not been checked/);
  assert.doesNotMatch(turn.requests[2].news, /Steersman/);
  assert.equal(turn.ended, 'completed');
});
