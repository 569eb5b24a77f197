// Real Claude Code and real Codex in a world: each with a scratch home and a dummy key, and no peer but the scripted model.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { call } from './model.ts';
import { Terminal } from './terminal.ts';
import { repository } from './world.ts';

const program = (name, version) => join(repository, `target/hosts/${name}-${version}/node_modules/.bin/${name}`);

class Agent {
  constructor(world) {
    this.world = world;
  }

  connect() {
    const { status, stderr } = this.world.steersman('connect', this.name);
    assert.equal(status, 0, stderr);
  }

  /** Installs our plugin from the marketplace at a folder or a git URL. */
  async installPlugin(source) {
    const options = { env: this.world.env, cwd: this.world.cwd };
    await promisify(execFile)(this.program, ['plugin', 'marketplace', 'add', source], options);
    await promisify(execFile)(this.program, ['plugin', this.installVerb, 'steersman@steersman'], options);
  }

  /** One turn of a new session, or with `resume` of the latest. `args` go to the program. */
  prompt(text, replies = [], { resume = false, args = [] } = {}) {
    const requests = this.world.model.script(text, replies);
    return this.run(this.arguments(text, resume, args), requests, (child) => child.stdin.end());
  }

  run(args, requests, attend) {
    return new Promise((done) => {
      const options = { env: this.world.env, cwd: this.world.cwd, timeout: 90_000 };
      const finish = (error, stdout, stderr) =>
        done({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr, requests });
      attend(execFile(this.program, args, options, finish));
    });
  }

  /** Adds a hook beside ours, and returns a function that gives the `events` which the program has sent so far. */
  overhear(...events) {
    const [file, heard] = [join(this.home, this.hookFile), this.world.write('heard.jsonl', '')];
    const settings = JSON.parse(readFileSync(file, 'utf8'));
    const hooks = [{ type: 'command', command: `printf '%s\\n' "$(cat)" >> '${heard}'` }];
    for (const event of events) (settings.hooks[event] ??= []).push({ hooks });
    writeFileSync(file, JSON.stringify(settings));
    return () =>
      readFileSync(heard, 'utf8')
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line));
  }

  /** The logs that the program has written. */
  logs() {
    const files = readdirSync(this.logFolder, { recursive: true }).filter((file) => file.endsWith('.jsonl'));
    return files.toSorted().map((file) => join(this.logFolder, file));
  }
}

export class Claude extends Agent {
  static title = 'Claude Code';
  name = 'claude';
  hookFile = 'settings.json';
  installVerb = 'install';
  program = program('claude', '2.1.358');

  constructor(world) {
    super(world);
    this.home = join(world.root, 'user/.claude');
    this.logFolder = join(this.home, 'projects');
    world.write('user/.claude/settings.json', JSON.stringify({ skipWebFetchPreflight: true }));
    Object.assign(world.env, {
      HOME: join(world.root, 'user'),
      ANTHROPIC_BASE_URL: world.env.DEEPSEEK_BASE_URL,
      ANTHROPIC_API_KEY: 'dummy',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
      DISABLE_AUTOUPDATER: '1',
      DISABLE_ERROR_REPORTING: '1',
      DISABLE_TELEMETRY: '1',
    });
  }

  arguments(text, resume, args) {
    const allowed = ['--permission-mode', 'default', '--allowedTools', 'Bash,Write,Edit,Agent,Skill,mcp__steersman'];
    return ['-p', text, ...(resume ? ['--continue'] : []), ...allowed, ...args];
  }

  /** A turn of the latest session, in which the user answers yes to each of Claude Code's questions. */
  approving(text, replies) {
    const streaming = ['--input-format=stream-json', '--output-format=stream-json', '--verbose'];
    const args = this.arguments(text, true, [...streaming, '--permission-prompt-tool=stdio']);
    return this.run(args, this.world.model.script(text, replies), ({ stdin, stdout }) => {
      const send = (message) => stdin.write(`${JSON.stringify(message)}\n`);
      send({ type: 'user', message: { role: 'user', content: text } });
      createInterface(stdout).on('line', (line) => {
        const { type, request, request_id } = JSON.parse(line);
        if (type === 'result') stdin.end();
        if (type !== 'control_request') return;
        const response = { behavior: 'allow', updatedInput: request.input };
        send({ type: 'control_response', response: { subtype: 'success', request_id, response } });
      });
    });
  }

