// `cargo xtask demo`: two sessions in a real DSH, showing what the model was given.

import { call } from './support/model.ts';
import { hosts, World } from './support/world.ts';

const indent = (text) => text.replaceAll(/^/gm, '    ');

async function play(session, prompt, replies) {
  console.log(`  user: ${prompt}`);
  const { said } = await session.prompt(prompt, replies);
  for (const { text, summary } of said) console.log(`  steersman (${summary}):\n${indent(text)}`);
  if (said.length === 0) console.log('  steersman: (silent)');
  for (const reply of replies)
    console.log(`  model: ${reply.tool ? `${reply.tool} ${JSON.stringify(reply.args)}` : reply}`);
}

const [host] = hosts;
console.log(`A real DSH ${host.version} in a scratch home. The model is scripted, so no key is needed.`);
const world = await World.create(host);
try {
  const dsh = await world.start();
  const text = 'The staging database listens on port 6543. Connect through pgbouncer.';
  console.log('\nSession 1');
  await play(await dsh.session(), 'Note that staging moved behind pgbouncer, on port 6543.', [
    call('lessons', { action: 'save', type: 'entities', name: 'staging-db', text }),
    'Noted.',
  ]);
  console.log('\nSession 2');
  const session = await dsh.session();
  await play(session, 'Write a poem about the sea.', ['The tide goes out, the tide comes in.']);
  await play(session, 'Connect to the staging database and list its tables.', ['Connecting on port 6543.']);
} finally {
  await world.close();
}
