import type { Context, Session } from './dsh.ts';
import type { Who } from './protocol.ts';
import { Screen } from './screen.ts';
import { Supervisor } from './supervisor.ts';

/** What each hook needs: the host and the child. All that is known of a session is the child's. */
export class Adapter {
  readonly ctx: Context;
  readonly engine: Supervisor;
  readonly screen: Screen;

  constructor(ctx: Context, row: unknown) {
    const home = ctx.get('dshHomePath')?.();
    this.ctx = ctx;
    this.screen = new Screen(ctx);
    const env = home ? { ...process.env, DSH_HOME: home } : process.env;
    this.engine = new Supervisor(env, { row: row ?? null, plugins: plugins(ctx) }, async ({ id }, line) => {
      const isSeen = await this.screen.show(id, line).catch(() => false);
      if (!isSeen) this.engine.report(line);
    });
  }

  who(session: Session): Who {
    const { id, cwd, origin, parentSession } = session.header;
    return {
      id,
      cwd: this.ctx.get('workingDirectory')?.get(session) ?? cwd ?? process.cwd(),
      parent: origin === 'subagent' ? (parentSession ?? null) : null,
    };
  }

  /** A run that nobody watches, and that has asked to fail rather than go unchecked. */
  get strict(): boolean {
    return process.env.STEERSMAN_STRICT === '1' && this.ctx.get('headlessStartup') !== undefined;
  }

  /** Runs our share of a hook. A throw there would fail the user's turn, so it becomes a line on stderr. */
  async safely<T>(what: string, work: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      this.engine.tell(`${what} failed: ${error instanceof Error ? error.message : String(error)}`);
      return undefined;
    }
  }
}

/** The ids and packages of the rows that are switched on, whether they start before ours or after. */
function plugins(ctx: Context): string[] {
  try {
    const rows = [...(ctx.get('loader')?.entries() ?? [])].filter(({ disabled }) => !disabled);
    return rows.flatMap(({ options }) => [options.id, options.name]).filter((name) => typeof name === 'string');
  } catch {
    // A row's `disabled` may be an expression of the user's, and that must not stop us.
    return [];
  }
}
