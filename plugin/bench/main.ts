// `cargo xtask bench`. Each figure is held to a multiple of a baseline from the same run. Times are medians.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { idleNode, plainQuery, scan } from './baselines.ts';
import { ask, fill, views } from './dashboard.ts';
import { call, lessonTexts, prompts, sessionLog, words, writeLessons, writeRules } from './data.ts';
import {
  Bare,
  BINARY,
  childMegabytes,
  CLAUDE_FOLDER,
  cwd as workspace,
  Host,
  hook as send,
  median,
  milliseconds,
  newHome,
  peakMegabytes,
  percentile,
  steersman,
  timed,
} from './harness.ts';
import { committedFiles, git, processorTimes } from './snapshots.ts';
import { type Measure, megabytes, ms, show, showHeading } from './table.ts';
import { TARGETS } from './targets.ts';

const MODEL = 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2';
const ENGLISH_PROMPT =
  'The nightly deployment to staging keeps failing after the database migration, so please find out why the ' +
  'connection pool runs dry, fix the cause, and tell me what changed';

function indexedHome(texts = lessonTexts(10_000)): string {
  const home = newHome();
  writeLessons(home, texts);
  steersman(home, 'index');
  return home;
}

async function calls(): Promise<void> {
  const home = indexedHome();
  const host = await Host.start(home);
  const [inCall, inStep]: [number[], number[]] = [[], []];
  for (let session = 0; session < 20; session++) {
    const agent = host.agent(`session-${session}`);
    await host.step(agent, words(30));
    for (const next of Array.from({ length: 100 }, call)) {
      inCall.push(await milliseconds(() => host.call(agent, next)));
      inStep.push(await milliseconds(() => host.step(agent)));
    }
  }
  const held = megabytes('memory with 10,000 lessons, after 2,000 calls', childMegabytes());
  await host.stop();
  const bare = new Bare(home);
  const nothing = { kind: 'answered', callId: '', approval: 'granted' } as const;
  const roundTrip = ms('a bare round trip to the child', median(await timed(inCall, () => bare.ask(nothing))));
  await bare.child.stop();
  show(ms('added to a tool call in DSH', median(inCall)), roundTrip, TARGETS.call);
  show(ms('its 99th percentile', percentile(inCall, 0.99)), roundTrip, TARGETS.slowCall);
  show(ms('added to the next model request', median(inStep)), roundTrip);
  show(held, idleNode(), TARGETS.memory);
}

async function hook(): Promise<void> {
  const texts = lessonTexts(1000);
  const home = indexedHome(texts);
  let [made, turns] = [0, 0];
  const shell = (args: object): object => ({ tool_name: 'Bash', tool_input: args, tool_use_id: `call-${++made}` });
  const prompt = (session: string, text: string): void =>
    send(home, session, 'UserPromptSubmit', { prompt: text, prompt_id: `turn-${++turns}` });
  for (let number = 0; number < 2000; number++) {
    if (number % 50 === 0) prompt('long', words(30));
    const { tool, args, exit_code, output } = call();
    const fields = { ...shell(args), tool_name: tool };
    send(home, 'long', 'PreToolUse', fields);
    if (exit_code) send(home, 'long', 'PostToolUseFailure', { ...fields, error: `Exit code ${exit_code}\n${output}` });
    else send(home, 'long', 'PostToolUse', { ...fields, tool_response: { stdout: output } });
  }

  const times = new Map<string, number[]>();
  const nodeTimes: number[] = [];
  const time = async (what: string, work: () => unknown): Promise<void> => {
    times.set(what, [...(times.get(what) ?? []), await milliseconds(work)]);
  };
  // They take turns, so that a busy moment of the machine falls on all.
  for (let round = 0; round < 40; round++) {
    send(home, `new-${round}`, 'SessionStart');
    await time('a hook process for a first prompt', () => prompt(`new-${round}`, ENGLISH_PROMPT));
    for (const [session, age] of [
      [`new-${round}`, 'with 1,000 lessons'],
      ['long', '2,000 calls later'],
    ] as const) {
      const fields = shell({ command: `grep -rn "${words(1)}" src | head -20` });
      const result = { ...fields, tool_response: { stdout: words(160) } };
      await time(`a hook process before a harmless call, ${age}`, () => send(home, session, 'PreToolUse', fields));
      await time(`a hook process after a harmless call, ${age}`, () => send(home, session, 'PostToolUse', result));
    }
    for (const [what, text] of [
      ['a later prompt', ENGLISH_PROMPT],
      ['a prompt about a stored lesson', prompts(1, texts).join('')],
      ['a prompt that states a preference', `Never edit an old migration. ${ENGLISH_PROMPT}`],
    ] as const) {
      send(home, `new-${round}`, 'Stop', { last_assistant_message: words(20) });
      await time(`a hook process for ${what}`, () => prompt(`new-${round}`, text));
    }
    nodeTimes.push(await milliseconds(() => spawnSync(process.execPath, ['-e', '0'])));
  }
  for (const [what, taken] of times) {
    const target = what.includes('harmless') ? TARGETS.harmlessHook : TARGETS.promptHook;
    show(ms(what, median(taken)), ms('`node -e 0`', median(nodeTimes)), target);
  }
}

