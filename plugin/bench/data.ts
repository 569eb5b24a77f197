// Seeded data, with words as unevenly common as those of a language.

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const VOCABULARY = 50_000;
const SYLLABLES = [...'bdfgklmnprtvz'].flatMap((consonant) => [...'aiou'].map((vowel) => consonant + vowel));

let state = 1;

/** From 0 up to 1. */
function random(): number {
  state = (state * 48_271) % 2_147_483_647;
  return state / 2_147_483_647;
}

function pick<Item>(items: readonly Item[]): Item {
  return items[Math.floor(random() * items.length)]!;
}

/** Follows Zipf's law: the word of rank n comes up in proportion to 1 / n. */
function word(): string {
  let text = '';
  for (let rank = Math.floor(VOCABULARY ** random()); rank > 0; rank = Math.floor(rank / SYLLABLES.length))
    text += SYLLABLES[rank % SYLLABLES.length];
  return `${text}x`;
}

export function words(count: number): string {
  return Array.from({ length: count }, word).join(' ');
}

/** Lessons of 50 to 150 words. */
export function lessonTexts(count: number): string[] {
  return Array.from({ length: count }, () => `# ${words(6)}\n\n${words(44 + Math.floor(random() * 100))}\n`);
}

/** Puts lessons into a home, and returns their files. */
export function writeLessons(home: string, texts: string[]): string[] {
  const folder = join(home, 'steersman/lessons/experiences');
  mkdirSync(folder, { recursive: true });
  return texts.map((text, number) => {
    const file = join(folder, `mem_lesson-${number}.md`);
    writeFileSync(file, text);
    return file;
  });
}

/** Puts rules into a home: as many for commands as for paths, and many for the programs that `call` runs. */
export function writeRules(home: string, count: number): void {
  const kinds = (name: string): string[] => {
    const command = `command: ${pick(['python', 'git', 'npm', 'sed', word()])} ${name}`;
    const files = `"${pick([`src/${name}/**`, `*.${name}`])}"`;
    return [
      `${command}\naction: ${pick(['block', 'ask', 'remind'])}`,
      `path: ${files}\naction: ${pick(['block', 'ask', 'remind'])}`,
      `read: ${files}\naction: block`,
      `${command}\nrequire: make ${name}\naction: block`,
      `command: git push\nbranch: ${name}\naction: block`,
      `${command}\nmatches: '${name}\\d+'\naction: ask`,
      `command: git commit\nmessage: '^${name}: '\naction: remind`,
      `path: ${files}\n${pick([`adds: '${name}\\('`, 'new: true'])}\naction: block`,
      `path: ${files}\nwith: docs/${name}.md\naction: block`,
      `finish: true\nrequire: make ${name}\naction: block`,
    ];
  };
  const rule = (_: unknown, number: number): string =>
    `---\n${kinds(word() + number)[number % 10]}\n---\n${words(20)}\n`;
  writeLessons(home, Array.from({ length: count }, rule));
}

/** Prompts of 30 words. Every second one is about one of `texts`. */
export function prompts(count: number, texts: string[]): string[] {
  const about = (): string => `${pick(texts).split(/\s+/).slice(1, 21).join(' ')} ${words(10)}`;
  return Array.from({ length: count }, (_, number) => (number % 2 === 0 ? about() : words(30)));
}

export interface Call {
  tool: string;
  args: object;
  ok: boolean;
  exit_code?: number;
  output: string;
}

/** A call of a coding agent that needs no look-up in git. One in ten fails. */
export function call(): Call {
  const [name, output] = [word(), Array.from({ length: 20 }, () => words(8)).join('\n')];
  const bash = (command: string): Call => ({ tool: 'bash', args: { command }, ok: true, exit_code: 0, output });
  if (random() < 0.1) {
    const error = `${output}\nAssertionError: ${words(4)}\n1 failed, 20 passed`;
    return { ...bash(`python -m pytest tests/test_${name}.py -x`), ok: false, exit_code: 1, output: error };
  }
  return pick([
    bash(`grep -rn "${name}" src | head -20`),
    bash(`cd src && sed -n '10,60p' ${name}.py`),
    bash(`python -m pytest tests/test_${name}.py -q 2>&1 | tail -5`),
    { tool: 'read', args: { file_path: `src/${name}.py` }, ok: true, output },
    { tool: 'edit', args: { file_path: 'main.py', old_string: words(9), new_string: words(9) }, ok: true, output: '' },
  ]);
}

/** The log of a session of Claude Code in `cwd`: turns of 13 calls, of which the last commits. */
export function sessionLog(id: string, cwd: string, turns: number): string {
  const rows: string[] = [];
  const add = (type: string, content: unknown): void => {
    const common = { uuid: `${id}-${rows.length}`, sessionId: id, cwd, timestamp: new Date().toISOString() };
    rows.push(JSON.stringify({ type, ...common, message: { content } }));
  };
  for (let turn = 0; turn < turns; turn++) {
    add('user', words(30));
    const commit = {
      tool: 'bash',
      args: { command: `git commit -am '${words(5)}'` },
      ok: true,
      output: '[main 1a2b3c4]',
    };
    for (const { tool, args, ok, output } of [...Array.from({ length: 12 }, call), commit]) {
      const [callId, name] = [`${id}-call-${rows.length}`, tool.replace(/^./, (first) => first.toUpperCase())];
      const content = ok ? output : `Exit code 1\n${output}`;
      add('assistant', [{ type: 'tool_use', id: callId, name, input: args }]);
      add('user', [{ type: 'tool_result', tool_use_id: callId, is_error: !ok, content }]);
    }
    add('assistant', [{ type: 'text', text: words(50) }]);
  }
  return `${rows.join('\n')}\n`;
}
