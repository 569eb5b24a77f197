// A home that has been in heavy use, and the calls that each view of the dashboard makes.

import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { call, words } from './data.ts';
import { Bare, Host, steersman } from './harness.ts';

/** This many sessions are really played. The others are copies of them, spread over the last 30 days. */
const PLAYED = 25;
const CALLS = 40;
/** A session is given at most a few lessons. */
const LESSONS_TRIED = 2000;

/** Gives `home`, whose lessons are in place, this many sessions in the working copy `cwd`. */
export async function fill(home: string, cwd: string, sessions: number): Promise<void> {
  writeFileSync(join(home, 'steersman/config.yaml'), 'gates: { receipt: false }');
  const host = await Host.start(home);
  for (let number = 0; number < PLAYED; number++) {
    const agent = host.agent(`session-${number}`);
    await host.step(agent, words(30));
    for (const next of Array.from({ length: CALLS }, call)) {
      await host.call(agent, next);
      await host.step(agent);
    }
    host.endTurn(agent);
    await host.step(agent);
  }
  await host.stop();

  const bare = new Bare(home, cwd);
  await bare.prompt(words(30));
  for (let number = 0; number < 60; number++) {
    const made = { callId: String(number), within: null, name: 'bash', arguments: { command: 'make' } };
    await bare.ask({ kind: 'call', call: made });
    writeFileSync(join(cwd, 'main.txt'), Array.from({ length: 500 }, () => words(8)).join('\n'));
    await bare.ask({ kind: 'result', call: made, result: { isError: false, code: null, text: '' } });
  }
  await bare.child.stop();
  multiply(home, sessions / PLAYED - 1);
  steersman(home, 'index');
}

function multiply(home: string, copies: number): void {
  const db = new DatabaseSync(join(home, 'steersman/evidence.db'));
  db.exec(`BEGIN; CREATE TEMP TABLE copies AS WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${copies})
      SELECT '-' || n AS suffix, n % 30 * 86400000 AS age FROM numbers;
    INSERT INTO sessions(id, project, title, started, seen)
      SELECT id || suffix, project, title, started - age, seen - age FROM copies, sessions WHERE id != 'bare';
    INSERT INTO calls(session, number, at, summary, outcome, error, signature, p_hat, mode)
      SELECT session || suffix, number, at - age, summary, outcome, error, signature, p_hat, mode FROM copies, calls WHERE session != 'bare';
    INSERT INTO decisions(session, at, call, next_call, kind, reason, text, account, is_for_the_model)
      SELECT session || suffix, at - age, call, next_call, kind, reason, text, account, is_for_the_model FROM copies, decisions WHERE session != 'bare';
    INSERT INTO moments(session, at, next_call, decision, detail)
      SELECT session || suffix, at - age, next_call, decision, detail FROM copies, moments WHERE session != 'bare';
    INSERT INTO moments(session, at, next_call, decision, detail, help, is_trouble)
      SELECT id, seen, 1, 0, json_object('kind', 'claim', 'claim', title, 'evidence', title), 'held', 1 FROM sessions`);
  const trial = db.prepare("INSERT INTO trials(subject, revision, session, at, verdict) VALUES (?, '', '', 0, 1)");
  for (const file of readdirSync(join(home, 'steersman/lessons/experiences')).slice(0, LESSONS_TRIED))
    trial.run(`experiences/${file}`);
  db.exec('COMMIT');
  db.close();
}

/** The answer to one call of the page. */
export async function ask(bare: Bare, details: object): Promise<string> {
  const headers = { 'content-type': 'application/json' };
  const request = { method: 'POST', path: 'api', headers, body: JSON.stringify(details), local: true, vouched: true };
  const { page } = await bare.ask({ kind: 'page', request });
  if (page?.status !== 200) throw new Error(`${request.body} got ${page?.body}`);
  return page.body;
}

/** Each view with its calls. The page asks for the projects before any of them. */
export async function views(bare: Bare): Promise<Record<string, object[]>> {
  const [{ key: project }] = JSON.parse(await ask(bare, { call: 'projects' }));
  const { root, list } = JSON.parse(await ask(bare, { call: 'snapshots', page: 0 }));
  const [snapshot, common] = [
    { root, id: list.rows[0].account.id },
    { days: 30, width: 1000, page: 0, project },
  ];
  const calls: Record<string, object[]> = {
    'the first page': [{ call: 'overview' }],
    'the moments behind a count': [{ call: 'helps', help: 'held' }],
    'the figures': [{ call: 'figures' }],
    sessions: [{ call: 'sessions', filter: 'all' }],
    'sessions that went wrong, the last page': [{ call: 'sessions', filter: 'wrong', page: 999 }],
    'a session': [{ call: 'session', id: 'session-0', spot: {} }],
    snapshots: [{ call: 'snapshots' }],
    'a snapshot with a diff': [
      { call: 'snapshot', ...snapshot },
      { call: 'difference', ...snapshot, path: 'main.txt' },
    ],
    rules: [{ call: 'rules' }],
    'the runbook': [{ call: 'runbook' }],
    lessons: [{ call: 'lessons', query: '', project: '', archived: false }],
    'a search of lessons': [{ call: 'lessons', query: words(3), project: '', archived: false }],
    'a lesson': [{ call: 'lesson', path: 'experiences/mem_lesson-1.md' }],
    skills: [{ call: 'skills' }],
    proposals: [{ call: 'proposals' }],
  };
  const whole = (own: object[]): object[] => [
    { call: 'projects' },
    ...own.map((details) => ({ ...common, ...details })),
  ];
  return Object.fromEntries(Object.entries(calls).map(([view, own]) => [view, whole(own)]));
}
