// `skill lint` against the loader that it speaks for.

import assert from 'node:assert/strict';
import { inBothHosts } from './support/suite.ts';

const front = (lines) => (name) => `---\nname: ${name}\n${lines}\n---\nSteps.\n`;
const plain = front('description: Ship it');
const beside = (lines) => front(`description: Ship it\n${lines}`);

const loaded = {
  plain,
  'byte-order-mark': (name) => `\ufeff${plain(name)}`,
  crlf: (name) => plain(name).replaceAll('\n', '\r\n'),
  'folded-text': front('description: >\n  Ship\n  it'),
  'digits-with-underscore': front('description: 10_000'),
  'colour-code': front('description: Prints \u001b[31m in red'),
  'template-braces': beside('argument-hint: {{file}}'),
  'bracket-at-the-margin': beside('tags: [\n  release,\n]'),
  infinity: beside('retries: .inf'),
  'flag-as-number': beside('user-invocable: 1.0'),
  'flag-as-word': beside('user-invocable: "Off"'),
};
const ignored = {
  'latin-1': (name) => Buffer.from(`${plain(name)}Café`, 'latin1'),
  'utf-16': (name) => Buffer.from(`\ufeff${plain(name)}`, 'utf16le'),
  nul: (name) => `${plain(name)}\0`,
  'title-on-top': (name) => `# Ship\n${plain(name)}`,
  'colon-in-text': front('description: Use when: releasing'),
  'number-as-text': front('description: 12'),
  'merged-key': front('<<: { description: Ship it }'),
  'quote-at-the-margin': front('description: "Ship\nit"'),
  'item-at-the-margin': beside('tags: [release,\nship]'),
  'key-twice': beside('metadata:\n  owner: a\n  owner: b'),
  'two-hints': beside('argument-hint: [file] [line]'),
  'empty-flag': beside('user-invocable:'),
  'old-key': beside('userInvocable: true'),
};

inBothHosts('lint objects to just those skills that DSH ignores', async (world) => {
  const skills = Object.entries({ ...loaded, ...ignored });
  const names = skills.map(([name]) => name);
  const paths = skills.map(([name, text]) => world.write(`home/skills/${name}/SKILL.md`, text(name)));
  const dsh = await world.start();
  const catalog = await dsh.drive('skills', (await dsh.session()).id);
  const { files } = JSON.parse(world.steersman('skill', 'lint', '--json', ...paths).stdout);
  const byDsh = names.filter((name) => catalog.includes(name));
  const byLint = names.filter((_, at) => files[at].errors.length === 0);
  assert.deepEqual({ byDsh, byLint }, { byDsh: Object.keys(loaded), byLint: Object.keys(loaded) });
});
