// Whose change is whose, when a person at the real terminal of Claude Code or Codex interrupts, declines or hesitates.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { Claude, Codex } from '../support/agents.ts';
import { call } from '../support/model.ts';
import { commit, json, worldFor } from '../support/project.ts';

const timeout = 240_000;
/** A save within a moment of the answer cannot be told from the command's work, so the user takes longer than that. */
const HESITATION = 1500;

async function setUp(context, Agent) {
  const world = await worldFor(context);
  const agent = new Agent(world);
  agent.connect();
  commit(world, {
    'main.c': 'committed\n',
    'slow.sh': 'touch ../started; sleep 60\n',
    'generate.sh': 'echo generated > early.txt; sleep 1; echo generated > late.txt\n',
  });
  return { world, agent };
}

const exists = (world, path) => existsSync(join(world.root, path));

async function send(world, terminal, prompt, replies) {
  world.model.script(prompt, replies);
  await terminal.enter(prompt);
}

function editByHand(world) {
  world.write('app/main.c', 'by hand\n');
  world.write('app/notes.txt', 'my notes\n');
}

function assertHandEditsStay(world) {
  assert.deepEqual([world.read('app/main.c'), world.read('app/notes.txt')], ['by hand\n', 'my notes\n']);
}

function assertUndoRemovesOnly(world, files) {
  const { prompt, restored, removed } = json(world, 'undo', '--yes');
  assert.deepEqual({ prompt, restored, removed }, { prompt: 'Build it', restored: [], removed: files });
  assert.ok(files.every((file) => !exists(world, `app/${file}`)));
  assertHandEditsStay(world);
}

async function assertGuardAsks(world, claude, terminal) {
  await send(world, terminal, 'Start over', [claude.shell('git checkout -- . && git clean -fd')]);
  await terminal.sees(/Would be lost[^]*Do you want to proceed/);
  const question = terminal.screen().slice(terminal.screen().indexOf('Would be lost'));
  for (const file of [/main\.c/, /notes\.txt/]) assert.match(question, file);
  assert.doesNotMatch(question, /draft\.txt/);
  await sayNo(terminal);
  assertHandEditsStay(world);
}

/** Claude Code says this each time that the user cuts a turn short. */
async function interrupting(terminal, act) {
  const count = () => terminal.screen().split('Interrupted').length;
  const before = count();
  await act();
  await terminal.until(() => count() > before);
}

async function sayNo(terminal) {
  await terminal.sees(/Do you want to proceed[^]*\d\. No/);
  const [, key] = /(\d)\. No/.exec(terminal.screen());
  await interrupting(terminal, () => terminal.answer(/Do you want to proceed/, key));
}

const cuts = {
  'Esc during a call': {
    allowed: 'Write,Bash',
    async cut(world, terminal) {
      await terminal.until(() => exists(world, 'started'));
      await interrupting(terminal, () => terminal.press('Escape'));
    },
  },
  'No at a question': { allowed: 'Write,Bash(git:*)', cut: (_, terminal) => sayNo(terminal) },
};

for (const [how, { allowed, cut }] of Object.entries(cuts)) {
  // No hook tells of the cut, so the undo and the next prompt each have to cope with being the first to come.
  for (const first of ['an undo', 'a prompt']) {
    void test(
      `after ${how} in Claude Code, hand edits are safe when ${first} comes next`,
      { timeout },
      async (context) => {
        const { world, agent: claude } = await setUp(context, Claude);
        const terminal = await claude.interactive(allowed);
        await send(world, terminal, 'Build it', [claude.create('draft.txt', 'draft\n'), claude.shell('sh slow.sh')]);
        await cut(world, terminal);
        editByHand(world);

        if (first === 'a prompt') await assertGuardAsks(world, claude, terminal);
        assertUndoRemovesOnly(world, ['draft.txt']);
        if (first === 'an undo') await assertGuardAsks(world, claude, terminal);
      },
    );
  }
}

/** The user saves while the host's question about a script waits, and then agrees. Returns the time from Yes to the end. */
async function agreeAfterSaving(world, terminal, script, question) {
  await send(world, terminal, 'Build it', [script]);
  await terminal.sees(question);
  editByHand(world);
  await pause(HESITATION);
  const agreed = performance.now();
  await terminal.answer(question, '1');
  await terminal.sees(/Done\./);
  return performance.now() - agreed;
}

void test("what is saved while Claude Code's question waits is not the script's", { timeout }, async (context) => {
  const { world, agent: claude } = await setUp(context, Claude);
  const heard = claude.overhear('PermissionRequest', 'PostToolUse');
  const terminal = await claude.interactive('Bash(git:*)');
  const sinceYes = await agreeAfterSaving(world, terminal, claude.shell('sh generate.sh'), /Do you want to proceed/);

  const [asked, { duration_ms: duration }] = heard();
  assert.equal(asked.hook_event_name, 'PermissionRequest');
  assert.ok(duration >= 1000 && duration < sinceYes, `${duration} ms must be the run without the wait`);
  assertUndoRemovesOnly(world, ['early.txt', 'late.txt']);
  await assertGuardAsks(world, claude, terminal);
});

void test("what is saved while Codex's question waits is not the script's", { timeout }, async (context) => {
  const { world, agent: codex } = await setUp(context, Codex);
  const terminal = await codex.interactive();
  const script = call('exec_command', {
    cmd: 'sh generate.sh',
    sandbox_permissions: 'require_escalated',
    justification: 'May I?',
  });
  await agreeAfterSaving(world, terminal, script, /Would you like to run/);
  assertUndoRemovesOnly(world, ['early.txt', 'late.txt']);

  const { requests } = await codex.prompt('Start over', [codex.shell('git checkout -- . && git clean -fd')]);
  assert.match(requests[1].news, /Would be lost \(2\): main\.c, notes\.txt/);
});
