// What a person reads in the real terminals of Claude Code and Codex.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Claude, Codex } from '../support/agents.ts';
import { commit, worldFor } from '../support/project.ts';

const timeout = 240_000;

for (const Agent of [Claude, Codex]) {
  void test(`a refusal, a hold, a diff and an undo make sense in ${Agent.title}`, { timeout }, async (context) => {
    const world = await worldFor(context);
    const agent = new Agent(world);
    commit(world, { 'main.c': 'committed\n', Makefile: 'test:\n\t@echo 1 failed; false\n' });
    world.steersman('rule', 'add', 'use-pnpm', 'Use pnpm.', '--command', 'npm install');
    agent.connect();
    const terminal = await agent.interactive('Write,Bash');
    const send = async (prompt, replies, expected) => {
      const requests = world.model.script(prompt, replies);
      await terminal.enter(prompt);
      await terminal.sees(expected);
      return requests;
    };
    const command = (words) => (Agent === Claude ? `/steersman ${words}` : `steersman ${words}`);

    await send('Start', [agent.shell('npm install'), agent.create('first.c', 'one\n')], /Changed first\.c/);
    for (const text of [/Use\s+pnpm\./, /steersman allow \w+/]) assert.match(terminal.screen(), text);
    const claiming = [agent.create('second.c', 'two\n'), agent.shell('make test'), 'All tests pass.', 'They fail.'];
    await send('Go on', claiming, /cannot end yet[^]*Changed second\.c/);
    await send(command('diff'), [], /\+two/);
    await send(command('undo'), [], /is taken back/);
    terminal.press('Enter');
    await send(Agent === Claude ? '/steersman:undo' : 'steersman undo', [], /undone already/);

    if (process.env.STEERSMAN_SHOW_SCREENS) console.log(terminal.screen().replaceAll(/\n\s*\n/g, '\n'));
    assert.deepEqual(
      ['first.c', 'second.c'].filter((file) => existsSync(join(world.cwd, file))),
      ['first.c'],
    );
    assert.doesNotMatch(terminal.screen(), /work around|tell the user|operation blocked|Steersman: Steersman/i);
    const [request] = await send('Thanks', ['Welcome.'], /Welcome\./);
    assert.doesNotMatch(request.news, /\+two/);
  });
}
