// Lines that the user sees and the model never does. DSH has one such thing, the result of a slash command: the chat
// shows it, the log keeps it, and it starts no turn. So a line is shown by running our own command to echo it.

import type { Agent, Context } from './dsh.ts';

const COMMAND = '/steersman';

export class Screen {
  readonly #ctx: Context;
  /** A run of the command is known by its signal, which nothing that the user types can have. */
  readonly #echoes = new WeakMap<AbortSignal, string>();

  constructor(ctx: Context) {
    this.#ctx = ctx;
  }

  /** Puts a line in the chat that the session belongs to, and says whether anyone can see it there. */
  async show(sessionId: string, line: string): Promise<boolean> {
    const agent = this.#root(sessionId);
    if (!agent) return false;
    const { signal } = new AbortController();
    this.#echoes.set(signal, line);
    const done = await this.#ctx.get('commands')?.execute(agent, COMMAND, [], signal);
    return done !== undefined && this.#ctx.get('headlessStartup') === undefined;
  }

  /** The line that this run of a command is to echo, unless the user typed it. */
  echo(signal: AbortSignal): string | undefined {
    return this.#echoes.get(signal);
  }

  #root(sessionId: string): Agent | undefined {
    const agent = this.#ctx.get('agents')?.get(sessionId);
    const header = agent?.session.header;
    const parent = header?.origin === 'subagent' ? header.parentSession : undefined;
    return parent ? (this.#root(parent) ?? agent) : agent;
  }
}
