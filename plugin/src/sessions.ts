// What must outlive a crash of the child. The rest of a session's state is the child's.

import type { Context, Session } from './dsh.ts';
import type { Action, SessionRef } from './protocol.ts';

export class Sessions {
  readonly #ctx: Context;
  readonly #off = new Set<string>();
  /** The root of each subagent, so that a subagent's own subagents find it too. */
  readonly #roots = new Map<string, string>();
  readonly #deferred = new WeakMap<Session, Promise<Action[] | undefined>[]>();

  constructor(ctx: Context) {
    this.#ctx = ctx;
  }

  describe(session: Session): SessionRef {
    const { id, cwd, origin, parentSession } = session.header;
    const root = origin === 'subagent' && parentSession ? (this.#roots.get(parentSession) ?? parentSession) : null;
    if (root) this.#roots.set(id, root);
    return {
      id,
      cwd: this.#ctx.get('workingDirectory')?.get(session) ?? cwd ?? process.cwd(),
      root,
      off: this.#off.has(root ?? id),
    };
  }

  /** Keeps an answer, which must not reject, for the session's next model request. */
  defer(session: Session, answer: Promise<Action[] | undefined>): void {
    this.#deferred.set(session, [...(this.#deferred.get(session) ?? []), answer]);
  }

  async takeDeferred(session: Session): Promise<Action[]> {
    const answers = this.#deferred.get(session) ?? [];
    this.#deferred.delete(session);
    return (await Promise.all(answers)).flatMap((actions) => actions ?? []);
  }

  switch(session: Session, off: boolean): void {
    const { id, root } = this.describe(session);
    if (off) this.#off.add(root ?? id);
    else this.#off.delete(root ?? id);
  }
}
