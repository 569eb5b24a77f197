// Undo and the guard where real Codex says little: a patch that fails, one that deletes, and a call in another folder.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Codex } from '../support/agents.ts';
import { commit, json, worldFor } from '../support/project.ts';

function inCodex(title, body) {
  void test(title, { timeout: 240_000 }, async (context) => {
    const world = await worldFor(context);
    const codex = new Codex(world);
    codex.connect();
    commit(world, { 'main.c': 'committed\n', 'old.c': 'old\n', 'generate.sh': 'echo generated > made.txt\n' });
    await body(world, codex);
  });
}

const exists = (world, path) => existsSync(join(world.root, path));

function undo(world) {
  const { prompt, restored, removed } = json(world, 'undo', '--yes');
  return { prompt, restored, removed };
}

for (const goesOn of [false, true]) {
  inCodex(
    `a save after a failed patch stays the user's, if the turn ${goesOn ? 'goes on' : 'ends'}`,
    async (world, codex) => {
      const misfit = codex.patch('*** Update File: main.c', '@@', '-no such line', '+patched');
      const save = () => {
        world.write('app/main.c', 'by hand\n');
        return goesOn ? codex.shell('sh generate.sh') : 'I give up.';
      };
      const { requests } = await codex.prompt('Patch it', [codex.create('draft.txt', 'draft\n'), misfit, save]);
      assert.match(requests[2].news, /Failed to find expected lines/);

      const removed = goesOn ? ['draft.txt', 'made.txt'] : ['draft.txt'];
      assert.deepEqual(undo(world), { prompt: 'Patch it', restored: [], removed });
      const next = await codex.prompt('Start over', [codex.shell('git checkout -- .')], { resume: true });
      assert.match(next.requests[1].news, /Would be lost \(1\): main\.c/);
      assert.equal(world.read('app/main.c'), 'by hand\n');
    },
  );
}

inCodex("a patch deletes the user's work only with their leave, and undo brings it back", async (world, codex) => {
  world.write('app/notes.txt', 'my notes\n');
  const [ofOld, ofNotes] = ['old.c', 'notes.txt'].map((file) => codex.patch(`*** Delete File: ${file}`));
  const { requests } = await codex.prompt('Tidy up', [ofOld, ofNotes]);
  assert.match(requests[2].news, /Would be lost \(1\): notes\.txt/);
  assert.deepEqual([exists(world, 'app/old.c'), exists(world, 'app/notes.txt')], [false, true]);

  await codex.prompt(/steersman allow \w+/.exec(requests[2].news)[0], [], { resume: true });
  await codex.prompt('Go ahead', [ofNotes], { resume: true });
  assert.ok(!exists(world, 'app/notes.txt'));

  assert.deepEqual(undo(world), { prompt: 'Go ahead', restored: ['notes.txt'], removed: [] });
  assert.deepEqual(undo(world), { prompt: 'Tidy up', restored: ['old.c'], removed: [] });
  assert.deepEqual([world.read('app/notes.txt'), world.read('app/old.c')], ['my notes\n', 'old\n']);
});

inCodex('a call in a sibling work tree is followed, ruled and undone there', async (world, codex) => {
  const sibling = join(world.root, 'sibling');
  world.git('worktree', 'add', sibling);
  world.steersman('rule', 'add', 'generated', 'Edit the schema.', '--path', 'gen/**');
  world.write('sibling/gen/api.c', 'from the schema\n');
  await codex.prompt('Write a draft', [codex.create('draft.txt', 'draft\n')]);
  const calls = [
    codex.shellIn(sibling, 'sh generate.sh'),
    codex.patch(`*** Update File: ${sibling}/main.c`, '@@', '-committed', '+patched'),
    codex.shellIn(sibling, 'echo x > gen/more.c'),
    codex.create('../sibling/gen/more.c', 'x\n'),
  ];
  const { requests } = await codex.prompt('Work next door', calls, { resume: true });
  for (const request of requests.slice(3)) assert.match(request.news, /Edit the schema/);
  assert.deepEqual([world.read('sibling/made.txt'), world.read('sibling/main.c')], ['generated\n', 'patched\n']);
  assert.ok(!exists(world, 'sibling/gen/more.c'));

  assert.deepEqual(undo(world), {
    prompt: 'Work next door',
    restored: [join(sibling, 'main.c')],
    removed: [join(sibling, 'made.txt')],
  });
  assert.deepEqual([exists(world, 'sibling/made.txt'), world.read('sibling/main.c')], [false, 'committed\n']);
  assert.equal(world.read('app/draft.txt'), 'draft\n');
});
