// The calls of `crates/dashboard/src/api.rs`, and what each answers.

export interface Paging {
  page: number;
  pages: number;
}
type Paged<Row> = Paging & { rows: Row[]; total: number };

export type Outcomes = Record<'given' | 'cleared' | 'persisted' | 'held', number>;
export interface Version {
  number: number;
  until: string;
  reason: string;
}
export interface LessonEntry {
  name: string;
  title: string;
  type: string;
  project: string | null;
  path: string;
  origin?: string;
}
export type Scored = LessonEntry & {
  record: Outcomes;
  standing: 'unproven' | 'confirmed' | 'failing' | 'obsolete';
  learnt: boolean;
};
export interface Source {
  text: string;
  stamp: string;
}
export type Day = { date: string } & Record<'sessions' | 'errors' | 'repeatedErrors' | 'characters', number>;
export interface Recoveries {
  count: number;
  medianCalls: number | null;
}
export interface Comparison {
  given: { sessions: number; mean: number | null };
  withheld: { sessions: number; mean: number | null };
  difference: Record<'estimate' | 'low' | 'high', number> | null;
}
export interface Effect {
  conclusion: 'tooEarly' | 'helps' | 'harms';
  repeatedErrors: Comparison;
  callsToRecovery: Comparison;
}
export interface Report {
  helped: Record<'mistakesStopped' | 'workBroughtBack' | 'falseClaimsHeld' | 'fixesReused', number>;
  days: Day[];
  recoveryWithLesson: Recoveries;
  recoveryWithoutLesson: Recoveries;
  bestLessons: Scored[];
  worstLessons: Scored[];
  regressedSkills: { name: string }[];
  effect: Effect | null;
}
export interface Heard {
  host: string;
  at: string | null;
  silence: 'always' | 'sinceItsHooksChanged' | 'long' | null;
}
export interface Project {
  key: string;
  location: string | null;
}

export type Help = 'stopped' | 'restored' | 'held' | 'reused';
export interface Files {
  names: string[];
  count: number;
}
export type Fate = 'approved' | 'permitted' | 'ranUnasked' | 'denied' | 'blocked' | 'unanswered' | 'notGranted';
export interface Check {
  command: string;
  outcome: 'passed' | 'failed' | 'unknown';
  fresh: boolean;
}
export type Moment =
  | { kind: 'prompt'; text: string }
  | { kind: 'answer'; call: string; answer: Fate }
  | { kind: 'claim'; claim: string; evidence: string; inChinese?: string }
  | { kind: 'changed'; call: string; root: string; snapshot: string; files: Files; lost: Files }
  | { kind: 'reused'; fix: string }
  | { kind: 'receipt'; changed: Files; checks: Check[]; concerns: string[] }
  | { kind: 'undone'; root: string; snapshot: string; restored: Files; removed: Files };
export type MomentOf<Kind extends Moment['kind']> = Extract<Moment, { kind: Kind }>;
export interface Occasion<Of = Moment> {
  id: number;
  at: string;
  help: Help | null;
  moment: Of;
  session: string | null;
  title: string | null;
  project: string | null;
}

export type Session = Record<'id' | 'project' | 'title' | 'started' | 'seen', string> & {
  parent: string | null;
  isRunning: boolean;
  wentWrong: boolean;
  calls: number;
  failures: number;
  helps: Help[];
};
export interface Call {
  number: number;
  summary: string;
  outcome: 'success' | 'failure' | 'unknown' | 'refusal' | 'pending';
  error: string | null;
  pHat: number;
  mode: 'fast' | 'deep' | 'conservative';
}
export interface Mark {
  id: number;
  at: string;
  before: number;
  kind: string;
  reason: string;
  text: string;
}
export interface Placed {
  id: number;
  at: string;
  before: number;
  mark: number;
  moment: Moment;
}
export interface Story {
  session: Session;
  subagents: Session[];
  calls: Call[];
  marks: Mark[];
  moments: Placed[];
}

