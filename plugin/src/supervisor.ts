// Keeps a child running, so that the rest of the adapter can ask it things and never has to handle a failure.

import { binary } from './binary.ts';
import { Child } from './child.ts';
import type { Answer, Event, Hello, Offer, Who } from './protocol.ts';

/** The wait before each further restart. The first is at once, so that one crash costs nothing. */
const BACK_OFF_MS = [0, 0, 1000, 5000, 30_000, 120_000];
/** A child that lived this long was healthy, and its death starts the back-off afresh. */
const HEALTHY_MS = 60_000;

/** Shows the user a line that the engine has for them. It never throws. */
type Show = (session: Who, line: string) => Promise<void>;

export class Supervisor {
  /** What the user has been told, each line once. */
  readonly problems = new Set<string>();

  readonly #env: NodeJS.ProcessEnv;
  readonly #hello: Omit<Hello, 'restarted'>;
  readonly #show: Show;
  #child: Child | undefined;
  #restarted: string | null = null;
  #deaths = 0;
  #notBefore = 0;

  constructor(env: NodeJS.ProcessEnv, hello: Omit<Hello, 'restarted'>, show: Show) {
    this.#env = env;
    this.#hello = hello;
    this.#show = show;
  }

  /** Starts the first child. Without an offer, the binary cannot run on this machine. */
  async start(): Promise<Offer | undefined> {
    const child = this.#spawn();
    const offer = await child?.offer;
    if (offer) offer.problems.forEach((problem) => this.tell(problem));
    else if (child) this.tell(`cannot run, so DSH goes on without it: ${await child.ended}`);
    return offer;
  }

  /** The answer for an event, or nothing if no child could decide in time. */
  async ask(session: Who, event: Event, deadlineMs: number): Promise<Answer | undefined> {
    const child = this.#child?.alive ? this.#child : this.#restart();
    const answer = await child?.request(session, event, deadlineMs);
    answer?.problems?.forEach((problem) => this.tell(problem));
    for (const line of answer?.show ?? []) await this.#show(session, line);
    if (!answer && child?.alive) this.tell(`a ${event.kind} event got no answer and was passed over`);
    return answer;
  }

  /** As `ask`, with a second try if the first met a dying child. Only for events that are safe to repeat. */
  async insist(session: Who, event: Event, deadlineMs: number): Promise<Answer | undefined> {
    const answer = await this.ask(session, event, deadlineMs);
    if (answer || this.#child?.alive) return answer;
    return this.ask(session, event, deadlineMs);
  }

  tell(problem: string): void {
    if (!this.problems.has(problem)) this.report(problem);
    this.problems.add(problem);
  }

  /** As `tell`, for what is news each time that it happens. */
  report(problem: string): void {
    process.stderr.write(`steersman: ${problem.replaceAll('\n', ' ')}\n`);
  }

  async stop(): Promise<void> {
    this.#notBefore = Infinity;
    await this.#child?.stop();
  }

  #restart(): Child | undefined {
    if (Date.now() < this.#notBefore) return undefined;
    this.tell(this.#restarted ?? 'the engine stopped and was restarted');
    return this.#spawn();
  }

  #spawn(): Child | undefined {
    const born = Date.now();
    const died = (why: string): void => {
      this.#deaths = Date.now() - born > HEALTHY_MS ? 0 : Math.min(this.#deaths + 1, BACK_OFF_MS.length - 1);
      this.#notBefore = Math.max(this.#notBefore, Date.now() + (BACK_OFF_MS[this.#deaths] ?? 0));
      this.#restarted ??= `the engine stopped (${why}) and was restarted`;
    };
    try {
      const hello = { ...this.#hello, restarted: this.#restarted };
      this.#child = new Child(binary, this.#env, hello, died);
      return this.#child;
    } catch (error) {
      died(String(error));
      this.tell(`cannot run, so DSH goes on without it: ${String(error)}`);
      return undefined;
    }
  }
}
