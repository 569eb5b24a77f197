// Registers the engine's tools, slash commands and prompt sections, and passes their calls on to it.

import type { Adapter } from './adapter.ts';
import { approve } from './approvals.ts';
import type { Agent, CommandDefinition, ToolDefinition } from './dsh.ts';
import { notice } from './messages.ts';
import type { Answer, Event, Offer, Reply, SlashCommand, Tool } from './protocol.ts';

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
      const { cwd } = adapter.who(agent.session);
      const catalog = await adapter.safely('listing skills', () => ctx.get('skills')?.list({ cwd, scope: agent }));
      const skills = (catalog ?? []).map(({ name }) => name);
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

      let answer = await ask(adapter, agent, event);
      if (answer.approve) {
        const approval = await approve(ctx, agent, execution, answer.approve);
        answer = await ask(adapter, agent, { ...event, approval });
      }
      const { ok, text } = carryOut(adapter, agent, answer);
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
    async handler({ agent, rawInput, signal }) {
      const echo = adapter.screen.echo(signal);
      if (echo !== undefined) return { kind: 'success', text: echo };
      const answer = await ask(adapter, agent, { kind: 'command', name, input: rawInput });
      const { ok, text } = carryOut(adapter, agent, answer);
      return { kind: ok ? 'success' : 'error', text };
    },
  };
}

async function ask(adapter: Adapter, { session }: Agent, event: Event): Promise<Answer> {
  return (await adapter.engine.ask(adapter.who(session), event, REPLY_MS)) ?? {};
}

/** Does what the answer asks, and returns its reply. */
function carryOut({ engine }: Adapter, agent: Agent, { sandbox, steer, reply }: Answer): Reply {
  if (sandbox) agent.session.append('sandbox/mode', { mode: sandbox });
  if (steer) agent.steer(notice(agent.session, steer));
  return reply ?? { ok: false, text: ['Steersman is not answering.', ...engine.problems].join('\n') };
}
