// What snapshots, undo and the guard cost in a large repository. Processor time is hardly moved by a busy machine.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { BINARY, newHome } from './harness.ts';
import { type Measure, ms, show } from './table.ts';
import { TARGETS } from './targets.ts';

const [FILES, UNDONE, OPERANDS] = [20_000, 2000, 12_000];

const fileName = (number: number): string => `part${number % 100}/${number}.txt`;
const fileNames = (count: number): string[] => Array.from({ length: count }, (_, number) => fileName(number));

export function git(cwd: string, ...args: string[]): string {
  return execFileSync('git', args, { cwd, encoding: 'utf8' });
}

export async function committedFiles(count: number): Promise<string> {
  const cwd = newHome();
  for (let number = 0; number < count; number++) {
    mkdirSync(join(cwd, `part${number % 100}`), { recursive: true });
    writeFileSync(join(cwd, fileName(number)), `${number}\n`);
  }
  // Git reads every file that is as new as its index, so the files must be older.
  await pause(1100);
  git(cwd, 'init', '--quiet');
  git(cwd, 'add', '.');
  const author = ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com'];
  git(cwd, ...author, '-c', 'gc.auto=0', 'commit', '--quiet', '-m', 'All');
  return cwd;
}

/** A repository and a session of Claude Code in it. Each method returns milliseconds of processor time. */
class Project {
  readonly cwd: string;
  readonly #home = newHome();
  #ids = 0;
  /** What the latest program printed. */
  output = '';

  constructor(cwd: string) {
    this.cwd = cwd;
  }

  /** Node cannot tell the time of a child. Bash can, to the millisecond, with that of the child's children. */
  run(command: string[], input = ''): number {
    const env = { ...process.env, DSH_HOME: this.#home, LC_ALL: 'C' };
    const options = { cwd: this.cwd, env, input, encoding: 'utf8', maxBuffer: Infinity } as const;
    const script = '"$@" 2>&1 || exit; times';
    const lines = execFileSync('bash', ['-c', script, 'bash', ...command], options)
      .trimEnd()
      .split('\n');
    const [, ofChildren = ''] = lines.splice(-2);
    this.output = lines.join('\n');
    const times = [...ofChildren.matchAll(/(\d+)m([\d.]+)s/g)];
    return times.reduce((sum, [, minutes, seconds]) => sum + 60_000 * Number(minutes) + 1000 * Number(seconds), 0);
  }

  hook(event: string, fields: object = {}): number {
    const input = JSON.stringify({ session_id: 'bench', cwd: this.cwd, hook_event_name: event, ...fields });
    const time = this.run([BINARY, 'hook', 'claude'], input);
    // A snapshot that has run out of time has done other work than is to be measured.
    assert.doesNotMatch(this.output, /Past the limits|without git's help/, `the machine is too busy: ${this.output}`);
    return time;
  }

  prompt(): number {
    return this.hook('UserPromptSubmit', { prompt: 'Change it', prompt_id: `turn-${++this.#ids}` });
  }

  tool(name: string, input: object): object {
    return { tool_name: name, tool_input: input, tool_use_id: `call-${++this.#ids}` };
  }

  /** All the hooks of a call that does `work`. */
  call(name: string, input: object, work: () => void): number {
    const call = this.tool(name, input);
    const before = this.hook('PreToolUse', call);
    assert.doesNotMatch(this.output, /permissionDecision/);
    work();
    const after = this.hook('PostToolUse', { ...call, tool_response: { stdout: '' } });
    return before + after + this.hook('PostToolBatch', { tool_calls: [{ ...call, tool_response: '' }] });
  }

  /** A call of a script that writes `text` to each of `names`. */
  script(names: string[], text: string): number {
    return this.call('Bash', { command: `python3 generate.py ${this.#ids}` }, () => this.write(names, text));
  }

  write(names: string[], text: string): void {
    for (const name of names) writeFileSync(join(this.cwd, name), `${name} ${text}\n`);
  }
}

function mean(what: string, times: number[]): Measure {
  return ms(what, times.reduce((sum, time) => sum + time, 0) / times.length);
}

/** Returns the baseline. */
function calls(project: Project): Measure {
  const [edits, scripts, statuses]: [number[], number[], number[]] = [[], [], []];
  const edited = join(project.cwd, fileName(FILES - 1));
  // They take turns, so that a busy moment of the machine falls on all.
  for (let round = 0; round < 20; round++) {
    const edit = { file_path: edited, old_string: readFileSync(edited, 'utf8'), new_string: `Edit ${round}\n` };
    edits.push(project.call('Edit', edit, () => writeFileSync(edited, edit.new_string)));
    scripts.push(project.script([fileName(FILES - 2)], `Script ${round}`));
    statuses.push(project.run(['git', 'status', '--ignored']));
  }
  const status = mean('`git status --ignored`', statuses);
  show(
    mean(`processor time of an edit's hooks, among ${FILES.toLocaleString('en')} files`, edits),
    status,
    TARGETS.edit,
  );
  show(mean('processor time of the hooks of a script that writes one of them', scripts), status, TARGETS.script);
  return status;
}

async function undo(project: Project): Promise<void> {
  const [names, undos, checkouts]: [string[], number[], number[]] = [fileNames(UNDONE), [], []];
  for (let round = 0; round < 3; round++) {
    project.prompt();
    project.script(names, `Script ${round}`);
    project.hook('Stop');
    undos.push(project.run([BINARY, 'undo', '--yes']));
    assert.equal(project.output.match(/^restored /gm)?.length, UNDONE, project.output.slice(0, 500));

    project.write(names, `By hand ${round}`);
    // Given as 2,000 patterns, the names would each be matched against every file, and flatter us.
    checkouts.push(project.run(['git', 'checkout', '--', '.']));
    await settle(project);
  }
  const what = `processor time of an undo of ${UNDONE.toLocaleString('en')} files`;
  show(mean(what, undos), mean('`git checkout` of them', checkouts), TARGETS.undo);
}

/** Lets git's index grow newer than the files, so that the next round does not read them all again. */
async function settle(project: Project): Promise<void> {
  await pause(1100);
  git(project.cwd, 'status');
}

function guard(project: Project, status: Measure): void {
  const names = fileNames(OPERANDS);
  // With work of the user's behind the last operand, the guard cannot stop early or be skipped unseen.
  project.write(names.slice(-1), 'By hand');
  const times = Array.from({ length: 3 }, () => {
    project.prompt();
    const time = project.hook('PreToolUse', project.tool('Bash', { command: `rm ${names.join(' ')}` }));
    assert.match(project.output, /"permissionDecision":"ask"/);
    return time;
  });
  show(mean(`processor time of the hook before \`rm\` with ${OPERANDS.toLocaleString('en')} operands`, times), status);
}

export async function processorTimes(): Promise<void> {
  const project = new Project(await committedFiles(FILES));
  project.hook('SessionStart');
  project.prompt();
  const first = project.script([], '');
  const status = calls(project);
  show(ms('processor time of the first call, which lists them all', first), status);
  git(project.cwd, 'checkout', '--', '.');
  await settle(project);
  await undo(project);
  guard(project, status);
}
