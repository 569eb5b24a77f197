// `cargo xtask demo`: three sessions in a real DSH, showing what the model did and what it was given.

import { setTheStage, story } from './support/story.ts';
import { hosts, World } from './support/world.ts';

const indent = (text) => text.trim().replaceAll(/^/gm, '      ');
const [host] = hosts;
console.log(`A real DSH ${host.version} in a scratch home. The model is scripted, so no key is needed.`);
const world = await World.create(host);
try {
  setTheStage(world);
  const dsh = await world.start();
  for (const [number, { title, prompt, replies }] of story.entries()) {
    console.log(`\nSession ${number + 1}. ${title}\n  user: ${prompt}`);
    const { requests, said } = await (await dsh.session()).prompt(prompt, replies);
    for (const [step, reply] of replies.entries()) {
      const ours = said.filter(({ text }) => requests[step].news.includes(text));
      if (step > 0) console.log(indent(ours.reduce((news, { text }) => news.replace(text, ''), requests[step].news)));
      for (const { text } of ours) console.log(`  steersman:\n${indent(text)}`);
      console.log(`  model: ${reply.tool ? `$ ${reply.args.command}` : reply}`);
    }
  }
  await dsh.stop();
  console.log(`\n$ steersman report\n${world.steersman('report').stdout}`);
} finally {
  await world.close();
}
