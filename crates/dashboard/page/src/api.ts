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
export type Session = Record<'id' | 'project' | 'title' | 'seen', string> &
  Record<'calls' | 'failures' | 'marks', number>;
export interface Call {
  number: number;
  summary: string;
  outcome: 'success' | 'failure' | 'refusal' | 'pending';
  error: string | null;
  pHat: number;
  mode: 'fast' | 'deep' | 'conservative';
}
export interface Mark {
  id: number;
  before: number;
  kind: 'recall' | 'ask' | 'rule' | 'warn' | 'notice' | 'learn' | 'invite' | 'hold' | 'unverified';
  reason: string;
  text: string;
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
  overview: {
    lastPrompt: string | null;
    problems: { what: string; at: string }[];
    lessons: number;
    errorsChart: string;
    charactersChart: string;
    report: {
      days: Day[];
      decisions: Partial<Record<Mark['kind'], number>>;
      recoveryWithLesson: Recoveries;
      recoveryWithoutLesson: Recoveries;
      bestLessons: Scored[];
      worstLessons: Scored[];
      regressedSkills: { name: string; rollback: string }[];
    };
  };
  sessions: Paged<Session>;
  session: Paging & { session: Session; chart: string; calls: Call[]; marks: Mark[] };
  lessons: Paged<LessonEntry> & { projects: string[] };
  lesson: Scored & { html: string; source: Source | null; versions: Version[] };
  recall: { lessons: { lesson: LessonEntry; why: string }[]; text: string | null };
  skills: Paged<Skill>;
  skill: Skill & { html: string; record: Outcomes; versions: Version[] };
  skillDiff: string;
  proposals: Paged<Proposal>;
}
export type Change =
  'saveLesson' | 'archiveLesson' | 'restoreLesson' | 'pinSkill' | 'archiveSkill' | 'restoreSkill' | 'decide';
export type Answer<Name> = Name extends keyof Answers ? Answers[Name] : unknown;

/** An edit has met someone else's. */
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
