// Generated from crates/dashboard/src/api.rs and page.ftl by `cargo test`.

export type Account = { id: string, at: Time, author: Author, session: string, turn: string, prompt: string, summary: string, isUndone: boolean, };

export type Action = "block" | "ask" | "remind";

export type Answers = { settings: Settings, words: Words, pulse: string, projects: Array<Project>, overview: Overview, helps: Paged<Occasion>, figures: Figures, losses: Paged<Occasion>, dismissLoss: null, sessions: Sessions, session: Story, snapshots: Snapshots, snapshot: Snapshot, difference: Difference, undo: Plan, rules: Rules, addRule: Edited, saveRule: Edited, tryRule: Trial, judge: Judgement, tryPrompt: Rehearsal, runbook: Runbook, lessons: Paged<LessonRow>, lesson: LessonPage, earlierLesson: EarlierLesson, saveLesson: Edited, archiveLesson: null, restoreLesson: null, skills: Paged<Skill>, skill: SkillPage, skillDiff: string, pinSkill: null, archiveSkill: null, restoreSkill: null, proposals: Paged<Proposal>, decide: null, };

export type Author = "agent" | "undo" | "outside";

export type BrokenRule = { path: string, problem: string, };

export type Call = { "call": "settings", } | { "call": "words", } | { "call": "pulse", } | { "call": "projects", } | { "call": "overview", days: number, width: number, } | { "call": "helps", help: Help, days: number, page: number, } | { "call": "figures", days: number, width: number, } | { "call": "losses", page: number, } | { "call": "dismissLoss", root: string, snapshot: string, } | { "call": "sessions", filter: Filter, project: string | null, query: string | null, page: number, } | { "call": "session", id: string, spot: Position, width: number, } | { "call": "snapshots", root: string | null, project: string | null, page: number, } | { "call": "snapshot", root: string, id: string, page: number, } | { "call": "difference", root: string, id: string, path: string, } | { "call": "undo", undo: Undo, shown: string | null, } | { "call": "rules", project: string, page: number, } | { "call": "addRule", project: string, reach: Reach, terms: Terms, text: string, } | { "call": "saveRule", path: string, terms: Terms, text: string, stamp: string, } | { "call": "tryRule", project: string, terms: Terms, } | { "call": "judge", project: string, tried: TriedCall, } | { "call": "tryPrompt", project: string, prompt: string, } | { "call": "runbook", project: string, } | { "call": "lessons", query: string, project: string, archived: boolean, page: number, } | { "call": "lesson", path: string, } | { "call": "earlierLesson", path: string, version: number, } | { "call": "saveLesson", path: string, text: string, stamp: string, } | { "call": "archiveLesson", path: string, stamp: string, } | { "call": "restoreLesson", path: string, version: number | null, stamp: string, } | { "call": "skills", page: number, } | { "call": "skill", skill: SkillName, } | { "call": "skillDiff", skill: SkillName, version: number, } | { "call": "pinSkill", skill: SkillName, pinned: boolean, stamp: string, } | { "call": "archiveSkill", skill: SkillName, stamp: string, } | { "call": "restoreSkill", skill: SkillName, version: number | null, stamp: string, } | { "call": "proposals", page: number, } | { "call": "decide", id: string, project: string | null, accept: boolean, };

export type ChangedFile = { path: string, change: How, added: number, removed: number, };

export type Check = { command: string, outcome: CheckOutcome, fresh: boolean, partial: boolean, kind: string | null, tally: Tally | null, };

export type CheckOutcome = "passed" | "failed" | "unknown";

export type Commit = { id: string, subject: string, };

export type Comparison = { given: Side, withheld: Side, difference: Interval | null, };

export type Conclusion = "tooEarly" | "helps" | "harms";

export type Day = { date: string, sessions: number, errors: number, repeatedErrors: number, characters: number, };

export type Difference = { "kind": "text", patch: string, } | { "kind": "secret" } | { "kind": "opaque" } | { "kind": "notKept" };

export type Doubt = "noFix" | "bypass" | "passingError" | "anotherCommand" | "unclearCause";

