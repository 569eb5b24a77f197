// Generated from crates/engine/src/protocol.rs by `cargo test`.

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
 * The guard is on, so a shell call that it fails to judge needs approval.
 */
guards: boolean,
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

export type Request = { id: number, session: SessionRef, event: Event, };

export type Response = { id: number,
/**
 * Null if the request could not be handled.
 */
actions: Array<Action> | null, };

export type SessionRef = { id: string, cwd: string,
/**
 * For a subagent, the session that the user talks to.
 */
root: string | null,
/**
 * The user has switched recall, learning and notices off.
 */
off: boolean, };

export type Event = { "kind": "step",
/**
 * The user's new message, if the request carries one.
 */
prompt: string | null,
/**
 * Our messages that the model can still see.
 */
context: Array<string>, } | { "kind": "call", call: Invocation, } | { "kind": "answered", callId: string, approval: Approval, } | { "kind": "result", call: Invocation, report: Report, } | { "kind": "job-ended", report: Report, } | { "kind": "skill-loaded", name: string, folder: string, } | { "kind": "stopping",
/**
 * The answer.
 */
message: string,
/**
 * How often this turn has been held.
 */
holds: number,
/**
 * The event is sent again with this, after `check` actions.
 */
checked: Array<Report> | null, } | { "kind": "turn-end" } | { "kind": "tool", name: string, arguments: unknown,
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
 * The event is sent again with this, after an `approve` action.
 */
approval: Approval | null, } | { "kind": "page", request: PageRequest, } | { "kind": "command", name: string, input: string, };

export type Approval = "granted" | "rejected" | "unavailable";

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

export type Action = { "kind": "say", text: string, summary: string, } | { "kind": "reply", ok: boolean, text: string, } | { "kind": "approve", reason: string, } | { "kind": "proceed" } | { "kind": "refuse", text: string, } | { "kind": "check", command: string, folder: string, timeoutMs: number, } | { "kind": "hold", text: string, summary: string, } | { "kind": "unverified", text: string, } | { "kind": "page", response: PageResponse, } | { "kind": "sandbox", mode: string, } | { "kind": "switch", off: boolean, } | { "kind": "tell", text: string, };

export type Invocation = {
/**
 * Pairs the call with its result.
 */
id: string,
/**
 * The tool's name.
 */
tool: string,
/**
 * Its arguments.
 */
arguments: unknown, };

export type Report = {
/**
 * How the call ended.
 */
ending: Ending,
/**
 * What the model is shown, without the host's own markers.
 */
output: string,
/**
 * The background job that this starts or reports on.
 */
job: string | null, };

export type Ending = { "kind": "exited", status: number, } | { "kind": "error", code: string | null, } | { "kind": "timed-out" } | { "kind": "stopped" } | { "kind": "running" };
