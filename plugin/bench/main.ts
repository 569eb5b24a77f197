// `cargo xtask bench`. Each figure stands beside its target, and beside a baseline from the same run.

import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout as pause } from 'node:timers/promises';
import { ask, fill, views } from './dashboard.ts';
import { call, lessonTexts, prompts, words, writeLessons, writeRules } from './data.ts';
import {
  Bare,
  childMegabytes,
  Host,
  hook as send,
  median,
  milliseconds,
  newHome,
  show,
  spread,
  steersman,
  timed,
} from './harness.ts';
import { committedFiles, git, processorTimes } from './snapshots.ts';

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
  for (let session = 0; session < 50; session++) {
    const agent = host.agent(`session-${session}`);
    await host.step(agent, words(30));
    for (const next of Array.from({ length: 100 }, call)) {
      inCall.push(await milliseconds(() => host.call(agent, next)));
      inStep.push(await milliseconds(() => host.step(agent)));
    }
  }
  await host.stop();
  show('added to a tool call', spread(inCall), '0.3 ms, 2 ms');
  show('  and to the next model request', spread(inStep));
  const bare = new Bare(home);
  const nothing = { kind: 'answered', callId: '', approval: 'granted' } as const;
  show('  a bare round trip to the child', await timed(inCall, () => bare.ask(nothing)));
  await bare.child.stop();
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
  const time = async (what: string, work: () => unknown): Promise<void> => {
    times.set(what, [...(times.get(what) ?? []), await milliseconds(work)]);
  };
  // They take turns, so that a busy moment of the machine falls on all.
  for (let round = 0; round < 100; round++) {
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
    await time('node -e 0', () => spawnSync(process.execPath, ['-e', '0']));
  }
  const node = median(times.get('node -e 0') ?? []);
  const targets = { harmless: '0.35', prompt: '0.5' };
  for (const [what, taken] of times) {
    const figure = `median ${median(taken).toFixed(2)} ms, ${(median(taken) / node).toFixed(2)} of Node`;
    show(what, figure, Object.entries(targets).find(([word]) => what.includes(word))?.[1]);
  }
}

