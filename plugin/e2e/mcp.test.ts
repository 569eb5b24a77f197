// `steersman mcp`, as the official TypeScript client sees it. No host is needed.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { repository } from './support/world.ts';

const sdk = (module) => createRequire(join(repository, 'target/tools/'))(`@modelcontextprotocol/sdk/${module}.js`);
const { Client } = sdk('client/index');
const { StdioClientTransport } = sdk('client/stdio');
const { ElicitRequestSchema } = sdk('types');

const binary = join(repository, 'target/debug/steersman');
const RULE = { action: 'save', name: 'use-pnpm', text: 'Run `pnpm add`.', command: 'npm install' };
const SKILL = { action: 'create', name: 'ship', description: 'Ship a release', body: 'Tag it, then push the tag.' };
const YES = { action: 'accept', content: { approve: true } };

/** A user with a project in `app`. */
function user(context) {
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'steersman-mcp-')));
  const path = (name) => join(root, name);
  const options = { cwd: path('app'), env: { PATH: process.env.PATH, HOME: root } };
  const clients = [];
  fs.mkdirSync(options.cwd);
  context.after(async () => {
    await Promise.all(clients.map((client) => client.close()));
    fs.rmSync(root, { recursive: true });
  });
  return {
    path,
    read: (name) => fs.readFileSync(path(name), 'utf8'),
    has: (name) => fs.lstatSync(path(name), { throwIfNoEntry: false }) !== undefined,
    write(name, text) {
      fs.mkdirSync(dirname(path(name)), { recursive: true });
      fs.writeFileSync(path(name), text);
    },
    run: (...args) => execFileSync(binary, args, { ...options, encoding: 'utf8' }),
    /** A client that gives these `answers` to questions, or that cannot ask if there are none. */
    async client(...answers) {
      const capabilities = answers.length > 0 ? { elicitation: { form: {} } } : {};
      const client = new Client({ name: 'test', version: '1' }, { capabilities });
      const questions = [];
      if (answers.length > 0) {
        client.setRequestHandler(ElicitRequestSchema, ({ params }) => answers[questions.push(params.message) - 1]);
      }
      clients.push(client);
      await client.connect(new StdioClientTransport({ command: binary, args: ['mcp'], ...options }));
      const call = async (name, args) => {
        const { isError, content } = await client.callTool({ name, arguments: args });
        return `${isError ? 'error' : 'ok'}: ${content.map(({ text }) => text).join('\n')}`;
      };
      return { client, call, questions };
    },
  };
}

void test('a client lists the tools, gets the guidance, and calls each', async (context) => {
  const ana = user(context);
  const { client, call } = await ana.client();
  const { tools } = await client.listTools();
  assert.deepEqual(
    tools.map(({ name }) => name),
    ['lessons', 'rules', 'skill_manage'],
  );
  assert.match(client.getInstructions(), /`lessons`[^]*`skill_manage`/);

  const lesson = { action: 'save', name: 'staging-db', text: 'The staging database listens on port 6543.' };
  assert.match(await call('lessons', lesson), /^ok: Saved/);
  assert.match(await call('lessons', { action: 'search', query: 'staging database' }), /^ok: [^]*6543/);
  assert.match(ana.run('search', 'staging'), /staging-db/);
  assert.match(await call('skill_manage', SKILL), /^ok: Created/);
  assert.match(await call('skill_manage', { action: 'list' }), /ship/);

  assert.match(await call('lessons', { action: 'shout' }), /^error: Invalid arguments/);
  await assert.rejects(call('cybernetics_status', {}), /no tool named/);
});

void test('a saved rule comes with a command that removes it', async (context) => {
  const ana = user(context);
  const { call } = await ana.client();
  const [, command] = /Tell the user: .*pnpm add.*To take it back: steersman (.*)/.exec(await call('lessons', RULE));
  assert.match(ana.run('rule', 'list'), /use-pnpm/);
  ana.run(...command.split(' '));
  assert.doesNotMatch(ana.run('rule', 'list'), /use-pnpm/);
});