export interface Terms {
  /** What it does, in English and in Chinese. */
  effect: [string, string];
  action: 'block' | 'ask' | 'remind';
}
export interface Firing {
  mark: number;
  at: string;
  session: string;
  title: string;
  call: string | null;
}

export interface Touched {
  path: string;
  how: 'added' | 'removed' | 'edited';
  isUnsure: boolean;
}
export type Account = Record<'id' | 'at' | 'session' | 'summary', string> & {
  author: 'agent' | 'undo' | 'outside';
  isUndone: boolean;
  files: Touched[];
};
export type Skip =
  | 'changedSince'
  | 'partly'
  | 'checkedOut'
  | 'notKept'
  | 'tooLarge'
  | 'onlyCopy'
  | 'inUse'
  | 'outside'
  | 'history'
  | 'failed';
export interface Plan {
  restored: string[];
  removed: string[];
  refs: string[];
  skipped: [string, { why: Skip; cause?: string }][];
  unsure: string[];
  id: string | null;
  /** Sent back as `shown`, it has exactly this carried out. */
  plan: string;
  prompt: string;
  commitsSince: number | null;
}

export interface Skill {
  name: string;
  description: string;
  status: 'active' | 'stale' | 'pinned' | 'foreign' | 'archived';
  uses: number;
  lastUsedAt: string | null;
  daysUntilStale: number | null;
  errors: string[];
}
export type Proposal = Record<'id' | 'createdAt' | 'title' | 'reason' | 'patch', string> & {
  state: 'open' | 'accepted' | 'rejected';
  evidence: string[];
};

interface Answers {
  settings: { language: string };
  pulse: string;
  projects: Project[];
  overview: {
    hosts: Heard[];
    problems: { what: string; at: string }[];
    losses: Occasion<MomentOf<'changed'>>[];
    proposals: number;
    latest: Occasion[];
    chart: string;
    report: Report;
  };
  helps: Paged<Occasion>;
  figures: { errorsChart: string; charactersChart: string; report: Report };
  sessions: Paged<Session> & { counts: Record<'all' | 'wrong' | 'running', number> };
  session: Paging & Story & { chart: string };
  rules: Paged<Omit<LessonEntry, 'title'> & Terms & { text: string; fired: number }> & {
    broken: { path: string; problem: string }[];
  };
  tryRules: { action: Terms['action']; text: string }[];
  runbook: { lines: { job: string; run: string; isOnce: boolean; lesson: Scored }[]; isGiven: boolean };
  snapshots: Paged<{ account: Account; count: number }> & { copies: string[]; root: string; isOn: boolean };
  snapshot: Paging & { account: Account; total: number };
  difference: { kind: 'text'; patch: string } | { kind: 'secret' | 'opaque' | 'notKept' };
  undo: Plan;
  lessons: Paged<LessonEntry>;
  lesson: Scored & {
    html: string;
    source: Source | null;
    versions: Version[];
    rule?: Terms & { firings: Firing[] };
  };
  recall: { lessons: { lesson: LessonEntry; why: string }[]; text: string | null };
  skills: Paged<Skill>;
  skill: Skill & { html: string; record: Outcomes; versions: Version[] };
  skillDiff: string;
  proposals: Paged<Proposal>;
}
export type Change =
  | 'addRule'
  | 'saveLesson'
  | 'archiveLesson'
  | 'restoreLesson'
  | 'pinSkill'
  | 'archiveSkill'
  | 'restoreSkill'
  | 'decide';
export type Answer<Name> = Name extends keyof Answers ? Answers[Name] : unknown;

/** What a change was based on has changed meanwhile. */
export class Collision extends Error {}

export async function ask<Name extends keyof Answers | Change>(
  call: Name,
  details: object = {},
): Promise<Answer<Name>> {
  const response = await fetch('api', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ call, ...details }),
  });
  if (response.ok) return response.json();
  const { error }: { error: string } = await response.json().catch(() => ({ error: `HTTP ${response.status}` }));
  throw response.status === 409 ? new Collision(error) : new Error(error);
}