async function rules(): Promise<void> {
  const [without, ruled] = [newHome(), newHome()];
  writeRules(ruled, 1000);
  steersman(ruled, 'index');
  const compare = (what: string, taken: Map<string, number[]>): void =>
    show(ms(what, median(taken.get(ruled) ?? [])), ms('with none', median(taken.get(without) ?? [])), TARGETS.rules);
  const times = new Map([without, ruled].map((home) => [home, [] as number[]]));
  // The two take turns, so that a busy moment of the machine falls on both.
  for (let round = 0; round < 4; round++) {
    const made = Array.from({ length: 300 }, call);
    for (const [home, taken] of times) {
      const host = await Host.start(home);
      const agent = host.agent(`session-${round}`);
      await host.step(agent, words(30));
      for (const next of made) {
        taken.push(await milliseconds(() => host.call(agent, next)));
        await host.step(agent);
      }
      await host.stop();
    }
  }
  compare('added to a tool call in DSH, with 1,000 rules', times);

  const hooked = new Map([without, ruled].map((home) => [home, [] as number[]]));
  for (let round = 0; round < 100; round++) {
    const { tool, args } = call();
    const fields = { tool_name: tool, tool_input: args, tool_use_id: `call-${round}` };
    for (const [home, taken] of hooked) {
      taken.push(await milliseconds(() => send(home, 'hooked', 'PreToolUse', fields)));
      send(home, 'hooked', 'PostToolUse', { ...fields, tool_response: { stdout: '' } });
    }
  }
  compare('a hook process before a call, with 1,000 rules', hooked);
}

async function recall(): Promise<void> {
  let smallIndex: Measure | undefined;
  for (const [count, target, plainQueries] of [
    [10_000, TARGETS.recall, 40],
    [100_000, TARGETS.largeRecall, 10],
  ] as const) {
    const [home, texts, lessons] = [newHome(), lessonTexts(count), `${count.toLocaleString('en')} lessons`];
    const [files, queries] = [writeLessons(home, texts), prompts(400, texts)];
    const index = ms(`a cold index of ${lessons}`, await milliseconds(() => steersman(home, 'index')));
    if (smallIndex) show(index, smallIndex, TARGETS.largeIndex);
    else show(index, await scan(files, queries.slice(0, 5)), TARGETS.index);
    smallIndex = index;

    const bare = new Bare(home);
    await bare.prompt(words(30));
    const taken = median(await timed(queries, (query) => bare.prompt(query)));
    await bare.child.stop();
    show(ms(`recall at ${lessons}`, taken), await plainQuery(texts, queries.slice(0, plainQueries)), target);
  }
}

async function start(): Promise<void> {
  const [home, texts] = [newHome(), lessonTexts(10_000)];
  const files = writeLessons(home, texts);
  steersman(home, 'index');
  const journal = join(home, 'cybernetics/state_log.ndjson');
  mkdirSync(join(home, 'cybernetics'));
  writeFileSync(journal, '');
  // All but its last 10 MB is a hole, to spare the disk.
  truncateSync(journal, 1e9);
  appendFileSync(journal, '{"ts":1,"event":"result","sid":"old","tool":"bash","delta":0,"pHat":0.1}\n'.repeat(140_000));
  const [ready, answered]: [number[], number[]] = [[], []];
  for (let run = 0; run < 21; run++) {
    const began = performance.now();
    const bare = new Bare(home);
    await bare.child.offer;
    ready.push(performance.now() - began);
    await bare.prompt(words(30));
    answered.push(performance.now() - began);
    await bare.child.stop();
  }
  const baseline = await scan(files, prompts(5, texts));
  show(ms('the child is ready, with 10,000 lessons and a 1 GB journal', median(ready)), baseline, TARGETS.ready);
  show(ms('it has checked every file and answered a first prompt', median(answered)), baseline);
}

async function replay(): Promise<void> {
  const [home, runs, length] = [newHome(), 400, 50];
  const run = (_: unknown, id: number): string =>
    JSON.stringify({
      id,
      project: `p${id % 20}`,
      prompt: words(100),
      final: words(50),
      calls: Array.from({ length }, call),
    });
  const file = join(home, 'runs.jsonl');
  writeFileSync(file, Array.from({ length: runs }, run).join('\n'));
  const taken = await milliseconds(() => steersman(home, 'replay', '--json', file));
  show(ms('`replay`, for each 1,000 calls', (1000 * taken) / (runs * length)), await plainQuery(), TARGETS.replay);
}

