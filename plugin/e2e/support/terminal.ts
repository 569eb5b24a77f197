// An interactive program in a tmux server of its own, and a person at its keyboard.

import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';

const PATIENCE = 40_000;

export class Terminal {
  constructor(world, program, args) {
    this.socket = join(world.root, 'tmux');
    this.options = { env: { ...world.env, LANG: 'C.UTF-8' }, cwd: world.cwd, encoding: 'utf8' };
    // In a wider window Claude Code shows a second pane beside the conversation.
    this.tmux('-f', '/dev/null', 'new-session', '-d', '-x', '100', '-y', '100', program, ...args);
    this.pid = Number(this.tmux('display-message', '-p', '#{pane_pid}'));
    // What a program says as it fails must stay to be read.
    this.tmux('set-option', 'remain-on-exit', 'on');
    world.own(this);
  }

  tmux(...args) {
    return execFileSync('tmux', ['-S', this.socket, ...args], this.options);
  }

  screen() {
    return this.tmux('capture-pane', '-p', '-J');
  }

  async until(condition) {
    const deadline = Date.now() + PATIENCE;
    while (!condition()) {
      if (Date.now() > deadline) throw new Error(`waited in vain for ${condition}, at:\n${this.screen().trim()}`);
      await pause(50);
    }
  }

  sees(pattern) {
    return this.until(() => pattern.test(this.screen()));
  }

  /** A key, by tmux's name for it. */
  press(key) {
    this.tmux('send-keys', key);
  }

  /** Presses `key` until the `question` has gone. A host ignores keys for a moment after it has opened one. */
  async answer(question, key) {
    await this.sees(question);
    let next = 0;
    await this.until(() => {
      if (!question.test(this.screen())) return true;
      if (Date.now() >= next) {
        this.press(key);
        next = Date.now() + 2000;
      }
      return false;
    });
  }

  /** Sends a line as a paste, since the hosts take an Enter amid fast typing for a line break. */
  async enter(line) {
    const count = () => this.screen().split(line).length;
    const before = count();
    this.tmux('set-buffer', line, ';', 'paste-buffer', '-p');
    await this.until(() => count() > before);
    this.press('Enter');
  }

  /** Waits for the program's end, since it writes to its home as it leaves. */
  async stop() {
    spawnSync('tmux', ['-S', this.socket, 'kill-server'], this.options);
    const isRunning = () => /^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', `${this.pid}`]).stdout.toString());
    const deadline = Date.now() + PATIENCE;
    while (isRunning() && Date.now() < deadline) await pause(50);
  }
}
