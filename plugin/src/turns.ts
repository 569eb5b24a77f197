// The hooks around model requests.

import type { Adapter } from './adapter.ts';
import type { Message, Session } from './dsh.ts';
import { isOurs, notices, textOf } from './messages.ts';
import { jobEnd } from './reports.ts';
import { loadedByPrompt } from './skills.ts';

const STEP_MS = 6000;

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

  adapter.ctx.on('session/event', (session, { type }) => {
    if (type !== 'turn/end') return;
    void adapter.safely('ending a turn', () =>
      adapter.engine.ask(adapter.sessions.describe(session), { kind: 'turn-end' }, STEP_MS),
    );
  });
}

async function step({ engine, sessions }: Adapter, session: Session, entering: Message[]): Promise<Message[]> {
  const who = sessions.describe(session);
  for (const message of entering) {
    const report = jobEnd(message);
    const event = report ? ({ kind: 'job-ended', report } as const) : loadedByPrompt(message);
    if (event) sessions.defer(session, engine.ask(who, event, STEP_MS));
  }
  const waiting = notices(session, await sessions.takeDeferred(session));
  const prompts = entering.filter((message) => message.source?.kind === 'user').map(textOf);
  const context = [...session.deriveMessages(), ...entering, ...waiting].filter(isOurs).map(textOf);
  const prompt = prompts.length > 0 ? prompts.join('\n') : null;
  return [...waiting, ...notices(session, await engine.insist(who, { kind: 'step', prompt, context }, STEP_MS))];
}
