// Generated from crates/hosts/src/dsh/wire.rs by `cargo test`.

export type Hello = {
/**
 * The settings that the host gave the plugin.
 */
row: unknown,
/**
 * The ids and packages of the plugins that the host loads.
 */
plugins: Array<string>,
/**
 * Why the previous child ended, if there was one.
 */
restarted: string | null, };

export type Offer = { tools: Array<Tool>, commands: Array<SlashCommand>, sections: Array<Section>,
/**
 * The host's tools whose calls need approval if the guard fails to judge them.
 */
guarded: Array<string>,
/**
 * The gates are on, so a turn that they fail to judge is unverified.
 */
holds: boolean,
/**
 * Lines for the user.
 */
problems: Array<string>, };

export type Tool = { name: string, description: string, parameters: object, };

export type SlashCommand = { name: string, description: string, hint: string, };

export type Section = { name: string, order: number, text: string, };

export type Request = { id: number, session: Who, event: Event, };

export type Response = { id: number,
/**
 * Null if the request could not be handled.
 */
answer: Answer | null, };

export type Who = {
/**
 * The session's id.
 */
id: string,
/**
 * The folder that it is in now.
 */
cwd: string,
/**
 * For a subagent, the session that started it.
 */
parent: string | null, };

export type Event = { "kind": "step",
/**
 * The messages that are new in it.
 */
entering: Array<Entering>,
/**
 * Our messages that the model can still see.
 */
context: Array<string>,
/**
 * It is the first since DSH created or resumed the session.
 */
opening: boolean, } | { "kind": "call", call: Execution, } | { "kind": "answered", callId: string, approval: Approval, } | { "kind": "result", call: Execution, result: ToolResult, } | { "kind": "stopping", message: string,
/**
 * The event is sent again with this, after `checks`.
 */
checked: Array<Checked> | null, } | { "kind": "turn-end" } | { "kind": "tool", name: string, arguments: unknown,
/**
 * The names of the agent's tools.
 */
tools: Array<string>,
/**
 * The names of the agent's skills.
 */
skills: Array<string>,
/**
 * The session's sandbox mode.
 */
sandbox: string | null,
/**
 * The event is sent again with this, after `approve`.
 */
approval: Approval | null, } | { "kind": "command", name: string, input: string, } | { "kind": "page", request: PageRequest, };

export type Entering = { source: unknown, text: string, };

export type Execution = { callId: string,
/**
 * In code mode, the id of the call that it is made from.
 */
within: string | null, name: string, arguments: unknown, };

export type ToolResult = { isError: boolean,
/**
 * DSH's code for the error.
 */
code: string | null,
/**
 * What the model is shown.
 */
text: string, };

export type Checked = { "kind": "ran", exitCode: number | null, timedOut: boolean, denied: boolean, output: string, } | { "kind": "threw", error: string, };

export type Approval = "granted" | "rejected" | "unavailable";

export type Answer = {
/**
 * Add these to the model's request.
 */
say?: Array<Notice>,
/**
 * Give the model this, and a step in which to act on it.
 */
steer?: Notice,
/**
 * Ask the user this, and send back what they say.
 */
approve?: string,
/**
 * Deny the call, with this for the model.
 */
deny?: string,
/**
 * Run these in the session's sandbox, and send back what comes of them.
 */
checks?: Array<Check>,
/**
 * Let the turn end, and tell the user this.
 */
unverified?: string,
/**
 * The result of a tool or a slash command.
 */
reply?: Reply,
/**
 * Change the session's sandbox to this mode.
 */
sandbox?: string,
/**
 * Show the user these lines, and not the model.
 */
show?: Array<string>,
/**
 * Tell the user of these.
 */
problems?: Array<string>,
/**
 * Send the browser this.
 */
page?: PageResponse, };

export type Notice = { text: string, summary: string, };

export type Check = { command: string, workdir: string, timeoutMs: number, };

export type Reply = { ok: boolean, text: string, };

export type PageRequest = { method: string,
/**
 * The path below the dashboard's own.
 */
path: string,
/**
 * With their names in lower case.
 */
headers: { [key in string]: string }, body: string,
/**
 * It comes from this machine.
 */
local: boolean,
/**
 * The host has checked the user's login, the Host and the Origin itself.
 */
vouched: boolean, };

export type PageResponse = { status: number, headers: Array<[string, string]>, body: string, };