export type EarlierLesson = { html: string,
/**
 * From that version to the latest.
 */
patch: string, };

export type Edited = { redacted: boolean, };

export type Effect = { conclusion: Conclusion, repeatedErrors: Comparison, callsToRecovery: Comparison, };

export type Fate = "approved" | "permitted" | "ranUnasked" | "denied" | "blocked" | "unanswered" | "notGranted";

export type Figures = { errorsChart: string, charactersChart: string, report: Report, };

export type Files = { names: Array<string>, count: number, };

export type Filter = "all" | "wrong" | "running";

export type Firing = { mark: number, at: Time, session: string, title: string, call: string | null, };

export type Git = { commits: Array<Commit>, unpushed: number, uncommitted: Array<string>, usersFiles: Array<string>, };

export type Given = { id: Whereabouts, why: string, };

export type Help = "stopped" | "restored" | "held" | "reused";

export type Helped = { mistakesStopped: number, workBroughtBack: number, falseClaimsHeld: number, fixesReused: number, };

export type HostActivity = { host: string, at: Time | null, silence: Silence | null, };

export type How = "added" | "removed" | "edited";

export type Interval = { estimate: number, low: number, high: number, };

export type Job = "setup" | "test" | "lint" | "types" | "build";

export type Judgement = { verdict: Stance, account: string, isBuiltIn: boolean, };

export type LanguageTag = "en" | "zh";

export type LessonKind = "patterns" | "entities" | "preferences" | "experiences";

export type LessonPage = { lesson: Scored, html: string,
/**
 * Its whole file, unless it is archived.
 */
source: string | null, stamp: string,
/**
 * Why it is withheld.
 */
doubt: Doubt | null, versions: Array<Version>, rule: RulePage | null, };

export type LessonRow = { id: Whereabouts, title: string, isWithheld: boolean, };

export type Loss = { "state": "open", files: Files, canComeBack: boolean, } | { "state": "back" } | { "state": "rewritten" } | { "state": "gone" };

export type Mark = { id: number,
/**
 * The number of the first call that comes after it.
 */
before: number,
/**
 * The call that it is about.
 */
call: number | null, kind: MarkKind,
/**
 * The name of the rule, the detector or the occasion.
 */
reason: string,
/**
 * What a person is told of it.
 */
account: string,
/**
 * The exact message, which is shown and never read.
 */
text: string, isForTheModel: boolean, };

export type MarkKind = "recall" | "withheld" | "arm" | "recovered" | "ask" | "rule" | "warn" | "notice" | "learn" | "invite" | "hold" | "unverified";

export type Moment = { "kind": "prompt", text: string, } | { "kind": "answer", call: string, answer: Fate, } | { "kind": "claim", claim: string, evidence: string, } | { "kind": "changed", call: string, root: string, snapshot: string, files: Files, lost: Files, loss: Loss | null, } | { "kind": "reused", fix: string, } | { "kind": "receipt", changed: Files, files: Array<ChangedFile>, checks: Array<Check>, git: Git | null, concerns: Array<string>, } | { "kind": "undone", root: string, snapshot: string, restored: Files, removed: Files, isRedo: boolean, isTakenBack: boolean, };

export type Occasion = { id: number, at: Time, help: Help | null, moment: Moment, session: string | null, title: string | null, project: string | null, };

export type Outcome = "success" | "failure" | "unknown" | "refusal" | "pending";

export type Outcomes = { given: number, cleared: number, persisted: number, };

export type Overview = { hosts: Array<HostActivity>, problems: Array<Problem>,
/**
 * The latest few of those that are open.
 */
losses: Array<Occasion>, openLosses: number, openProposals: number, latest: Array<Occasion>, chart: string, report: Report, };

export type Paged<Row> = { rows: Array<Row>, total: number,
/**
 * Counts from 0.
 */
page: number, pages: number, };

export type PastFiring = { at: Time, call: string | null, };

