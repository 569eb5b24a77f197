// A scratch home with the packed plugin installed in a real DSH, a workspace, and a scripted model.

import { execFile, execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { Model } from './model.ts';

export const repository = resolve(import.meta.dirname, '../../..');
const target = join(repository, 'target');
export const tarball = join(target, 'debug/dsh-steersman.tgz');
const binary = `bin/${process.platform}-${process.arch}/steersman`;

export const hosts = [
  {
    version: '0.1.0-rc.8',
    codeMode: 'code',
    command: join(target, 'hosts/0.1.0-rc.8/node_modules/.bin/dsh'),
    quiet: ['tool-web'],
    sandboxes: true,
  },
  {
    version: '0.2.1rc2',
    codeMode: 'ptc',
    command: join(target, 'hosts/0.2.1rc2/bin/dsh'),
    quiet: ['tool-web', 'session-telemetry-otel', 'session-log-deepseek', 'plugin-package-inventory-deepseek'],
    // This build cannot start its own Landlock launcher, so on Linux it needs bubblewrap.
    sandboxes: process.platform !== 'linux' || spawnSync('bwrap', ['--ro-bind', '/', '/', 'true']).status === 0,
  },
];

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'steersman-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
const installed = new Map();

export class World {
  model = new Model();
  #running = [];

  /** `install: false` leaves the home empty. Otherwise the tarball is added once, and each world gets a copy. */
  static async create(host, { install = true } = {}) {
    const world = new World(host);
    world.env.DEEPSEEK_BASE_URL = await world.model.start();
    if (install && !installed.has(host)) {
      const first = new World(host);
      first.plugin('add', tarball);
      installed.set(host, first.home);
    }
    if (install) cpSync(installed.get(host), world.home, { recursive: true, verbatimSymlinks: true });
    return world;
  }

  constructor(host) {
    this.host = host;
    this.root = mkdtempSync(join(scratch, 'world-'));
    this.home = join(this.root, 'home');
    this.cwd = join(this.root, 'app');
    this.binary = join(this.home, 'profiles/headless/node_modules/dsh-steersman', binary);
    for (const folder of [this.home, this.cwd]) mkdirSync(folder);
    this.env = {
      PATH: process.env.PATH,
      HOME: scratch,
      DSH_HOME: this.home,
      DSH_AGENTS_HOME: join(this.root, 'agents'),
      DSH_TELEMETRY_DISABLED: '1',
      DEEPSEEK_API_KEY: 'dummy',
      DEEPSEEK_BASE_URL: 'http://127.0.0.1:9',
    };
  }

  plugin(...args) {
    const profile = args.includes('--profile') ? args.splice(-2) : ['--profile', 'headless'];
    return execFileSync(this.host.command, ['plugin', ...profile, ...args], {
      env: this.env,
      cwd: this.root,
      stdio: 'pipe',
    });
  }

  /** Writes a file below the world's root, where `home/` is DSH's home and `app/` the workspace. */
  write(path, content) {
    mkdirSync(dirname(join(this.root, path)), { recursive: true });
    writeFileSync(join(this.root, path), content);
    return join(this.root, path);
  }

  read(path) {
    return readFileSync(join(this.root, path), 'utf8');
  }

  /** Runs the installed binary in the workspace. */
  steersman(...args) {
    return spawnSync(this.binary, args, { env: this.env, cwd: this.cwd, encoding: 'utf8' });
  }

  /** As `steersman`, for a command that talks to a server in this process. */
  run(...args) {
    return new Promise((done) =>
      execFile(this.binary, args, { env: this.env, cwd: this.cwd }, (error, stdout, stderr) =>
        done({ status: error?.code ?? 0, stdout, stderr }),
      ),
    );
  }

  journal() {
    return this.read('home/cybernetics/state_log.ndjson').trim().split('\n').map(JSON.parse);
  }

  /** What `steersman replay` makes of the sessions that DSH has logged here. */
  replay() {
    return this.steersman('replay', '--json', join(this.home, 'sessions')).stdout.trim().split('\n').map(JSON.parse);
  }

  git(...args) {
    const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
    return execFileSync('git', [...identity, ...args], {
      env: this.env,
      cwd: this.cwd,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  }

  arguments(rows, task) {
    const patch = [...this.host.quiet.map((id) => ({ id, disabled: true })), ...rows];
    return ['--profile', 'headless', '--patch', this.write('patch.yml', JSON.stringify(patch)), task];
  }

  /** One session through DSH's own headless runner. */
  headless(prompt, replies = [], { rows = [], env = {}, cwd = this.cwd } = {}) {
    const requests = this.model.script(prompt, replies);
    return new Promise((done) => {
      const options = { env: { ...this.env, ...env }, cwd, timeout: 90_000 };
      const finish = (error, stdout, stderr) =>
        done({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr, requests });
      execFile(this.host.command, this.arguments(rows, prompt), options, finish).stdin.end();
    });
  }

  /** A DSH that keeps running, under the driver. */
  async start({ rows = [], env = {} } = {}) {
    const driver = [
      { id: 'headless-runner', disabled: true },
      { insert: [{ id: 'driver', name: join(import.meta.dirname, 'driver.mjs') }] },
    ];
    const child = spawn(this.host.command, this.arguments([...driver, ...rows], 'unused'), {
      env: { ...this.env, ...env },
      cwd: this.cwd,
    });
    const dsh = new Dsh(this, child);
    this.#running.push(dsh);
    await dsh.ready;
    return dsh;
  }

  /** Has the world stop something when it closes. */
  own(running) {
    this.#running.push(running);
  }

  async close() {
    await Promise.all(this.#running.map((dsh) => dsh.stop()));
    this.model.stop();
  }
}

class Dsh {
  stderr = '';

  constructor(world, child) {
    this.world = world;
    this.child = child;
    this.closed = once(child, 'close');
    child.stderr.on('data', (chunk) => (this.stderr += chunk));
    this.ready = new Promise((listening, failed) => {
      void this.closed.then(() => failed(new Error(`DSH ended: ${this.stderr}`)));
      child.stdout.on('data', (chunk) => {
        this.port ??= /driver listens on (\d+)\./.exec(chunk)?.[1];
        if (this.port) listening();
      });
    });
  }

  async drive(...message) {
    const response = await fetch(`http://127.0.0.1:${this.port}`, { method: 'POST', body: JSON.stringify(message) });
    const { result, error } = await response.json();
    if (error) throw new Error(`${error}\n${this.stderr}`);
    return result;
  }

  async session(cwd = this.world.cwd) {
    return new Session(this, await this.drive('create', cwd));
  }

  /** Loads a session from its log. */
  async resume({ id }) {
    return new Session(this, await this.drive('resume', id));
  }

  /** Sends a signal to this world's `steersman serve`, found by its path in the scratch home. */
  signalChild(signal) {
    const processes = execFileSync('ps', ['-axww', '-o', 'pid=,args='], { encoding: 'utf8' }).split('\n');
    const ours = processes.filter((line) => line.includes(this.world.home) && line.endsWith('steersman serve'));
    for (const line of ours) process.kill(Number.parseInt(line), signal);
    return ours.length;
  }

  async stop() {
    this.child.kill('SIGTERM');
    await this.closed;
  }
}

class Session {
  constructor(dsh, id) {
    this.dsh = dsh;
    this.id = id;
  }

  /** Plays one turn. */
  async prompt(text, replies = []) {
    const requests = this.dsh.world.model.script(text, replies);
    const events = await this.dsh.drive('prompt', this.id, text);
    const messages = events.filter((event) => event.type === 'user/message').map((event) => event.data);
    const ours = messages.filter(({ source }) => `${source.kind} ${source.plugin}`.includes('dsh-steersman'));
    return {
      requests,
      events,
      ended: events.findLast((event) => event.type === 'turn/end')?.data.reason.kind,
      shown: events.filter((event) => event.type === 'command/done').map((event) => event.data.text),
      said: ours.map(({ content, source }) => ({ text: content[0].text, summary: source.summary })),
    };
  }

  command(line) {
    return this.dsh.drive('command', this.id, line);
  }
}