async function rules(): Promise<void> {
  const [without, ruled] = [newHome(), newHome()];
  writeRules(ruled, 1000);
  steersman(ruled, 'index');
  const times = new Map([without, ruled].map((home) => [home, [] as number[]]));
  // The two take turns, so that a busy moment of the machine falls on both.
  for (let round = 0; round < 10; round++) {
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
  show('added to a tool call, with 1,000 rules', spread(times.get(ruled) ?? []), '1.5 times the next');
  show('  with none', spread(times.get(without) ?? []));

  const hooked = new Map([without, ruled].map((home) => [home, [] as number[]]));
  for (let round = 0; round < 300; round++) {
    const { tool, args } = call();
    const fields = { tool_name: tool, tool_input: args, tool_use_id: `call-${round}` };
    for (const [home, taken] of hooked) {
      taken.push(await milliseconds(() => send(home, 'hooked', 'PreToolUse', fields)));
      send(home, 'hooked', 'PostToolUse', { ...fields, tool_response: { stdout: '' } });
    }
  }
  show('a hook process before a call, with 1,000 rules', spread(hooked.get(ruled) ?? []), '1.5 times the next');
  show('  with none', spread(hooked.get(without) ?? []));
}

async function recall(): Promise<void> {
  let first: number | undefined;
  for (const [count, target] of [
    [10_000, '4 ms'],
    [100_000, '30 ms'],
  ] as const) {
    const [home, texts, lessons] = [newHome(), lessonTexts(count), `${count.toLocaleString('en')} lessons`];
    const [files, queries] = [writeLessons(home, texts), prompts(400, texts)];
    const seconds = (await milliseconds(() => steersman(home, 'index'))) / 1000;
    const growth = first ? `, ${(seconds / first).toFixed(1)} times that` : '';
    show(`a cold index of ${lessons}`, `${seconds.toFixed(2)} s${growth}`, first ? '12 times' : '3 s');
    first = seconds;

    const bare = new Bare(home);
    await bare.prompt(words(30));
    show(`recall at ${lessons}`, await timed(queries, (query) => bare.prompt(query)), target);
    await bare.child.stop();

    const scan = (query: string): number[] => {
      const terms = query.split(' ');
      return files
        .map((file) => readFileSync(file, 'utf8'))
        .map((text) => terms.filter((term) => text.includes(term)).length);
    };
    show('  a scan of every file, in Node', await timed(queries.slice(0, 5), scan));
    const plain = new DatabaseSync(':memory:');
    plain.exec('CREATE VIRTUAL TABLE texts USING fts5(text)');
    plain.prepare('INSERT INTO texts SELECT value FROM json_each(?)').run(JSON.stringify(texts));
    const search = plain.prepare('SELECT rowid FROM texts WHERE texts MATCH ? ORDER BY rank LIMIT 3');
    show(
      '  a plain FTS5 query',
      await timed(queries.slice(0, 20), (query) => search.all(query.replaceAll(' ', ' OR '))),
    );
    plain.close();
  }
}

async function start(): Promise<void> {
  const home = indexedHome();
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
  show('child ready, with 10,000 lessons and a 1 GB journal', spread(ready), '50 ms');
  show('  every file checked, and a first prompt answered', spread(answered));
}

async function replay(): Promise<void> {
  const [home, runs, length] = [newHome(), 1000, 50];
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
  const seconds = (await milliseconds(() => steersman(home, 'replay', '--json', file))) / 1000;
  show('replay', `${Math.round((runs * length) / seconds).toLocaleString('en')} calls a second`, '10,000');
}

async function memory(): Promise<void> {
  const texts = lessonTexts(10_000);
  const home = indexedHome(texts);
  // This host has no chat, so each receipt would land among the figures.
  writeFileSync(join(home, 'steersman/config.yaml'), 'gates: { receipt: false }');
  const host = await Host.start(home);
  for (const [index, prompt] of prompts(1000, texts).entries()) {
    const agent = host.agent(`session-${index}`);
    await host.step(agent, prompt);
    for (let number = 1; number <= 1000; number++) {
      await host.call(agent, call());
      if (number % 5 === 0) await host.step(agent);
    }
    host.endTurn(agent);
    if ([1, 100, 250, 500, 750, 1000].includes(index + 1))
      show(
        `memory with 10,000 lessons, after ${index + 1} × 1,000 calls`,
        `${childMegabytes().toFixed(1)} MB`,
        '40 MB, flat',
      );
  }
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
    for (let run = 0; run < 31; run++) {
      for (const name of ['part0/0.txt', 'part1/1.txt', 'new.txt']) writeFileSync(join(cwd, name), words(100));
      await snapshot(String(run));
      theirs.push(await milliseconds(() => git(cwd, 'status', '--ignored')));
    }
    show(`a snapshot of ${count.toLocaleString('en')} files, three changed`, spread(ours), '1.5 times the next');
    show('  git status --ignored', spread(theirs));
    const objects = (): number => readdirSync(join(home, 'steersman/snapshots/objects')).length;
    const before = objects();
    await snapshot('unchanged');
    show('  stored for an unchanged tree', `${objects() - before} files`, '0');
    await bare.child.stop();
  }
}

async function dashboard(): Promise<void> {
  const [home, cwd] = [indexedHome(), newHome()];
  await fill(home, cwd, 5000);
  const bare = new Bare(home, cwd);
  show('the dashboard, with 10,000 lessons and 5,000 sessions', '');
  for (const [view, needs] of Object.entries(await views(bare))) {
    const times: number[] = [];
    for (let run = 0; run < 5; run++)
      times.push(await milliseconds(() => Promise.all(needs.map((details) => ask(bare, details)))));
    show(`  ${view}`, `${spread(times)}, most ${Math.max(...times).toFixed(0)} ms`, '1 s');
  }
  await bare.child.stop();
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
  show('recall by meaning at 10,000 lessons', await timed(queries, (query) => bare.prompt(query)), '60 ms');
  show('  memory', `${childMegabytes().toFixed(0)} MB`);
  await bare.child.stop();
}

console.log(`${cpus().length} × ${cpus()[0]?.model}`);
const chosen = process.argv.slice(2);
for (const part of [calls, hook, rules, snapshots, recall, start, replay, memory, dashboard, meaning])
  if (chosen.length > 0 ? chosen.includes(part.name) : part !== meaning) await part();
