// DSH's results, in the engine's host-neutral terms. They are read from the markers that end a result's text, which
// every preset has and which the log keeps, so that a replay (`crates/transcripts/src/dsh.rs`) sees the same.

import type { Execution, Message, Result } from './dsh.ts';
import { textOf } from './messages.ts';
import type { Ending, Report } from './protocol.ts';

const PROCESS_TOOLS = new Set(['bash', 'pwsh', 'job_output']);
const MARKERS =
  /(?:\n?\[(?:exit code|timed out|killed by signal|sandbox|status|still running)[^\n]*\])+(?:\nThe command keeps running.*)?\s*$/;
/** Markers are looked for only this near the end, which bounds the search whatever the output holds. */
const MARKER_REACH = 1000;
const JOB = /(?:^started background job|^background job|moved to background job) ([\w-]+)/;

export function report(execution: Execution, result: Result): Report {
  const text = textOf(result);
  if (result.isError)
    return { ending: { kind: 'error', code: result.error?.info?.code ?? null }, output: text, job: null };
  if (!PROCESS_TOOLS.has(execution.name)) return { ending: { kind: 'exited', status: 0 }, output: text, job: null };

  const args: { run_in_background?: unknown; job_id?: unknown } = Object(execution.arguments);
  const markers = MARKERS.exec(text.slice(-MARKER_REACH))?.[0] ?? '';
  const started = JOB.exec(args.run_in_background === true ? text : markers)?.[1];
  return {
    ending: started ? { kind: 'running' } : ending(markers),
    output: text.slice(0, text.length - markers.length),
    job: typeof args.job_id === 'string' ? args.job_id : (started ?? null),
  };
}

/** The end of a background job, if this message is DSH's word of one. */
export function jobEnd(message: Message): Report | undefined {
  if (message.source?.kind !== 'tool-jobs' && message.source?.plugin !== 'tool-jobs') return undefined;
  const text = textOf(message);
  return { ending: ending(text.split('[status').at(-1) ?? ''), output: '', job: JOB.exec(text)?.[1] ?? null };
}

function ending(markers: string): Ending {
  if (/access denied|: killed|: stopping/.test(markers)) return { kind: 'stopped' };
  if (markers.includes('[timed out')) return { kind: 'timed-out' };
  if (markers.includes(': running')) return { kind: 'running' };
  if (/\[killed by signal|: failed/.test(markers)) return { kind: 'exited', status: -1 };
  // Windows reports statuses as unsigned, and `| 0` brings them into the engine's range.
  return { kind: 'exited', status: Number(/exit code: (-?\d+)/.exec(markers)?.[1] ?? 0) | 0 };
}
