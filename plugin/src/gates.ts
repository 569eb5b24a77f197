// The hook at the end of a turn.

import type { Adapter } from './adapter.ts';
import type { Agent, Context, Session, Stopping } from './dsh.ts';
import { notice, textOf } from './messages.ts';
import type { Action, Report } from './protocol.ts';

const GATE_MS = 10_000;
const OUTPUT_CHARS = 8000;

export function watchStops(adapter: Adapter): void {
  const held = new WeakMap<Session, { turn: number; holds: number }>();

  adapter.ctx.on('agent/turn-stopping', (stopping) =>
    adapter.safely('the delivery gate', async () => {
      const { agent, turn, signal } = stopping;
      const before = held.get(agent.session);
      const holds = before?.turn === turn ? before.holds : 0;
      const actions = await judge(adapter, stopping, holds);
      // The user may have interrupted while a check ran, and that is never held.
      if (signal.aborted) return;
      for (const action of actions ?? [
        { kind: 'unverified', text: 'a turn ended unverified: the gate got no answer' },
      ]) {
        if (action.kind === 'hold') {
          held.set(agent.session, { turn, holds: holds + 1 });
          agent.steer(notice(agent.session, action.text, action.summary));
        }
        if (action.kind === 'unverified') {
          adapter.engine.report(action.text);
          if (adapter.strict) agent.cancel({ kind: 'hook', reason: action.text });
        }
      }
    }),
  );
}

async function judge(adapter: Adapter, { agent, signal }: Stopping, holds: number): Promise<Action[] | undefined> {
  const who = adapter.sessions.describe(agent.session);
  const answer = agent.session.deriveMessages().findLast(({ role }) => role === 'assistant');
  const event = { kind: 'stopping', message: answer ? textOf(answer) : '', holds, checked: null } as const;
  const actions = await adapter.engine.insist(who, event, GATE_MS);
  const checked: Report[] = [];
  for (const action of actions ?? []) {
    if (action.kind === 'check') checked.push(await run(adapter.ctx, agent, action, signal));
  }
  return checked.length === 0 || signal.aborted ? actions : adapter.engine.ask(who, { ...event, checked }, GATE_MS);
}

async function run(
  ctx: Context,
  { session }: Agent,
  { command, folder, timeoutMs }: Extract<Action, { kind: 'check' }>,
  signal: AbortSignal,
): Promise<Report> {
  try {
    const shell = ctx.get('shell');
    if (!shell) throw new Error('this DSH has no shell');
    const sandboxPolicy = ctx.get('sandboxPolicy')?.resolve({ session });
    const spec = shell.resolve({ command, workdir: folder, timeoutMs, signal, sandboxPolicy });
    const done = await ('execute' in shell ? (await shell.execute(spec)).result() : shell.run(spec));
    const output = `${done.stdout.text}${done.stderr.text}`.slice(-OUTPUT_CHARS);
    if (done.timedOut) return { ending: { kind: 'timed-out' }, output, job: null };
    if (done.sandbox?.denied && done.exitCode !== 0) return { ending: { kind: 'stopped' }, output, job: null };
    return { ending: { kind: 'exited', status: (done.exitCode ?? -1) | 0 }, output, job: null };
  } catch (error) {
    return { ending: { kind: 'error', code: null }, output: String(error), job: null };
  }
}
