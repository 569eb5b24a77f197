// The hooks around model requests.

import type { Adapter } from './adapter.ts';
import type { Message, Session } from './dsh.ts';
import { isOurs, notice, textOf } from './messages.ts';

const STEP_MS = 6000;
/** The sessions that have made a request in this run of DSH. It outlasts a reload of the plugin, as their shells do. */
const opened = new WeakSet<Session>();

export function watchTurns(adapter: Adapter): void {
  adapter.ctx.on(
    'agent/pre-step',
    async ({ agent }, next) => {
      // Compaction happens inside `next`, so only afterwards is it known what the model can still see.
      const decision = await next();
      if (decision.kind !== 'enter') return decision;
      const ours = await adapter.safely('recall', () => step(adapter, agent.session, decision.messages));
      return ours?.length ? { ...decision, messages: [...decision.messages, ...ours] } : decision;
    },
    { prepend: true },
  );

  const endings = new WeakMap<Session, Promise<unknown>>();
  adapter.ctx.on('session/event', (session, { type }) => {
    if (type !== 'turn/end') return;
    const end = () => adapter.engine.insist(adapter.who(session), { kind: 'turn-end' }, STEP_MS);
    endings.set(session, adapter.safely('ending a turn', end));
  });
  // DSH waits for this before it exits, so a line from the end of the last turn is out by then.
  adapter.ctx.on('session/flush', (session) => endings.get(session));
}

async function step(adapter: Adapter, session: Session, messages: Message[]): Promise<Message[]> {
  const entering = messages.map((message) => ({ source: message.source ?? null, text: textOf(message) }));
  const context = [...session.deriveMessages(), ...messages].filter(isOurs).map(textOf);
  const event = { kind: 'step', entering, context, opening: !opened.has(session) } as const;
  opened.add(session);
  const answer = await adapter.engine.insist(adapter.who(session), event, STEP_MS);
  return (answer?.say ?? []).map((said) => notice(session, said));
}
