// Registers the engine's tools, slash commands and prompt sections, and passes their calls on to it.

import type { Adapter } from './adapter.ts';
import type { Agent, CommandDefinition, ToolDefinition } from './dsh.ts';
import type { Event, Offer, SlashCommand, Tool } from './protocol.ts';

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
  return {
    ...offered,
    output: { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] },
    async execute(args, { agent }) {
      if (!agent) throw new Error(`${offered.name} works only inside a session`);
      const { ok, text } = await reply(adapter, agent, { kind: 'tool', name: offered.name, arguments: args ?? null });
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
      const { ok, text } = await reply(adapter, agent, { kind: 'command', name, input: rawInput });
      return { kind: ok ? 'success' : 'error', text };
    },
  };
}

async function reply(
  { engine, sessions }: Adapter,
  { session }: Agent,
  event: Event,
): Promise<{ ok: boolean; text: string }> {
  const actions = (await engine.ask(sessions.describe(session), event, REPLY_MS)) ?? [];
  for (const action of actions) if (action.kind === 'switch') sessions.switch(session, action.off);
  const silence = { ok: false, text: ['Steersman is not answering.', ...engine.problems].join('\n') };
  return actions.find((action) => action.kind === 'reply') ?? silence;
}
