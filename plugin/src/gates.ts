// The hook at the end of a turn.

import type { Adapter } from './adapter.ts';
import type { Agent, Context, Stopping } from './dsh.ts';
import { notice, textOf } from './messages.ts';
import type { Answer, Check, Checked } from './protocol.ts';

const GATE_MS = 10_000;
const UNJUDGED: Answer = { unverified: 'a turn ended unverified: the gate got no answer' };

/** A rule may hold a turn even with the gates off. Only with them on must every turn be judged. */
export function watchStops(adapter: Adapter, mustBeJudged: boolean): void {
  adapter.ctx.on('agent/turn-stopping', (stopping) =>
    adapter.safely('the delivery gate', async () => {
      const { agent, signal } = stopping;
      const { steer, unverified } = (await judge(adapter, stopping)) ?? (mustBeJudged ? UNJUDGED : {});
      // The user may have interrupted while a check ran, and that is never held.
      if (signal.aborted) return;
      if (steer) agent.steer(notice(agent.session, steer));
      if (unverified) adapter.engine.report(unverified);
      if (unverified && adapter.strict) agent.cancel({ kind: 'hook', reason: unverified });
    }),
  );
}

async function judge(adapter: Adapter, { agent, signal }: Stopping): Promise<Answer | undefined> {
  const who = adapter.who(agent.session);
  const last = agent.session.deriveMessages().findLast(({ role }) => role === 'assistant');
  const event = { kind: 'stopping', message: last ? textOf(last) : '', checked: null } as const;
  const answer = await adapter.engine.insist(who, event, GATE_MS);
  if (!answer?.checks) return answer;
  const checked: Checked[] = [];
  for (const check of answer.checks) checked.push(await run(adapter.ctx, agent, check, signal));
  return signal.aborted ? answer : adapter.engine.insist(who, { ...event, checked }, GATE_MS);
}

async function run(ctx: Context, { session }: Agent, check: Check, signal: AbortSignal): Promise<Checked> {
  try {
    const shell = ctx.get('shell');
    if (!shell) throw new Error('this DSH has no shell');
    const spec = shell.resolve({ ...check, signal, sandboxPolicy: ctx.get('sandboxPolicy')?.resolve({ session }) });
    const done = await ('execute' in shell ? (await shell.execute(spec)).result() : shell.run(spec));
    const { exitCode, timedOut, sandbox, stdout, stderr } = done;
    return { kind: 'ran', exitCode, timedOut, denied: sandbox?.denied === true, output: stdout.text + stderr.text };
  } catch (error) {
    return { kind: 'threw', error: String(error) };
  }
}
