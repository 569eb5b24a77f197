// The DSH side of Steersman. It decides nothing: it tells `steersman serve` what happens, and carries out the answers.

import { Adapter } from './adapter.ts';
import { watchCalls } from './calls.ts';
import type { Context } from './dsh.ts';
import { watchStops } from './gates.ts';
import { register } from './offer.ts';
import { watchTurns } from './turns.ts';
import { serveDashboard } from './web.ts';

export const name = 'steersman';
export const inject = ['tools'];

export async function apply(ctx: Context, row: unknown): Promise<void> {
  const adapter = new Adapter(ctx, row);
  await adapter.safely('starting', async () => {
    ctx.effect(() => () => adapter.engine.stop());
    const offer = await adapter.engine.start();
    if (!offer) return standAside(adapter);
    register(adapter, offer);
    serveDashboard(adapter);
    watchTurns(adapter);
    watchStops(adapter, offer.holds);
    watchCalls(adapter, offer.guarded);
  });
}

/** Without its binary the plugin leaves DSH as it found it, apart from a command that says why. */
function standAside(adapter: Adapter): void {
  const commands = [{ name, description: 'Show why Steersman is not running', hint: 'no arguments' }];
  register(adapter, { tools: [], sections: [], problems: [], guarded: [], holds: false, commands });
  adapter.ctx.on('agent/pre-step', async (_step, next) => (adapter.strict ? { kind: 'reject' } : next()));
}
