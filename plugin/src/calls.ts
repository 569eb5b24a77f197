// The hooks around tool calls.

import type { Adapter } from './adapter.ts';
import type { Execution } from './dsh.ts';
import type { Invocation } from './protocol.ts';
import { report } from './reports.ts';

const CALL_MS = 6000;
/** In code mode the model calls only this, and the calls that count are those made from inside it. */
const CODE_TOOL = 'run_code';

export function watchCalls(adapter: Adapter): void {
  const { ctx, engine, sessions } = adapter;
  const madeInnerCalls = new Set<string>();

  ctx.on('tools/pre-execute', async (execution, next) => {
    const session = execution.agent?.session;
    if (execution.parent) madeInnerCalls.add(execution.rootCallId);
    if (session && execution.name !== CODE_TOOL) {
      const event = { kind: 'call', call: invocation(execution) } as const;
      sessions.defer(
        session,
        adapter.safely('observing a call', () => engine.ask(sessions.describe(session), event, CALL_MS)),
      );
    }
    return next();
  });

  // Nothing waits for the answer until the next model request, so observing adds no time to a call.
  ctx.on('tools/result', (execution, result) => {
    const session = execution.agent?.session;
    if (!session || (!execution.parent && madeInnerCalls.delete(execution.callId))) return;
    const observe = (): ReturnType<typeof engine.ask> =>
      engine.ask(
        sessions.describe(session),
        { kind: 'result', call: invocation(execution), report: report(execution, result) },
        CALL_MS,
      );
    sessions.defer(session, adapter.safely('observing a result', observe));
  });
}

function invocation({ callId, name, arguments: args }: Execution): Invocation {
  return { id: callId, tool: name, arguments: args ?? null };
}