export type Placed = { id: number, at: Time,
/**
 * The number of the first call that comes after it.
 */
before: number,
/**
 * The id of the last mark that came before it.
 */
mark: number, moment: Moment, };

export type Plan = { restored: Array<string>, removed: Array<string>, refs: Array<string>, skipped: Array<Skipped>, unsure: Array<string>,
/**
 * The snapshot that undoes this undo.
 */
id: string | null,
/**
 * Sent back as `shown`, it has exactly this carried out.
 */
plan: string, prompt: string, commitsSince: number | null, };

export type Position = { page: number | null, moment: number | null, mark: number | null, };

export type Problem = { what: string, at: Time, };

export type Project = { key: string,
/**
 * Its remote, else its folder. Unknown until a session has run there.
 */
location: string | null, };

export type Proposal = { id: string, project: string | null, createdAt: Time, state: ProposalState, title: string, reason: string, evidence: Array<string>, patch: string, };

export type ProposalState = "open" | "accepted" | "rejected";

export type Reach = "project" | "repository" | "everywhere";

export type Recoveries = { count: number, medianCalls: number | null, };

export type Recurring = { project: string, error: string, sessions: number, };

export type Rehearsal = { "kind": "recalled", lessons: Array<Given>, message: string, } | { "kind": "silent", why: string, };

export type Report = { helped: Helped, days: Array<Day>, recoveryWithLesson: Recoveries, recoveryWithoutLesson: Recoveries, bestLessons: Array<Scored>, worstLessons: Array<Scored>, unmendedErrors: Array<Recurring>, regressedSkills: Array<string>, effect: Effect | null, };

export type RulePage = { terms: Terms, text: string, effect: string, firings: Array<Firing>, };

export type RuleRow = { id: Whereabouts, text: string, action: Action, effect: string, fired: number, stamp: string, };

export type Rules = { list: Paged<RuleRow>, broken: Array<BrokenRule>,
/**
 * The project has a working copy on the disk.
 */
hasFolder: boolean, };

export type Runbook = { lines: Array<RunbookLine>, isGiven: boolean, };

export type RunbookLine = { job: Job, run: string, isOnce: boolean, lesson: Scored, stamp: string, };

export type Scored = { id: Whereabouts, title: string, record: Outcomes, standing: Standing, learnt: boolean, };

export type Session = { id: string, project: string, title: string, host: string | null, parent: string | null, started: Time, seen: Time, isRunning: boolean, wentWrong: boolean, calls: number, failures: number, helps: Array<Help>, };

export type Sessions = { list: Paged<Session>, all: number, wrong: number, running: number, };

export type Settings = {
/**
 * Unless it is left to the browser.
 */
language: LanguageTag | null, };

export type Side = { sessions: number, mean: number | null, };

export type Silence = "always" | "sinceItsHooksChanged" | "long";

export type Skill = { id: SkillName, description: string, status: Status, uses: number, lastUsedAt: Time | null, daysUntilStale: number | null, errors: Array<string>, };

export type SkillName = { name: string,
/**
 * The key of the project that holds it, unless it is for all.
 */
project: string | null, };

export type SkillPage = { skill: Skill, html: string, record: Outcomes, versions: Array<Version>, stamp: string, };

export type Skipped = { path: string, why: string, };

export type Snapshot = { account: Account, files: Paged<Touched>, };

export type SnapshotRow = { account: Account,
/**
 * The first few.
 */
names: Array<string>, count: number, removes: boolean, hasUnsure: boolean, };

export type Snapshots = { list: Paged<SnapshotRow>,
/**
 * The working copies that have snapshots.
 */
copies: Array<string>,
/**
 * The one that is listed.
 */
root: string, isOn: boolean, };

export type Stance = "allow" | "warn" | "ask" | "block";

export type Standing = "unproven" | "confirmed" | "failing" | "obsolete" | "broken";

export type Status = "active" | "stale" | "pinned" | "foreign" | "archived";

export type Story = { session: Session, subagents: Array<Session>, calls: Array<ToolCall>, marks: Array<Mark>, moments: Array<Placed>, chart: string, page: number, pages: number, };

