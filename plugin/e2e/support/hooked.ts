// A repository of its own for one test, and sessions in it that are played through Claude Code's hooks. They take far
// less time than DSH's. No command is run: a test makes the changes itself.

import { execFileSync, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';

let made = 0;

export class Project {
  constructor(world, name = `shop${(made += 1)}x`) {
    Object.assign(this, { world, name, cwd: join(world.root, name) });
    this.write('main.c', 'committed\n');
    this.git('init');
    this.git('add', '.');
    this.git('commit', '-m', 'First');
  }

  git = (...args) => this.world.git('-C', this.cwd, ...args);
  write = (path, content) => this.world.write(`${this.name}/${path}`, content);
  read = (path) => this.world.read(`${this.name}/${path}`);
  has = (path) => existsSync(join(this.cwd, path));
  remove = (path) => rmSync(join(this.cwd, path), { recursive: true });
  steersman = (...args) => spawnSync(this.world.binary, args, { env: this.world.env, cwd: this.cwd, encoding: 'utf8' });

  /** A new session, in its first turn. */
  session(prompt) {
    const id = randomUUID();
    const common = { session_id: id, cwd: this.cwd, transcript_path: this.world.write(`logs/${id}.jsonl`, '') };
    const send = (event, fields) =>
      execFileSync(this.world.binary, ['hook', 'claude'], {
        env: this.world.env,
        input: JSON.stringify({ ...common, ...fields, hook_event_name: event }),
      });
    const session = {
      prompt: (text) => send('UserPromptSubmit', { prompt: text, prompt_id: randomUUID() }),
      stop: (message = 'Done.') => send('Stop', { last_assistant_message: message }),
      /** A call of which nothing more is heard, as when the user declines it. */
      propose(command) {
        const call = { tool_name: 'Bash', tool_input: { command }, tool_use_id: randomUUID() };
        send('PreToolUse', call);
        return call;
      },
      run(command, work = () => {}, stdout = '') {
        const call = session.propose(command);
        work();
        send('PostToolUse', { ...call, tool_response: { stdout, stderr: '' } });
      },
      fail: (command, output) =>
        send('PostToolUseFailure', { ...session.propose(command), error: `Exit code 1\n${output}` }),
    };
    session.prompt(prompt);
    return session;
  }
}
