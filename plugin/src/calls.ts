// The hooks around tool calls.

import type { Adapter } from './adapter.ts';
import { approve } from './approvals.ts';
import type { Agent, Execution } from './dsh.ts';
import type { Action, Event, Invocation } from './protocol.ts';
import { report } from './reports.ts';
import { loadedByTool } from './skills.ts';

const CALL_MS = 6000;
/** In code mode the model calls only this, and the calls that count are those made from inside it. */
const CODE_TOOL = 'run_code';
const SHELL_TOOLS = new Set(['bash', 'pwsh']);
const UNJUDGED = "Steersman's guard is not answering, so this command has not been checked.";

export function watchCalls(adapter: Adapter, guards: boolean): void {
  const { ctx, engine, sessions } = adapter;
  const madeInnerCalls = new Set<string>();

  ctx.on('tools/pre-execute', async (execution, next) => {
    const { agent, name } = execution;
    if (execution.parent) madeInnerCalls.add(execution.rootCallId);
    // There is no point in asking the user about a call that another plugin denies.
    const decision = await next();
    if (!agent || name === CODE_TOOL || decision.kind === 'deny') return decision;
    const refusal = await adapter.safely('guarding a call', () =>
      guard(adapter, agent, execution, guards && SHELL_TOOLS.has(name)),
    );
    return refusal ? { kind: 'deny', reason: refusal } : decision;
  });

  // Nothing waits for the answer until the next model request, so observing adds no time to a call.
  ctx.on('tools/result', (execution, result) => {
    const session = execution.agent?.session;
    if (!session || (!execution.parent && madeInnerCalls.delete(execution.callId))) return;
    void adapter.safely('observing a result', () => {
      const returned = { kind: 'result', call: invocation(execution), report: report(execution, result) } as const;
      for (const event of [returned, loadedByTool(execution, result)]) {
        if (event) sessions.defer(session, engine.ask(sessions.describe(session), event, CALL_MS));
      }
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
  const { ctx, engine, sessions } = adapter;
  const ask = (event: Event): Promise<Action[] | undefined> => {
    const answer = engine.ask(sessions.describe(agent.session), event, CALL_MS);
    sessions.defer(agent.session, answer);
    return answer;
  };
  const event = { kind: 'call', call: invocation(execution) } as const;
  const verdict = (await ask(event)) ?? (mustBeJudged ? await ask(event) : []);
  const reason = verdict ? verdict.find((action) => action.kind === 'approve')?.reason : UNJUDGED;
  if (!reason) return undefined;

  const approval = await approve(ctx, agent, execution, reason);
  const outcome = verdict && (await ask({ kind: 'answered', callId: execution.callId, approval }));
  if (approval === 'granted' || outcome?.some((action) => action.kind === 'proceed')) return undefined;
  const why = approval === 'rejected' ? 'the user did not approve it' : 'no one could be asked to approve it';
  return outcome?.find((action) => action.kind === 'refuse')?.text ?? `Steersman stopped this call: ${why}.\n${reason}`;
}

function invocation({ callId, name, arguments: args }: Execution): Invocation {
  return { id: callId, tool: name, arguments: args ?? null };
}
