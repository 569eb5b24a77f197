// Scratch homes, clocks, and just enough of a host to run the real adapter in.

import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Child } from '../src/child.ts';
import type { Agent, Context, Events, Message } from '../src/dsh.ts';
import { apply } from '../src/index.ts';
import type { Answer, Event } from '../src/protocol.ts';
import type { Call } from './data.ts';

export const BINARY = join(import.meta.dirname, `../../bin/${process.platform}-${process.arch}/steersman`);
const scratch = mkdtempSync(join(tmpdir(), 'steersman-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
delete process.env.OPENVIKING_URL;
// An audit would otherwise read the logs of whoever runs this.
export const CLAUDE_FOLDER = (process.env.CLAUDE_CONFIG_DIR = join(scratch, 'claude'));
process.env.CODEX_HOME = join(scratch, 'codex');

export const cwd = join(scratch, 'app');
mkdirSync(cwd);
writeFileSync(join(cwd, 'main.py'), '');

export function newHome(): string {
  return mkdtempSync(join(scratch, 'home-'));
}

export function steersman(home: string, ...args: string[]): void {
  execFileSync(BINARY, args, { env: { ...process.env, DSH_HOME: home }, cwd, stdio: ['ignore', 'ignore', 'inherit'] });
}

/** One event of a host that starts a process for each. It throws if the process reports a fault. */
export function hook(home: string, session: string, event: string, fields: object = {}): void {
  const input = JSON.stringify({ session_id: session, cwd, hook_event_name: event, ...fields });
  const { status, stderr } = spawnSync(BINARY, ['hook', 'claude'], { env: { ...process.env, DSH_HOME: home }, input });
  if (status !== 0 || stderr.length > 0) throw new Error(`a ${event} hook failed: ${stderr.toString()}`);
}

/** The time that this `share` of `times` stays below. */
export function percentile(times: number[], share: number): number {
  return times.toSorted((a, b) => a - b)[Math.floor(times.length * share)] ?? Number.NaN;
}

export function median(times: number[]): number {
  return percentile(times, 0.5);
}

export async function milliseconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Times `work` on each item in turn. */
export async function timed<Item>(items: Item[], work: (item: Item, index: number) => unknown): Promise<number[]> {
  const times: number[] = [];
  for (const [index, item] of items.entries()) times.push(await milliseconds(() => work(item, index)));
  return times;
}

/** Runs a program to its end. Node cannot tell the peak memory of a child, and Python can. */
export function peakMegabytes(command: string[], home = ''): { megabytes: number; output: string } {
  const script = `import resource, subprocess, sys
output = subprocess.check_output(sys.argv[1:], text=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, output)`;
  const options = { env: { ...process.env, DSH_HOME: home }, cwd, encoding: 'utf8', maxBuffer: Infinity } as const;
  const printed = execFileSync('python3', ['-c', script, ...command], options);
  const megabyte = process.platform === 'darwin' ? 1024 * 1024 : 1024;
  return { megabytes: Number.parseInt(printed) / megabyte, output: printed.slice(printed.indexOf(' ')) };
}

/** The resident memory of our one child. */
export function childMegabytes(): number {
  const rows = execFileSync('ps', ['-A', '-o', 'ppid=,rss=,comm='], { encoding: 'utf8' }).split('\n');
  const ours = rows.find((row) => Number.parseInt(row) === process.pid && row.endsWith('steersman'));
  return Number(ours?.trim().split(/\s+/)[1]) / 1024;
}

/** A child with no adapter around it. */
export class Bare {
  readonly child: Child;

  readonly #cwd: string;

  constructor(home: string, folder = cwd) {
    this.#cwd = folder;
    this.child = new Child(
      BINARY,
      { ...process.env, DSH_HOME: home },
      { row: null, plugins: [], restarted: null },
      () => {},
    );
  }

  async ask(event: Event): Promise<Answer> {
    const answer = await this.child.request({ id: 'bare', cwd: this.#cwd, parent: null }, event, 60_000);
    if (!answer) throw new Error(`a ${event.kind} event got no answer`);
    return answer;
  }

  prompt(prompt: string): Promise<Answer> {
    return this.ask({
      kind: 'step',
      entering: [{ source: { kind: 'user' }, text: prompt }],
      context: [],
      opening: true,
    });
  }
}

/** The adapter in a host that does nothing, so that all the time measured is ours. */
export class Host {
  readonly #hooks: Partial<Events> = {};
  #stop: () => unknown = () => {};
  #calls = 0;

  static async start(home: string): Promise<Host> {
    const host = new Host();
    process.env.DSH_HOME = home;
    const ctx: Context = {
      tools: { register: () => {}, schemas: () => [] },
      get: () => undefined,
      inject: () => {},
      on: (name, listener) => (host.#hooks[name] = listener),
      effect: (start) => (host.#stop = start()),
    };
    await apply(ctx, null);
    return host;
  }

  agent(id: string): Agent {
    const session = { header: { version: 4, id, cwd }, deriveMessages: (): Message[] => [], append: (): void => {} };
    return { session, steer: () => {}, cancel: () => {} };
  }

  /** The hooks before and after a tool. */
  async call(agent: Agent, { tool, args, exit_code, output }: Call): Promise<void> {
    const callId = String(++this.#calls);
    const execution = { name: tool, arguments: args, callId, rootCallId: callId, agent, signal: NEVER };
    await this.#hooks['tools/pre-execute']?.(execution, async () => ({ kind: 'allow' }));
    const text = exit_code ? `${output}\n[exit code: ${exit_code}]` : output;
    this.#hooks['tools/result']?.(execution, { isError: false, content: [{ type: 'text', text }] });
  }

  /** The hook before a model request, which waits until every result has been read. */
  async step(agent: Agent, text?: string): Promise<void> {
    const messages = text
      ? [{ id: '', role: 'user', content: [{ type: 'text', text }], source: { kind: 'user' } }]
      : [];
    await this.#hooks['agent/pre-step']?.({ agent }, async () => ({ kind: 'enter', messages }));
  }

  endTurn({ session }: Agent): void {
    this.#hooks['session/event']?.(session, { type: 'turn/end' });
  }

  async stop(): Promise<void> {
    await this.#stop();
  }
}

const NEVER = new AbortController().signal;
