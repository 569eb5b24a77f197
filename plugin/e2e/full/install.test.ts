// The first five minutes: from the tarball to a stopped call and an undone turn, with an empty home and no Rust.

import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import { Claude, Codex } from '../support/agents.ts';
import { serveRepositories } from '../support/git-server.ts';
import { bash } from '../support/model.ts';
import { commit } from '../support/project.ts';
import { hosts, repository, tarball, World } from '../support/world.ts';

const timeout = 240_000;
const RULE = ['rule', 'add', 'use-pnpm', 'This project uses pnpm.', '--command', 'npm install'];

async function emptyWorld(context) {
  const world = await World.create(hosts[0], { install: false });
  context.after(() => world.close());
  const withoutRust = world.env.PATH.split(delimiter).filter((folder) => !existsSync(join(folder, 'cargo')));
  const prefix = join(world.root, 'npm');
  Object.assign(world.env, {
    PATH: [join(prefix, 'bin'), ...withoutRust].join(delimiter),
    npm_config_prefix: prefix,
    npm_config_cache: join(world.root, 'npm-cache'),
    npm_config_offline: 'true',
    npm_config_audit: 'false',
    npm_config_update_notifier: 'false',
  });
  world.exec = (program, ...args) =>
    execFileSync(program, args, { env: world.env, cwd: world.cwd, encoding: 'utf8', stdio: 'pipe' });
  commit(world, { 'main.c': 'committed\n' });
  return world;
}

/** Installs the package, and returns its folder. */
function npmInstall(world) {
  world.exec('npm', 'install', '--global', tarball);
  return join(world.root, 'npm/lib/node_modules/dsh-steersman');
}

/** Each name under which the model is offered one of our tools. Claude Code lists them in the text, to be loaded later. */
function namesOfOurTool(requests) {
  const { tools, text } = requests.at(-1);
  const declared = tools.flatMap((tool) => tool.tools ?? tool).map((tool) => tool.name ?? '');
  const listed = new Set(text.match(/mcp__\w+/g));
  return [...declared, ...listed].filter((name) => name.endsWith('skill_manage'));
}

for (const Agent of [Claude, Codex]) {
  void test(`the plugin stops a call and undoes a turn in ${Agent.title}`, { timeout }, async (context) => {
    const world = await emptyWorld(context);
    const agent = new Agent(world);
    const folder = npmInstall(world);
    await agent.installPlugin(folder);
    world.exec('steersman', ...RULE);
    // The server starts through this script. Each start is counted, to show that no hook does.
    const script = 'npm/lib/node_modules/dsh-steersman/plugin/dist/binary.js';
    const counting = `(await import('node:fs')).appendFileSync('${world.root}/starts', process.argv[2] + '\\n');`;
    world.write(script, `${world.read(script)}\n${counting}`);

    const { requests } = await agent.prompt('Set it up', [agent.shell('npm install'), agent.create('new.txt', 'x\n')]);
    assert.match(requests[1].news, /This project uses pnpm/);
    assert.equal(namesOfOurTool(requests).length, 1);
    assert.ok(existsSync(join(world.cwd, 'new.txt')));
    await agent.prompt(Agent === Claude ? '/steersman:undo' : 'steersman undo', [], { resume: true });
    assert.ok(!existsSync(join(world.cwd, 'new.txt')));
    assert.deepEqual([...new Set(world.read('starts').trim().split('\n'))], ['mcp']);
    assert.match(world.exec('steersman', 'doctor'), new RegExp(`${agent.name} +connected; the latest`));
  });

  void test(`beside \`connect\`, the plugin doubles nothing in ${Agent.title}`, { timeout }, async (context) => {
    const world = await emptyWorld(context);
    const agent = new Agent(world);
    const folder = npmInstall(world);
    world.exec('steersman', 'connect');
    await agent.installPlugin(folder);
    const { requests } = await agent.prompt('Look', [agent.shell('ls')]);
    const [{ calls }] = JSON.parse(world.exec('steersman', 'status', '--json')).sessions;
    assert.equal(calls, 1);
    assert.equal(namesOfOurTool(requests).length, 1);
  });

  void test(`without the binary, the plugin says what to do in ${Agent.title}`, { timeout }, async (context) => {
    const world = await emptyWorld(context);
    const agent = new Agent(world);
    makeMarketplace(world);
    await agent.installPlugin(`${await serveRepositories(world)}/market.git`);
    const terminal = await agent.interactive('Bash');
    world.model.script('Look', [agent.shell('ls'), 'Seen.']);
    await terminal.enter('Look');
    await terminal.sees(/Steersman is not protecting this session[^]*Seen\./);
  });
}