  /** Opens it in a terminal, for a user who has been through its first questions and has allowed these tools. */
  async interactive(allowed) {
    const answers = {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: [this.world.env.ANTHROPIC_API_KEY], rejected: [] },
      projects: { [this.world.cwd]: { hasTrustDialogAccepted: true } },
    };
    this.world.write('user/.claude.json', JSON.stringify(answers));
    const terminal = new Terminal(this.world, this.program, [
      '--permission-mode',
      'default',
      '--allowedTools',
      allowed,
    ]);
    await terminal.sees(/for shortcuts/);
    return terminal;
  }

  shell = (command) => call('Bash', { command, description: 'Run a command' });
  create = (path, content) => call('Write', { file_path: join(this.world.cwd, path), content });
  /** A call of a tool that `steersman mcp` serves. */
  ours = (tool, args) => call(`mcp__steersman__${tool}`, args);
}

export class Codex extends Agent {
  static title = 'Codex';
  /** Codex has this model call its tools from scripts. The one in the settings calls them directly. */
  static scriptingModel = 'gpt-6.3-astra';
  name = 'codex';
  hookFile = 'hooks.json';
  installVerb = 'add';
  program = program('codex', '0.177.3');

  constructor(world) {
    super(world);
    this.home = join(world.root, 'user/.codex');
    this.logFolder = join(this.home, 'sessions');
    world.write('user/.codex/config.toml', codexSettings(world.env.DEEPSEEK_BASE_URL));
    Object.assign(world.env, { HOME: join(world.root, 'user'), SCRIPTED_API_KEY: 'dummy' });
  }

  installPlugin(source) {
    const settings = 'user/.codex/config.toml';
    this.world.write(settings, this.world.read(settings).replace('plugins = false', 'plugins = true'));
    // With plugins on, Codex may look for its own marketplace, and is to find a closed port.
    Object.assign(this.world.env, { HTTPS_PROXY: 'http://127.0.0.1:9', NO_PROXY: '127.0.0.1' });
    return super.installPlugin(source);
  }

  arguments(text, resume, args) {
    // A user approves the hooks in `/hooks`, which `exec` does not have.
    const flags = ['--skip-git-repo-check', '--dangerously-bypass-hook-trust', ...args];
    return ['exec', ...(resume ? ['resume', '--last'] : []), ...flags, text];
  }

  /** Opens it in a terminal, where it asks the user about a command that wants to leave the sandbox. */
  async interactive() {
    const trust = `[projects.${JSON.stringify(this.world.cwd)}]\ntrust_level = "trusted"\n`;
    this.world.write('user/.codex/config.toml', `${this.world.read('user/.codex/config.toml')}\n${trust}`);
    const asking = ['--ask-for-approval', 'on-request', '--sandbox', 'workspace-write'];
    const terminal = new Terminal(this.world, this.program, [
      '--no-daemon',
      '--dangerously-bypass-hook-trust',
      ...asking,
    ]);
    await terminal.answer(/2\. Use existing model/, '2');
    await terminal.sees(/gpt-5\.5/i);
    return terminal;
  }

  shell = (cmd) => call('exec_command', { cmd });
  shellIn = (workdir, cmd) => call('exec_command', { cmd, workdir });
  patch = (...lines) => call('apply_patch', ['*** Begin Patch', ...lines, '*** End Patch'].join('\n'));
  create = (path, content) => {
    const lines = content
      .trimEnd()
      .split('\n')
      .map((line) => `+${line}`);
    return this.patch(`*** Add File: ${path}`, ...lines);
  };
  /** A call of a tool that `steersman mcp` serves. */
  ours = (tool, args) => ({ ...call(tool, args), namespace: 'mcp__steersman' });
}

// Codex's sandbox needs kernel features that a container often lacks, and the scripts touch only the scratch folder.
const codexSettings = (url) => `model = "gpt-5.5"
model_provider = "scripted"
approval_policy = "never"
sandbox_mode = "danger-full-access"
check_for_update_on_startup = false
web_search = "disabled"
# On a busy machine the first request would go out before our server has listed its tools.
mcp_optional_startup_grace_ms = 20000

[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
env_key = "SCRIPTED_API_KEY"
wire_api = "responses"

[analytics]
enabled = false

[feedback]
enabled = false

[otel]
exporter = "none"
metrics_exporter = "none"
trace_exporter = "none"

[features]
apps = false
plugins = false
`;
