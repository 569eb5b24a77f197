import type { Agent, Context, Execution } from './dsh.ts';
import type { Approval } from './protocol.ts';

/** Asks the user through DSH's own approval prompt. */
export async function approve(ctx: Context, agent: Agent, execution: Execution, reason: string): Promise<Approval> {
  const approval = ctx.get('approval');
  // Under the policy `never`, DSH answers in the words of a user who said no, although no one was asked.
  if (!approval || approval.effectivePolicy?.(agent.session) === 'never') return 'unavailable';
  const { name: toolName, callId, signal } = execution;
  const outcome = await approval.request({ agent, toolName, callId, reason, signal }).catch(() => 'unavailable');
  if (outcome === 'allowed-once') return 'granted';
  return outcome === 'unavailable' ? 'unavailable' : 'rejected';
}
