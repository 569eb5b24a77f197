// The parts of DSH that the adapter touches, from 0.1.0 to 0.2. They are declared here rather than imported, because
// a second copy of a DSH package in a profile breaks the host's own tools.

import type { IncomingMessage, RequestListener } from 'node:http';

export interface Block {
  type: string;
  text?: string;
}

export interface Message {
  id: string;
  role: string;
  content: Block[];
  source?: { kind: string; plugin?: string; name?: string; form?: string; summary?: string };
}

export interface Session {
  header: { version: number; id: string; cwd?: string; parentSession?: string; origin?: string };
  deriveMessages(): Message[];
  append(type: 'sandbox/mode', data: { mode: string }): unknown;
}

export interface Agent {
  session: Session;
  /** Gives the model a message and a step in which to read it, starting a turn if none is open. */
  steer(message: Message): void;
  cancel(cause: { kind: 'hook'; reason: string }): void;
}

export interface Stopping {
  agent: Agent;
  signal: AbortSignal;
}

export interface ShellResult {
  exitCode: number | null;
  timedOut: boolean;
  stdout: { text: string };
  stderr: { text: string };
  sandbox?: { denied: boolean };
}

export type Shell = { resolve(request: object): object } & (
  { run(spec: object): Promise<ShellResult> } | { execute(spec: object): Promise<{ result(): Promise<ShellResult> }> }
);

export interface Step {
  agent: Agent;
}

export type StepDecision = { kind: 'enter'; messages: Message[] } | { kind: 'reject' };

export interface Execution {
  name: string;
  arguments: unknown;
  callId: string;
  rootCallId: string;
  /** Set for a call made from inside `run_code`. */
  parent?: unknown;
  agent?: Agent;
  signal: AbortSignal;
}

export type CallDecision = { kind: 'allow' } | { kind: 'deny' | 'ask'; reason?: string };

export interface Result {
  isError: boolean;
  content: Block[];
  error?: { info?: { code?: string } };
}

export interface ToolDefinition {
  name: string;
  description: string;
  parameters: object;
  output: { schema: object; render(args: unknown, value: string): Block[] };
  execute(args: unknown, execution: Execution): Promise<string>;
}

export interface CommandDefinition {
  name: string;
  description: string;
  input?: { hint: string };
  handler(invocation: {
    agent: Agent;
    rawInput: string;
    signal: AbortSignal;
  }): Promise<{ kind: 'success' | 'error'; text: string }>;
}

export interface Services {
  tools: { register(tool: ToolDefinition): unknown; schemas(agent: Agent): { name: string }[] };
  approval: {
    effectivePolicy?(session: Session): string;
    request(request: {
      agent: Agent;
      toolName: string;
      callId: string;
      reason: string;
      signal: AbortSignal;
    }): Promise<string>;
  };
  sandboxPolicy: { resolve(request: { session: Session }): { mode: string } };
  agents: { get(sessionId: string): Agent | undefined };
  commands: {
    register(command: CommandDefinition): unknown;
    /** Gives nothing if there is no such command. */
    execute(agent: Agent, line: string, attachments: [], signal: AbortSignal): Promise<object | undefined>;
  };
  systemPrompt: { section(section: { name: string; order: number; text: string }): unknown };
  shell: Shell;
  webServer: { register(route: { kind: 'prefix'; path: string; handler: RequestListener }): () => void };
  /** From 0.1.2 on, DSH has a login, and a check that gives the status with which to refuse a request. */
  connection: { requestRejection?(request: IncomingMessage): number | undefined };
  loader: { entries(): Iterable<{ disabled: boolean; options: { id?: string; name?: string } }> };
  skills: { list(request: { cwd: string; scope: Agent }): Promise<{ name: string }[]> };
  dshHomePath: (...parts: string[]) => string;
  workingDirectory: { get(session: Session): string | undefined };
  headlessStartup: object;
}

export interface Events {
  'tools/pre-execute'(execution: Execution, next: () => Promise<CallDecision>): Promise<CallDecision>;
  'tools/result'(execution: Execution, result: Result): void;
  'session/event'(session: Session, event: { type: string }): void;
  'session/flush'(session: Session): Promise<unknown> | undefined;
  'agent/turn-stopping'(stopping: Stopping): Promise<void>;
  'agent/pre-step'(step: Step, next: () => Promise<StepDecision>): Promise<StepDecision>;
}

export interface Context extends Pick<Services, 'tools'> {
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined;
  inject<Name extends keyof Services>(names: [Name], use: (ctx: Context & Pick<Services, Name>) => void): unknown;
  on<Name extends keyof Events>(name: Name, listener: Events[Name], options?: { prepend: boolean }): unknown;
  effect(start: () => () => unknown): unknown;
}