void test('a rule is loosened only after a plain yes', async (context) => {
  const ana = user(context);
  const retire = { action: 'retire', name: 'use-pnpm' };
  const mute = await ana.client();
  await mute.call('lessons', RULE);
  assert.match(await mute.call('lessons', retire), /^error: Nothing was changed.*steersman lesson archive/);

  const refusals = [{ action: 'decline' }, { action: 'cancel' }, { action: 'accept', content: { approve: false } }];
  const { call, questions } = await ana.client(...refusals, YES);
  for (const refusal of refusals) assert.match(await call('lessons', retire), /^error/, refusal.action);
  assert.match(ana.run('rule', 'list'), /use-pnpm/);
  assert.match(await call('lessons', retire), /^ok/);
  assert.match(questions[3], /your rule ".*use-pnpm"/);
  assert.doesNotMatch(ana.run('rule', 'list'), /use-pnpm/);
});

void test('a skill is in each connected host until it is archived, or the host is disconnected', async (context) => {
  const ana = user(context);
  const { call } = await ana.client();
  const places = ['.claude/skills/ship', '.codex/skills/ship'];
  ana.run('connect', 'claude');
  await call('skill_manage', SKILL);
  assert.deepEqual(places.map(ana.has), [true, false]);
  ana.run('connect', 'codex');
  await call('skill_manage', { action: 'patch', name: 'ship', find: 'Tag it', replace: 'Sign a tag' });
  for (const place of places) assert.match(ana.read(`${place}/SKILL.md`), /Sign a tag/);

  await call('skill_manage', { action: 'delete', name: 'ship' });
  assert.deepEqual(places.map(ana.has), [false, false]);
  ana.run('skill', 'restore', 'ship');
  assert.deepEqual(places.map(ana.has), [true, true]);
  ana.run('disconnect', 'claude');
  assert.deepEqual(places.map(ana.has), [false, true]);
  ana.run('purge', 'skill', 'ship', '--yes');
  assert.deepEqual(places.map(ana.has), [false, false]);
});

void test("a person's own skill of the same name is never touched", async (context) => {
  const ana = user(context);
  const { call } = await ana.client();
  await call('skill_manage', SKILL);
  for (const name of ['ship', 'lint']) ana.write(`.claude/skills/${name}/SKILL.md`, 'Mine.');
  ana.run('connect', 'claude');
  assert.match(ana.run('doctor'), /skills\/ship is not the agent's skill/);
  assert.match(await call('skill_manage', { ...SKILL, name: 'lint', body: 'Run the linter.' }), /^error: .*lint/);
  await call('skill_manage', { action: 'delete', name: 'ship' });
  ana.run('disconnect', 'claude');
  for (const name of ['ship', 'lint']) assert.equal(ana.read(`.claude/skills/${name}/SKILL.md`), 'Mine.');
});

void test("a project's skill needs a yes, and its link moves with the working copy", async (context) => {
  const ana = user(context);
  const skill = { ...SKILL, scope: 'project' };
  ana.run('connect', 'claude');
  assert.match(await (await ana.client()).call('skill_manage', skill), /^error: Nothing was written.*Tell the user/);
  assert.deepEqual(fs.readdirSync(ana.path('app')), []);

  const { call } = await ana.client(YES, YES);
  assert.match(await call('skill_manage', skill), /^ok/);
  assert.equal(fs.readlinkSync(ana.path('app/.claude/skills/ship')), '../../.agents/skills/ship');
  assert.match(ana.read('app/.claude/skills/ship/SKILL.md'), /push the tag/);
  assert.match(await call('skill_manage', { action: 'delete', name: 'ship' }), /^ok/);
  assert.ok(!ana.has('app/.claude/skills/ship'));
});

void test('no link is written through a folder that leads out of the project', async (context) => {
  const ana = user(context);
  ana.run('connect', 'claude');
  fs.mkdirSync(ana.path('elsewhere'));
  fs.symlinkSync(ana.path('elsewhere'), ana.path('app/.claude'));
  assert.match(await (await ana.client(YES)).call('skill_manage', { ...SKILL, scope: 'project' }), /^ok/);
  assert.deepEqual(fs.readdirSync(ana.path('elsewhere')), []);
});
