// The two ways in which DSH loads a skill for the model: its `skill` tool, and `/name` in a prompt.

import type { Agent, Context, Execution, Message, Result } from './dsh.ts';
import { textOf } from './messages.ts';
import type { Event } from './protocol.ts';

const FOLDER = /^Base directory for this skill: (.*)$/m;

export function loadedByTool({ name, arguments: args }: Execution, result: Result): Event | undefined {
  return name === 'skill' && !result.isError ? loaded(Object(args).name, textOf(result)) : undefined;
}

export function loadedByPrompt(message: Message): Event | undefined {
  return message.source?.kind === 'skill-invocation' ? loaded(message.source.name, textOf(message)) : undefined;
}

function loaded(name: unknown, text: string): Event | undefined {
  const folder = FOLDER.exec(text)?.[1]?.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
  return folder && typeof name === 'string' ? { kind: 'skill-loaded', name, folder } : undefined;
}

/** The names of all the skills that DSH offers an agent. */
export async function catalog(ctx: Context, agent: Agent, cwd: string): Promise<string[]> {
  return ((await ctx.get('skills')?.list({ cwd, scope: agent })) ?? []).map(({ name }) => name);
}
