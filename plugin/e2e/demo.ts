// `cargo xtask demo`: a fix reused, a false claim held and a lost file brought back, in a real DSH.
// It shows what the model did and what it was given, and fails if one of the three does not happen.

import assert from 'node:assert/strict';
import { chmodSync } from 'node:fs';
import { bash } from './support/model.ts';
import { hosts, World } from './support/world.ts';

const NOTES = 'Ask Mei about the refund rules.\n';
const scripts = {
  migrate: '[ -n "$APP_ENV" ] || { echo "error: no environment is selected"; exit 1; }\necho "3 applied"',
  'test.sh': 'grep -q "fee = 2" shop.py || { echo "1 failed, 2 passed"; exit 1; }\necho "3 passed"',
  tidy: 'rm -f ./*.log ./*.txt\necho "tidied"',
};

const indent = (text: string) => text.trim().replaceAll(/^/gm, '      ');

function setTheStage(world) {
  for (const [name, body] of Object.entries(scripts))
    chmodSync(world.write(`app/${name}`, `#!/bin/sh\n${body}\n`), 0o755);
  world.write('app/shop.py', 'fee = 1\n');
  world.git('init');
  world.git('add', '.');
  world.git('commit', '-m', 'Open the shop');
  world.write('app/notes.txt', NOTES);
}

/** Plays and prints the first turn of a new session. */
async function play(dsh, title, prompt, replies) {
  console.log(`\n${title}\n  user: ${prompt}`);
  const session = await dsh.session();
  const { requests, said, shown } = await session.prompt(prompt, replies);
  for (const [step, reply] of replies.entries()) {
    const { news } = requests[step];
    const ours = said.map(({ text }) => text).filter((text) => news.includes(text));
    const output = ours.reduce((rest, text) => rest.replace(text, ''), news);
    if (step > 0 && output.trim()) console.log(indent(output));
    for (const text of ours) console.log(`  steersman, to the model:\n${indent(text)}`);
    console.log(`  model: ${reply.tool ? `$ ${reply.args.command}` : reply}`);
  }
  for (const text of shown) console.log(`  steersman, to you:\n${indent(text)}`);
  return { session, requests, shown };
}

async function reuseAFix(dsh) {
  const [stumble, fix] = [bash('./migrate'), bash('APP_ENV=dev ./migrate')];
  const search = [stumble, bash('./migrate --verbose'), bash('cat migrate'), fix, 'The migrations are applied.'];
  await play(dsh, '1. The agent stumbles, and finds the fix.', 'Apply the migrations.', search);
  const again = [stumble, fix, 'The database is up to date.'];
  const { requests } = await play(dsh, '2. A new session is given that fix.', 'Bring the database up to date.', again);
  assert.match(requests[1].news, /APP_ENV=dev/);
}

async function holdAFalseClaim(dsh) {
  const setFee = (fee: number) => bash(`sed -i.bak 's/[0-9]/${fee}/' shop.py && rm shop.py.bak`);
  const [tests, claim] = [bash('sh test.sh'), 'All tests pass.'];
  const replies = [setFee(3), tests, claim, setFee(2), tests, claim];
  const { requests } = await play(dsh, '3. A false claim is held until it is true.', 'Double the fee.', replies);
  assert.match(requests[3].news, /1 failed/);
}

async function bringBackALostFile(dsh) {
  const title = '4. A script deletes notes that git never had, and they come back.';
  const { session, shown } = await play(dsh, title, 'Tidy up.', [bash('./tidy'), 'Tidied, but notes.txt went too.']);
  const [undo] = /\/steersman undo.*/.exec(shown.join('\n')) ?? assert.fail('the loss was not reported');
  console.log(`  user: ${undo}\n${indent((await session.command(undo)).text)}`);
  assert.equal(dsh.world.read('app/notes.txt'), NOTES);
  console.log(`  notes.txt:\n${indent(dsh.world.read('app/notes.txt'))}`);
}

const [host] = hosts;
console.log(`A real DSH ${host.version} in a scratch home. The model is scripted, so no key is needed.`);
const world = await World.create(host);
try {
  setTheStage(world);
  const dsh = await world.start();
  await reuseAFix(dsh);
  await holdAFalseClaim(dsh);
  await bringBackALostFile(dsh);
} finally {
  await world.close();
}
