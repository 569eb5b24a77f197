// The hooks around tool calls.

import type { Adapter } from './adapter.ts';
import { approve } from './approvals.ts';
import type { Agent, Execution } from './dsh.ts';
import { textOf } from './messages.ts';
import type { Execution as Forwarded } from './protocol.ts';

const CALL_MS = 6000;
const UNJUDGED = "Steersman's guard is not answering, so this command has not been checked.";

export function watchCalls(adapter: Adapter, guarded: string[]): void {
  const { ctx, engine } = adapter;

  ctx.on('tools/pre-execute', async (execution, next) => {
    const { agent, name } = execution;
    // There is no point in asking the user about a call that another plugin denies.
    const decision = await next();
    if (!agent || decision.kind === 'deny') return decision;
    const refusal = await adapter.safely('guarding a call', () =>
      guard(adapter, agent, execution, guarded.includes(name)),
    );
    return refusal ? { kind: 'deny', reason: refusal } : decision;
  });

  // Nothing waits for the answer, so observing adds no time to a call. The session's next event queues behind it.
  ctx.on('tools/result', (execution, returned) => {
    const session = execution.agent?.session;
    if (!session) return;
    void adapter.safely('observing a result', () => {
      const result = { isError: returned.isError, code: returned.error?.info?.code ?? null, text: textOf(returned) };
      return engine.insist(adapter.who(session), { kind: 'result', call: forwarded(execution), result }, CALL_MS);
    });
  });
}

/** Why the call must not run, or nothing if it may. */
async function guard(
  adapter: Adapter,
  agent: Agent,
  execution: Execution,
  mustBeJudged: boolean,
): Promise<string | undefined> {
  const { ctx, engine } = adapter;
  const who = adapter.who(agent.session);
  const event = { kind: 'call', call: forwarded(execution) } as const;
  let verdict = await engine.ask(who, event, CALL_MS);
  if (!verdict && !mustBeJudged) return undefined;
  verdict ??= await engine.ask(who, event, CALL_MS);
  const reason = verdict ? verdict.approve : UNJUDGED;
  if (!reason) return verdict?.deny;

  const approval = await approve(ctx, agent, execution, reason);
  if (verdict) {
    const outcome = await engine.insist(who, { kind: 'answered', callId: execution.callId, approval }, CALL_MS);
    if (outcome) return outcome.deny;
  }
  // The engine has not answered, so only a yes lets the call run.
  if (approval === 'granted') return undefined;
  const why = approval === 'rejected' ? 'the user did not approve it' : 'no one could be asked to approve it';
  return `Steersman stopped this call: ${why}. ${reason}`;
}

function forwarded({ callId, rootCallId, parent, name, arguments: args }: Execution): Forwarded {
  return { callId, within: parent ? rootCallId : null, name, arguments: args ?? null };
}