/** A repository that holds what ours does for the hosts. */
function makeMarketplace(world) {
  const folder = join(world.root, 'market.git');
  for (const part of ['.claude-plugin', 'marketplace'])
    cpSync(join(repository, part), join(folder, part), { recursive: true });
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'First']]) world.git('-C', folder, ...args);
}

void test('Claude Code finds no fault in the marketplace or the plugin', { timeout }, async (context) => {
  const world = await emptyWorld(context);
  const { program } = new Claude(world);
  for (const folder of [repository, join(repository, 'marketplace/steersman')]) {
    assert.match(world.exec(program, 'plugin', 'validate', folder), /Validation passed\s*$/);
  }
});

void test('DSH stops a call and undoes a turn from the same tarball', { timeout }, async (context) => {
  const world = await emptyWorld(context);
  world.plugin('add', tarball);
  world.steersman(...RULE);
  const { requests } = await world.headless('Set it up', [bash('npm install'), bash('echo x > new.txt')]);
  assert.match(requests[1].news, /This project uses pnpm/);
  assert.deepEqual(JSON.parse(world.steersman('undo', '--yes', '--json').stdout).removed, ['new.txt']);
});

void test('what `npx` has connected outlives its cache', { timeout }, async (context) => {
  const world = await emptyWorld(context);
  const claude = new Claude(world);
  assert.match(world.exec('npx', '--yes', `--package=${tarball}`, 'steersman', 'connect'), /Connected Claude Code/);
  rmSync(join(world.root, 'npm-cache'), { recursive: true });
  const { requests } = await claude.prompt('Push', [claude.shell('git push --force origin main')]);
  assert.match(requests[1].news, /Steersman/);
});

void test("the hook's command runs in PowerShell as it does in sh", { timeout }, async (context) => {
  const world = await emptyWorld(context);
  const codex = new Codex(world);
  npmInstall(world);
  Object.assign(world.env, { POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' });
  world.env.DOTNET_SYSTEM_GLOBALIZATION_INVARIANT = '1';
  const call = { tool_name: 'Bash', tool_input: { command: 'git push --force origin main' }, tool_use_id: '1' };
  const input = JSON.stringify({ hook_event_name: 'PreToolUse', session_id: 's', cwd: world.cwd, ...call });
  const assertDenies = (shell, command) => {
    const { stdout, stderr } = spawnSync(shell, ['-c', command], { env: world.env, input, encoding: 'utf8' });
    assert.match(stdout, /"deny"/, `${shell} -c ${command}\n${stderr}`);
  };
  const firstHook = (text) => JSON.parse(text).hooks.PreToolUse[0].hooks[0];
  const ofThePlugin = firstHook(
    world.read('npm/lib/node_modules/dsh-steersman/marketplace/steersman/hooks/codex.json'),
  );
  assertDenies('pwsh', ofThePlugin.commandWindows);
  for (const home of ['plain', "Ana's $HOME (2) & “more’ 数据`"]) {
    world.env.DSH_HOME = join(world.root, home);
    world.exec('steersman', 'connect', codex.name);
    for (const shell of ['sh', 'pwsh']) assertDenies(shell, firstHook(world.read('user/.codex/hooks.json')).command);
  }
});
