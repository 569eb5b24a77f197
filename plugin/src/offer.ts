// Registers the engine's tools, slash commands and prompt sections, and passes their calls on to it.

import type { Adapter } from './adapter.ts';
import { approve } from './approvals.ts';
import type { Agent, CommandDefinition, ToolDefinition } from './dsh.ts';
import { notice } from './messages.ts';
import type { Action, Event, Offer, SlashCommand, Tool } from './protocol.ts';

import { catalog } from './skills.ts';

const REPLY_MS = 20_000;

export function register(adapter: Adapter, offer: Offer): void {
  const { ctx } = adapter;
  // A name that another plugin holds costs us that one registration, and must not stop DSH from booting.
  const each = <T extends { name: string }>(items: T[], add: (item: T) => unknown): void => {
    for (const item of items) void adapter.safely(`registering ${item.name}`, () => add(item));
  };
  each(offer.tools, (offered) => ctx.tools.register(tool(adapter, offered)));
  ctx.inject(['commands'], ({ commands }) =>
    each(offer.commands, (offered) => commands.register(command(adapter, offered))),
  );
  ctx.inject(['systemPrompt'], ({ systemPrompt }) => each(offer.sections, (section) => systemPrompt.section(section)));
}

function tool(adapter: Adapter, offered: Tool): ToolDefinition {
  const { ctx } = adapter;
  return {
    ...offered,
    output: { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] },
    async execute(args, execution) {
      const { agent } = execution;
      if (!agent) throw new Error(`${offered.name} works only inside a session`);
      const tools = ctx.tools.schemas(agent).map(({ name }) => name);
      const { cwd } = adapter.sessions.describe(agent.session);
      const skills = (await adapter.safely('listing skills', () => catalog(ctx, agent, cwd))) ?? [];
      const sandbox = ctx.get('sandboxPolicy')?.resolve({ session: agent.session }).mode ?? null;
      const event = {
        kind: 'tool',
        name: offered.name,
        arguments: args ?? null,
        tools,
        skills,
        sandbox,
        approval: null,
      } as const;

      let actions = await ask(adapter, agent, event);
      const question = actions.find((action) => action.kind === 'approve');
      if (question)
        actions = await ask(adapter, agent, {
          ...event,
          approval: await approve(ctx, agent, execution, question.reason),
        });
      const { ok, text } = carryOut(adapter, agent, actions);
      if (!ok) throw new Error(text);
      return text;
    },
  };
}

function command(adapter: Adapter, { name, description, hint }: SlashCommand): CommandDefinition {
  return {
    name,
    description,
    input: { hint },
    async handler({ agent, rawInput }) {
      const { ok, text } = carryOut(
        adapter,
        agent,
        await ask(adapter, agent, { kind: 'command', name, input: rawInput }),
      );
      return { kind: ok ? 'success' : 'error', text };
    },
  };
}

async function ask({ engine, sessions }: Adapter, { session }: Agent, event: Event): Promise<Action[]> {
  return (await engine.ask(sessions.describe(session), event, REPLY_MS)) ?? [];
}

/** Does what the actions ask, and returns the reply among them. */
function carryOut({ engine, sessions }: Adapter, agent: Agent, actions: Action[]): { ok: boolean; text: string } {
  const { session } = agent;
  for (const action of actions) {
    if (action.kind === 'switch') sessions.switch(session, action.off);
    if (action.kind === 'sandbox') session.append('sandbox/mode', { mode: action.mode });
    if (action.kind === 'hold') agent.steer(notice(session, action.text, action.summary));
    if (action.kind === 'say') sessions.defer(session, Promise.resolve([action]));
  }
  const silence = { ok: false, text: ['Steersman is not answering.', ...engine.problems].join('\n') };
  return actions.find((action) => action.kind === 'reply') ?? silence;
}
