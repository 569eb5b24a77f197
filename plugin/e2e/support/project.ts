// A world for one test, with a repository in it.

import assert from 'node:assert/strict';
import { hosts, World } from './world.ts';

export async function worldFor(context) {
  const world = await World.create(hosts[0]);
  context.after(() => world.close());
  return world;
}

/** Makes the workspace a repository whose one commit has these files. */
export function commit(world, files) {
  for (const [name, content] of Object.entries(files)) world.write(`app/${name}`, content);
  world.git('init');
  world.git('add', '.');
  world.git('commit', '-m', 'First');
}

/** What a command of ours answers. */
export function json(world, ...args) {
  const { stdout, stderr } = world.steersman('--json', ...args);
  assert.ok(stdout, stderr);
  return JSON.parse(stdout);
}
