// One run of `steersman serve`: JSON lines in and out, with a deadline on every answer.

import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Answer, Event, Hello, Offer, Response, Who } from './protocol.ts';

const START_MS = 10_000;
/** DSH allows its plugins five seconds to shut down. */
const STOP_MS = 2000;
/** A child that misses this many deadlines with no word between is hung rather than busy. */
const MISSES_UNTIL_HUNG = 2;
const MAX_TEXT = 1 << 20;
/** glibc gives each thread a heap of its own, which costs the child a third more memory and gains it no speed. */
const ONE_HEAP = { MALLOC_ARENA_MAX: '1' };

export class Child {
  /** What the child offers, or nothing if it ended before it could say. */
  readonly offer: Promise<Offer | undefined>;
  /** Why it ended. */
  readonly ended: Promise<string>;
  alive = true;

  readonly #process: ChildProcessWithoutNullStreams;
  readonly #waiting = new Map<number, (answer: Answer | undefined) => void>();
  #nextId = 1;
  #misses = 0;
  #lastWords = '';

  constructor(binary: string, env: NodeJS.ProcessEnv, hello: Hello, died: (why: string) => void) {
    const child = spawn(binary, ['serve'], { env: { ...ONE_HEAP, ...env }, windowsHide: true });
    this.#process = child;
    this.ended = new Promise<string>((resolve) => {
      child.on('error', (error) => resolve(error.message));
      child.on('close', (code, signal) => resolve(signal ?? (this.#lastWords || `exit code ${code}`)));
    }).then((why) => {
      this.alive = false;
      died(why);
      this.#waiting.forEach((answer) => answer(undefined));
      return why;
    });
    // A write to a dead child fails, and `close` says why. Unheard, the error would take DSH down.
    child.stdin?.on('error', () => {});
    child.stderr?.on('data', (chunk: Buffer) => (this.#lastWords = chunk.toString().trim().slice(-300)));

    const slowStart = setTimeout(() => child.kill('SIGKILL'), START_MS);
    this.offer = new Promise<Offer | undefined>((resolve) => {
      void this.ended.then(() => resolve(undefined));
      createInterface({ input: child.stdout }).on('line', (line) => this.#receive(line, resolve));
    }).finally(() => clearTimeout(slowStart));
    this.#send(hello);
  }

  /** The child's answer, or nothing if it fails, dies or misses the deadline. */
  request(session: Who, event: Event, deadlineMs: number): Promise<Answer | undefined> {
    if (!this.alive) return Promise.resolve(undefined);
    const id = this.#nextId++;
    return new Promise((resolve) => {
      const answer = (given: Answer | undefined): void => {
        clearTimeout(deadline);
        this.#waiting.delete(id);
        resolve(given);
      };
      const deadline = setTimeout(() => {
        if (++this.#misses >= MISSES_UNTIL_HUNG) this.#process.kill('SIGKILL');
        answer(undefined);
      }, deadlineMs);
      this.#waiting.set(id, answer);
      this.#send({ id, session, event });
    });
  }

  /** Lets the child finish what it was sent, within reason. */
  async stop(): Promise<void> {
    const slowStop = setTimeout(() => this.#process.kill('SIGKILL'), STOP_MS);
    this.#process.stdin.end();
    await this.ended;
    clearTimeout(slowStop);
  }

  #send(message: object): void {
    this.#process.stdin.write(`${JSON.stringify(message, fitForTheWire)}\n`);
  }

  #receive(line: string, offered: (offer: Offer) => void): void {
    this.#misses = 0;
    try {
      const message: Response | Offer = JSON.parse(line);
      if ('id' in message) this.#waiting.get(message.id)?.(message.answer ?? undefined);
      else offered(message);
    } catch {
      // The stream can no longer be trusted, and a new child can.
      this.#process.kill('SIGKILL');
    }
  }
}

/** Keeps both ends of a huge text, and mends the half of a surrogate pair that Rust's strings cannot hold. */
function fitForTheWire(_key: string, value: unknown): unknown {
  if (typeof value !== 'string') return value;
  const text = value.length > MAX_TEXT ? `${value.slice(0, MAX_TEXT / 2)}\n…\n${value.slice(-MAX_TEXT / 2)}` : value;
  return text.toWellFormed();
}