async function audit(): Promise<void> {
  // Five turns make 65 calls, which is the mean of the everyday sessions in docs/measurements.md.
  const [home, folder, sessions] = [newHome(), join(CLAUDE_FOLDER, 'projects/app'), 1000];
  mkdirSync(folder, { recursive: true });
  const logs = Array.from({ length: sessions }, (_, number) => {
    const file = join(folder, `session-${number}.jsonl`);
    writeFileSync(file, sessionLog(`session-${number}`, workspace, 5));
    return file;
  });
  const began = performance.now();
  const peak = peakMegabytes([BINARY, 'audit', '--json'], home);
  const taken = ms('`audit` of 1,000 sessions with 65,000 calls', performance.now() - began);
  const read = JSON.parse(peak.output);
  assert.deepEqual([read.sessions, read.calls], [sessions, 65 * sessions]);
  const parsing = await milliseconds(() => {
    for (const file of logs) for (const line of readFileSync(file, 'utf8').trimEnd().split('\n')) JSON.parse(line);
  });
  show(taken, await plainQuery(), TARGETS.audit);
  show({ ...taken, what: 'the same' }, ms("parsing the logs' JSON in Node", parsing));
  show(megabytes('its peak memory', peak.megabytes), idleNode(), TARGETS.auditMemory);
}

async function memory(): Promise<void> {
  const texts = lessonTexts(10_000);
  const home = indexedHome(texts);
  // This host has no chat, so each receipt would land among the figures.
  writeFileSync(join(home, 'steersman/config.yaml'), 'gates: { receipt: false }');
  const host = await Host.start(home);
  for (const [index, prompt] of prompts(100, texts).entries()) {
    const agent = host.agent(`session-${index}`);
    await host.step(agent, prompt);
    for (let number = 1; number <= 1000; number++) {
      await host.call(agent, call());
      if (number % 5 === 0) await host.step(agent);
    }
    host.endTurn(agent);
  }
  show(megabytes('memory with 10,000 lessons, after 100,000 calls', childMegabytes()), idleNode(), TARGETS.memory);
  await host.stop();
}

async function snapshots(): Promise<void> {
  await processorTimes();
  for (const count of [5000, 50_000]) {
    const [home, cwd] = [newHome(), await committedFiles(count)];
    const [bare, ours, theirs]: [Bare, number[], number[]] = [new Bare(home, cwd), [], []];
    const snapshot = async (callId: string): Promise<void> => {
      const made = { callId, within: null, name: 'bash', arguments: { command: 'make', description: '' } };
      ours.push(await milliseconds(() => bare.ask({ kind: 'call', call: made })));
      await bare.ask({ kind: 'result', call: made, result: { isError: false, code: null, text: '' } });
    };
    for (let run = 0; run < 15; run++) {
      for (const name of ['part0/0.txt', 'part1/1.txt', 'new.txt']) writeFileSync(join(cwd, name), words(100));
      await snapshot(String(run));
      theirs.push(await milliseconds(() => git(cwd, 'status', '--ignored')));
    }
    const what = `a snapshot of ${count.toLocaleString('en')} files in DSH, three changed`;
    show(ms(what, median(ours)), ms('`git status --ignored`', median(theirs)), TARGETS.snapshot);
    const objects = (): number => readdirSync(join(home, 'steersman/snapshots/objects')).length;
    const before = objects();
    await snapshot('unchanged');
    assert.equal(objects(), before, 'a snapshot of an unchanged tree has stored something');
    await bare.child.stop();
  }
}

async function dashboard(): Promise<void> {
  const [home, cwd] = [indexedHome(), newHome()];
  await fill(home, cwd, 5000);
  const bare = new Bare(home, cwd);
  let slowest = ms('', 0);
  for (const [view, needs] of Object.entries(await views(bare))) {
    const times: number[] = [];
    for (let run = 0; run < 5; run++)
      times.push(await milliseconds(() => Promise.all(needs.map((details) => ask(bare, details)))));
    const what = `the dashboard's slowest view (${view}), with 10,000 lessons and 5,000 sessions`;
    if (median(times) > slowest.value) slowest = ms(what, median(times));
  }
  await bare.child.stop();
  show(slowest, await plainQuery(), TARGETS.dashboard);
}

async function meaning(): Promise<void> {
  // Equal texts share the work of embedding, and cost a search as much as different ones.
  const [home, distinct] = [newHome(), lessonTexts(500)];
  writeLessons(home, Array.from({ length: 20 }, () => distinct).flat());
  writeFileSync(join(home, 'steersman/config.yaml'), `embeddings: { model: ${MODEL} }`);
  steersman(home, 'index');
  const bare = new Bare(home);
  await pause(10_000);
  const queries = Array.from({ length: 100 }, (_, number) => `${ENGLISH_PROMPT} ${number}`);
  const taken = median(await timed(queries, (query) => bare.prompt(query)));
  const held = megabytes('memory with that model', childMegabytes());
  await bare.child.stop();
  show(ms('recall by meaning at 10,000 lessons', taken), await plainQuery(), TARGETS.recallByMeaning);
  show(held, idleNode());
}

const usual = [calls, hook, rules, snapshots, recall, start, replay, audit, dashboard];
const chosen = process.argv.slice(2);
console.log(`${cpus().length} × ${cpus()[0]?.model}\n`);
showHeading();
for (const part of [...usual, memory, meaning])
  if (chosen.length > 0 ? chosen.includes(part.name) : usual.includes(part)) await part();
console.log(`\nThe run took ${Math.round(performance.now() / 1000)} s.`);
