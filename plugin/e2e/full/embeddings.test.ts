import assert from 'node:assert/strict';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { eventually } from '../support/openviking.ts';
import { inBothHosts } from '../support/suite.ts';

const MODEL = 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2';
const CHINESE = '如何把一个文件夹压缩成归档文件？';

function withModel(world, model) {
  const passed = Object.entries(process.env).filter(([name]) => /^(HF_|SSL_CERT_)|_proxy$/i.test(name));
  Object.assign(world.env, { HF_HOME: join(homedir(), '.cache/huggingface') }, Object.fromEntries(passed));
  world.write('home/steersman/config.yaml', `embeddings:\n  model: ${model}\n`);
  world.write('home/steersman/lessons/patterns/mem_pack.md', 'How to compress a folder into an archive file.');
}

inBothHosts('a Chinese prompt finds an English lesson, and an unrelated one finds nothing', async (world) => {
  withModel(world, MODEL);
  const indexed = await world.run('index');
  assert.equal(indexed.status, 0, indexed.stderr);
  const dsh = await world.start();
  const gets = async (prompt) => (await (await dsh.session()).prompt(prompt)).said.map(({ summary }) => summary).join();
  assert.match(await eventually('the model', () => gets(CHINESE)), /pack/);
  assert.equal(await gets('写一首关于大海的诗'), '');

  world.write('home/steersman/lessons/patterns/mem_disk.md', 'Show how much free space is left on the disk.');
  assert.match(await eventually('a new lesson', () => gets('显示磁盘还剩多少可用空间')), /disk/);
});

inBothHosts('when the model cannot be had, recall goes on by words and the user is told', async (world) => {
  withModel(world, 'nobody/nothing');
  world.env.HF_ENDPOINT = 'http://127.0.0.1:9';
  assert.match((await world.run('index')).stderr, /cannot load the embedding model.*127\.0\.0\.1:9/);
  const { requests, stderr } = await world.headless('Compress this folder into an archive');
  assert.match(requests[0].text, /name="pack"/);
  assert.match(stderr, /recall goes on by words alone/);
});