export type Tally = { passed: number, failed: number, skipped: number, };

export type Template = { one: string, other: string, };

export type Terms = { commands: Array<string>, paths: Array<string>, reads: Array<string>, finish: boolean, require: Array<string>, branch: Array<string>, adds: Array<string>, new: boolean, with: Array<string>, matches: Array<string>, message: Array<string>, action: Action, };

export type Time = string;

export type ToolCall = { number: number, summary: string, outcome: Outcome, error: string | null, pHat: number, mode: string, };

export type Touched = { path: string, how: How, isUnsure: boolean, };

export type Trial = { effect: string, sessions: number, cutShort: boolean, fired: number,
/**
 * The latest few.
 */
firings: Array<PastFiring>, };

export type TriedCall = { "kind": "command", "text": string } | { "kind": "write", "text": string } | { "kind": "read", "text": string };

export type Undo = { root: string, id: string, only: Array<string>, lost: boolean, all: boolean, };

export type Version = { number: number, until: Time, reason: string, };

export type Whereabouts = { name: string, path: string, kind: LessonKind, project: string | null, isInRepository: boolean,
/**
 * Where it comes from, if it is only on a server.
 */
origin: string | null, };

export type Words = { en: { [key in string]: Template }, zh: { [key in string]: Template }, };

/** The names of each message's arguments. */
export type Messages = {
  "page-a-call": never;
  "page-a-prompt": never;
  "page-a-subagent": never;
  "page-accept": never;
  "page-action-ask": never;
  "page-action-block": never;
  "page-action-remind": never;
  "page-advice-allowed": never;
  "page-advice-claimed-write": never;
  "page-advice-forgotten": never;
  "page-advice-lost-work": never;
  "page-advice-other": never;
  "page-advice-undone": never;
  "page-all": never;
  "page-all-lessons": never;
  "page-all-projects": never;
  "page-answer-approved": never;
  "page-answer-blocked": never;
  "page-answer-denied": never;
  "page-answer-dropped": never;
  "page-answer-not-granted": never;
  "page-answer-open": never;
  "page-answer-permitted": never;
  "page-answer-ran-unasked": never;
  "page-answer-unanswered": never;
  "page-archive": never;
  "page-archived": never;
  "page-author-agent": "summary";
  "page-author-outside": never;
  "page-author-undo": never;
  "page-best-lessons": never;
  "page-best-lessons-none": never;
  "page-bring-back": never;
  "page-brought-back": "restored";
  "page-call": never;
  "page-call-count": "count";
  "page-call-trial": never;
  "page-call-trial-field": never;
  "page-call-trial-harmless": never;
  "page-calls-with-failures": "count" | "failures";
  "page-cancel": never;
  "page-changed-files": "files";
  "page-changes-since": never;
  "page-characters": never;
  "page-claim-denied": "evidence";
  "page-claim-said": "claim";
  "page-close": never;
  "page-comma": never;
  "page-condition-adds": never;
  "page-condition-branch": never;
  "page-condition-matches": never;
  "page-condition-message": never;
  "page-condition-new": never;
  "page-condition-require": never;
  "page-condition-with": never;
  "page-conditions": never;
  "page-control-chart": never;
  "page-control-estimate": never;
  "page-day": never;
  "page-day-count": "count";
  "page-diff-not-kept": never;
  "page-diff-opaque": never;
  "page-diff-secret": never;
  "page-dismiss": never;
  "page-done": never;
  "page-doubt-anotherCommand": never;
  "page-doubt-bypass": never;
  "page-doubt-noFix": never;
  "page-doubt-passingError": never;
  "page-doubt-unclearCause": never;
  "page-edit": never;
  "page-edit-collision": never;
  "page-edit-file": never;
  "page-effect-harms": "given" | "withheld";
  "page-effect-helps": "given" | "withheld";
  "page-effect-too-early": "count" | "withheld";
  "page-end-of-turn": never;
  "page-errors": never;
  "page-every-project": never;
  "page-false-claims-held": never;
  "page-false-claims-held-meaning": never;
  "page-figures-about": never;
  "page-figures-calls-from-error-recovery": never;
  "page-figures-caveat": never;
  "page-figures-characters-given-agent": never;
  "page-figures-charts-table": never;
  "page-figures-difference-95-interval": never;
  "page-figures-do-lessons-help": never;
  "page-figures-errors-by-day": never;
  "page-figures-errors-that-cleared": never;
  "page-figures-median-calls-recovery": never;
  "page-figures-met-before-project": never;
  "page-figures-repeated-errors-session": never;
  "page-figures-too-early-tell": never;
  "page-figures-with-a-lesson": never;
  "page-files-and-more": "count" | "files";
  "page-fixes-reused": never;
  "page-fixes-reused-meaning": never;
  "page-folder": never;
  "page-folder-gone": "root";
  "page-for-every-project": never;
  "page-from-turn": "prompt";
  "page-given-command": never;
  "page-given-error": never;
  "page-given-meaning": never;
  "page-given-preference": never;
  "page-given-runbook": never;
  "page-given-words": "words";
  "page-go-ahead": never;
  "page-helps-an-undo-removed": "removed";
  "page-helps-cleared-after-lesson": never;
  "page-helps-cleared-with-fix": "fix";
  "page-helps-held-a-claim": never;
  "page-helps-held-the-claim": "claim";
  "page-helps-none": "days";
  "page-history": never;
  "page-history-none": never;
  "page-host-ask-doctor": never;
  "page-host-gone-silent": "host" | "time";
  "page-host-hooks-changed": never;
  "page-host-never-heard": "host";
  "page-how-many": never;
  "page-in-repository-of": "project";
  "page-its-session": never;
  "page-its-task": never;
  "page-just-now": never;
  "page-last-heard": "time";
  "page-last-on": "lastUsedAt";
  "page-lately": never;
  "page-learnt-automatically": never;
  "page-lessons": never;
  "page-lessons-about": never;
  "page-lessons-for-every-project": never;
  "page-lessons-go-back": never;
  "page-lessons-has-it-helped": never;
  "page-lessons-no-lesson-matches": never;
  "page-lessons-none": never;
  "page-light-dark": never;
  "page-loss-back": never;
  "page-loss-gone": never;
  "page-loss-open": "files";
  "page-loss-rewritten": never;
  "page-loss-title": "call" | "files";
  "page-loss-unkept": "files";
  "page-losses-about": never;
  "page-losses-all": "count";
  "page-losses-none": never;
  "page-losses-title": never;
  "page-mark-ask": never;
  "page-mark-hold": never;
  "page-mark-invite": never;
  "page-mark-learn": never;
  "page-mark-rule-objected": never;
  "page-mark-rule-told": never;
  "page-mark-unverified": never;
  "page-mark-withheld": never;
  "page-measure": never;
  "page-met-before": never;
  "page-mistakes-stopped": never;
  "page-mistakes-stopped-meaning": never;
  "page-mode": never;
  "page-needs-you": never;
  "page-new": never;
  "page-next": never;
  "page-no-answer-from-server": never;
  "page-no-difference": never;
  "page-no-folder": never;
  "page-no-project": never;
  "page-no-proposals": never;
  "page-no-session-matches": never;
  "page-no-such-project": never;
  "page-no-such-session": never;
  "page-not-enforced": never;
  "page-not-measured": never;
  "page-nothing-recalled": "why";
  "page-notice-cycle": never;
  "page-notice-other": never;
  "page-notice-recurring-error": never;
  "page-notice-repeat": never;
  "page-notice-reverted-edits": never;
  "page-notice-stalled": never;
  "page-notice-stop": never;
  "page-other-language": never;
  "page-outcome": never;
  "page-outdated": never;
  "page-overview": never;
  "page-overview-a-doubtful-lesson": never;
  "page-overview-day-by-day": never;
  "page-overview-not-heard-yet": never;
  "page-overview-quiet": never;
  "page-overview-see-the-figures": never;
  "page-overview-skill-regressed": never;
  "page-overview-title": never;
  "page-overview-what-it-cost": never;
  "page-overview-what-page-will-count": never;
  "page-overview-what-you-got": never;
  "page-overview-worth-keeping": never;
  "page-pin": never;
  "page-previous": never;
  "page-project": never;
  "page-prompt-project": never;
  "page-prompt-trial": never;
  "page-proposals": never;
  "page-proposals-about": never;
  "page-proposals-waiting": "count";
  "page-reach-everywhere": never;
  "page-reach-project": never;
  "page-reach-repository": never;
  "page-recall-after-compaction": never;
  "page-recall-at-command": never;
  "page-recall-at-failure": never;
  "page-recall-at-prompt": never;
  "page-recall-briefing": never;
  "page-receipt": never;
  "page-receipt-committed": never;
  "page-receipt-more-files": "count";
  "page-receipt-stale": never;
  "page-receipt-tally": "failed" | "passed" | "skipped";
  "page-receipt-unchanged": never;
  "page-receipt-uncommitted": "files";
  "page-receipt-unpushed": "count";
  "page-receipt-users-files": "files";
  "page-record": "cleared" | "given" | "persisted";
  "page-record-none": never;
  "page-reject": never;
  "page-remarks-see-the-changes": never;
  "page-remarks-the-exact-message": never;
  "page-remove": never;
  "page-remove-it": never;
  "page-removed": never;
  "page-removed-files": never;
  "page-removed-to-archive": never;
  "page-restore": never;
  "page-restored": never;
  "page-roll-back": never;
  "page-rule-fired": "count";
  "page-rule-reach": never;
  "page-rule-text": never;
  "page-rule-then": never;
  "page-rule-triggers": never;
  "page-rules": never;
  "page-rules-about": never;
  "page-rules-add-a-rule": never;
  "page-rules-add-the-rule": never;
  "page-rules-has-not-fired": never;
  "page-rules-no-folder": never;
  "page-rules-none": never;
  "page-rules-not-fired-yet": never;
  "page-rules-where-it-fired": never;
  "page-runbook": never;
  "page-runbook-about": never;
  "page-runbook-how-learnt": never;
  "page-runbook-none": never;
  "page-runbook-off": never;
  "page-runbook-once": never;
  "page-running": never;
  "page-save": never;
  "page-saved-redacted": never;
  "page-search": never;
  "page-search-lessons": never;
  "page-search-prompts": never;
  "page-session-count": "count";
  "page-session-parent": never;
  "page-sessions": never;
  "page-sessions-about": never;
  "page-sessions-none": never;
  "page-sessions-none-running": never;
  "page-sessions-none-wrong": never;
  "page-show-version": never;
  "page-silent-follow-up": never;
  "page-silent-keyword": "keyword";
  "page-silent-no-match": never;
  "page-silent-off": never;
  "page-silent-unfit": "name";
  "page-silent-weak": "name" | "score" | "threshold";
  "page-skill-ignored": "error";
  "page-skills": never;
  "page-skills-about": never;
  "page-skills-days-until-stale": "daysUntilStale";
  "page-skills-none": never;
  "page-skip-changed-since": never;
  "page-skip-checked-out": never;
  "page-skip-failed": "cause";
  "page-skip-history": never;
  "page-skip-in-use": never;
  "page-skip-not-kept": never;
  "page-skip-only-copy": never;
  "page-skip-outside": never;
  "page-skip-partly": never;
  "page-skip-too-large": never;
  "page-snapshots-about": never;
  "page-snapshots-none": never;
  "page-snapshots-off": never;
  "page-snapshots-undo-these-changes": never;
  "page-snapshots-undo-this-edit": never;
  "page-stopped": "call";
  "page-story-handed-subagent": never;
  "page-story-session-without-prompt": never;
  "page-technical-details": never;
  "page-term-accepted": never;
  "page-term-active": never;
  "page-term-added": never;
  "page-term-allow": never;
  "page-term-archived": never;
  "page-term-ask": never;
  "page-term-block": never;
  "page-term-broken": never;
  "page-term-build": never;
  "page-term-confirmed": never;
  "page-term-conservative": never;
  "page-term-curated": never;
  "page-term-deep": never;
  "page-term-deleted-by-hand": never;
  "page-term-edited": never;
  "page-term-edited-by-hand": never;
  "page-term-entities": never;
  "page-term-experiences": never;
  "page-term-failed": never;
  "page-term-failing": never;
  "page-term-failure": never;
  "page-term-fast": never;
  "page-term-file-removed": never;
  "page-term-file-written": never;
  "page-term-foreign": never;
  "page-term-forgotten": never;
  "page-term-lint": never;
  "page-term-moved": never;
  "page-term-obsolete": never;
  "page-term-open": never;
  "page-term-partial": never;
  "page-term-passed": never;
  "page-term-patched": never;
  "page-term-patterns": never;
  "page-term-pending": never;
  "page-term-pinned": never;
  "page-term-preferences": never;
  "page-term-promoted": never;
  "page-term-refusal": never;
  "page-term-rejected": never;
  "page-term-relearnt": never;
  "page-term-remind": never;
  "page-term-removed": never;
  "page-term-replaced": never;
  "page-term-rolled-back": never;
  "page-term-running": never;
  "page-term-setup": never;
  "page-term-stale": never;
  "page-term-success": never;
  "page-term-superseded": never;
  "page-term-test": never;
  "page-term-types": never;
  "page-term-undone": never;
  "page-term-unknown": never;
  "page-term-unpinned": never;
  "page-term-unproven": never;
  "page-term-unsure": never;
  "page-term-withheld": never;
  "page-term-wrong": never;
  "page-the-figures": never;
  "page-the-lesson": never;
  "page-too-long-to-try": "limit";
  "page-trial-count": "count" | "sessions";
  "page-trial-cut-short": never;
  "page-trial-effect": "effect";
  "page-trial-no-sessions": never;
  "page-trials-kind-of-call": never;
  "page-trigger-command": never;
  "page-trigger-finish": never;
  "page-trigger-read": never;
  "page-trigger-write": never;
  "page-try": never;
  "page-try-on-past": never;
  "page-turn-without-prompt": never;
  "page-undo": never;
  "page-undo-already-so": never;
  "page-undo-ask-refs": never;
  "page-undo-ask-remove": never;
  "page-undo-ask-restore": never;
  "page-undo-back-in-git": never;
  "page-undo-files-changed-since-preview": never;
  "page-undo-from-call": never;
  "page-undo-from-turn": never;
  "page-undo-from-undo": never;
  "page-undo-git-moved-since": never;
  "page-undo-include-unsure": never;
  "page-undo-no-other-file-touched": never;
  "page-undo-nothing": never;
  "page-undo-nothing-was-changed": never;
  "page-undo-skipped": never;
  "page-undo-taken-back": never;
  "page-undo-unsure": never;
  "page-undo-way-back": never;
  "page-undo-will-bring-refs": never;
  "page-undo-will-remove": never;
  "page-undo-will-restore": never;
  "page-uneventful-calls": "count";
  "page-unmended-errors": never;
  "page-unpin": never;
  "page-uses": "uses";
  "page-verdict-allow": never;
  "page-verdict-ask": never;
  "page-verdict-block": never;
  "page-verdict-guard": never;
  "page-verdict-warn": never;
  "page-welcome-aboard": never;
  "page-welcome-about": never;
  "page-welcome-connect": never;
  "page-welcome-connect-how": never;
  "page-welcome-learn": never;
  "page-welcome-learn-how": never;
  "page-welcome-steps": never;
  "page-welcome-work": never;
  "page-welcome-work-how": never;
  "page-went-wrong": never;
  "page-what-happens": never;
  "page-with-lessons": never;
  "page-withheld-since": "why";
  "page-without": never;
  "page-work-brought-back": never;
  "page-work-brought-back-meaning": never;
  "page-worth-helped": "count" | "sessions";
  "page-worth-tokens": "tokens";
  "page-you-asked": never;
};
