import assert from 'node:assert/strict';
import { createServer } from 'node:http';
import { after, before, test } from 'node:test';
import { call } from '../support/model.ts';
import { eventually, listening, OpenViking } from '../support/openviking.ts';
import { hosts, World } from '../support/world.ts';

const STAGING = 'Which port does the staging database listen on?';
const worlds = [];
let server, alice, bob;

async function machineOf(key, url = server.url) {
  const world = await World.create(hosts[0]);
  Object.assign(world.env, { OPENVIKING_URL: url, OPENVIKING_API_KEY: key });
  worlds.push(world);
  return world;
}

const hits = async (world, verb, text) => JSON.parse((await world.run(verb, '--json', text)).stdout).hits;
const recalled = async (world, text) =>
  (await hits(world, 'recall', text)).map(({ name, origin }) => `${name} ${origin}`);
const finds = (world, text, name) => eventually(name, async () => (await recalled(world, text)).includes(name));

before(async () => {
  server = await OpenViking.create();
  [alice, bob] = [await machineOf(server.keys.alice), await machineOf(server.keys.bob)];
});
after(() => Promise.all([server, ...worlds].map((running) => running.close())));

void test('a shared lesson reaches a teammate with its origin, and a private one stays private', async () => {
  await alice.run('remember', 'entities', 'staging-db', 'The staging database listens on port 6543.');
  await alice.run('remember', 'entities', '薪资', 'The payroll spreadsheet lives under finance archives.');
  const otherMachine = await machineOf(server.keys.alice);
  await finds(otherMachine, 'Open the payroll spreadsheet', '薪资 openviking');
  assert.deepEqual(await hits(bob, 'search', STAGING), []);

  assert.equal((await alice.run('lesson', 'share', 'staging-db')).stderr, '');
  await finds(bob, STAGING, 'staging-db alice');
  assert.deepEqual(await recalled(alice, STAGING), ['staging-db undefined']);
  for (const prompt of ['Open the payroll spreadsheet', 'Write a poem about the sea', 'thanks, go on'])
    assert.deepEqual(await recalled(bob, prompt), []);
});

void test("a teammate's session is given it, with later edits, until it is archived", async () => {
  await alice.run('remember', 'entities', 'staging-db', 'The staging database listens on port 7654.');
  const { requests } = await bob.headless('Look it up', [call('lessons', { action: 'read', name: 'staging-db' })]);
  assert.match(requests[1].news, /from="alice"[^]*7654/);
  assert.match((await bob.headless(STAGING)).requests[0].text, /from="alice"[^]*7654/);
  await alice.run('lesson', 'archive', 'staging-db');
  assert.deepEqual(await hits(bob, 'search', STAGING), []);
});

void test('a memory that dsh-experience-flywheel wrote is found', async () => {
  const uri = 'viking://user/bob/peers/dsh/memories/patterns/mem_nginx-reload.md';
  await server.post(server.keys.bob, 'content/write', {
    uri,
    content: 'Reload nginx after renewing certificates.',
    mode: 'create',
    wait: true,
  });
  await finds(bob, 'We are renewing the nginx certificates', 'nginx-reload openviking');
});

void test('a name with reserved characters arrives as it is, and can be taken back', async () => {
  const lessons = {
    'C# builds': 'Restore nuget packages before compiling.',
    'C# tests': 'Xunit fixtures need their collection attribute.',
    '50%2F50 a+b&c': 'Split traffic evenly between both clusters.',
  };
  for (const [name, text] of Object.entries(lessons)) {
    await alice.run('remember', 'patterns', name, text);
    assert.equal((await alice.run('lesson', 'share', name)).stderr, '');
    await finds(bob, text, `${name} alice`);
  }
  await alice.run('lesson', 'archive', 'C# builds');
  assert.deepEqual(await recalled(bob, lessons['C# builds']), []);
  assert.deepEqual(await recalled(bob, lessons['C# tests']), ['C# tests alice']);
});

void test('a wrong key gets a clear error', async () => {
  const stranger = await machineOf('wrong');
  const { status, stdout } = await stranger.run('doctor');
  assert.deepEqual([status, /refuses the key.*OPENVIKING_API_KEY/.test(stdout)], [1, true]);
});

void test('a save made while the server is down arrives once it is back', async () => {
  await server.stop();
  const saved = await alice.run(
    'remember',
    'patterns',
    'canary',
    'Promote the canary release only after smoke checks.',
  );
  assert.deepEqual([saved.status, saved.stderr.includes('queued')], [0, true]);
  assert.deepEqual(await recalled(alice, 'Promote the canary release'), ['canary undefined']);
  assert.match((await alice.run('doctor')).stdout, /OpenViking does not answer/);

  await server.start();
  await alice.start();
  await finds(await machineOf(server.keys.alice), 'Promote the canary release', 'canary openviking');
});

void test('a server that hangs is asked once, and recall goes on locally', async (context) => {
  let searches = 0;
  const slow = createServer(async (request, response) => {
    if (request.url === '/health') response.end('{}');
    else if (Buffer.concat(await request.toArray()).includes('staging')) searches += 1;
  });
  context.after(() => slow.close().closeAllConnections());
  const world = await machineOf('any', `http://127.0.0.1:${await listening(slow)}`);
  world.write('home/steersman/lessons/entities/mem_db.md', 'The staging database listens on port 6543.');
  const dsh = await world.start();
  for (const _ of [1, 2]) assert.equal((await (await dsh.session()).prompt(STAGING)).said.length, 1);
  // One search asks for the user's own lessons and for the team's.
  assert.equal(searches, 2);
  assert.match(dsh.stderr, /recall goes on locally: .*over 450 ms/);
});
