### The dashboard. It fills in `{ $name }` itself, and can choose a wording only by whether `$count` is 1.

## Alerts

page-outdated = This has changed since it was shown, so nothing was done.
page-no-answer-from-server = Steersman does not answer. Is it still running?
page-close = Close

## Appearance

page-other-language = 中文
page-light-dark = Light / dark

## Dom

page-record = Given { $given }× · the error cleared { $cleared }× · it came back { $persisted }×
page-previous = ← Previous
page-next = Next →
page-record-none = Not given to the model yet in this text.
page-history = History
page-history-none = No earlier versions.
page-no-difference = No difference.

## Editing

page-remove = Remove
page-removed-to-archive = It was removed. You can restore it from the archive under Lessons.
page-saved-redacted = It was saved, with a secret in it replaced by [redacted].
page-edit-collision = Not saved: this lesson was changed while you were editing. It now reads as below. Save again to replace that, which the history keeps.
page-cancel = Cancel
page-the-lesson = The lesson
page-save = Save

## Figures

page-effect-too-early =
    { $count ->
        [one] It is too early to tell, after one session with lessons and { $withheld } without.
       *[other] It is too early to tell, after { $count } sessions with lessons and { $withheld } without.
    }
page-effect-helps = Yes. A session repeats { $given } errors with lessons, and { $withheld } without.
page-effect-harms = No, they do harm. A session repeats { $given } errors with lessons, and { $withheld } without.
page-session-count =
    { $count ->
        [one] 1 session
       *[other] { $count } sessions
    }
page-unmended-errors = Errors that keep coming back, with no fix known
page-not-measured = Not measured. To find out, set `learning.holdout` to 0.2 in `config.yaml`: one session in five then goes without them.
page-the-figures = The figures
page-figures-about = The same as `steersman report` gives.
page-figures-do-lessons-help = Do lessons help?
page-figures-errors-by-day = Errors by day
page-figures-met-before-project = Met before in the project
page-new = New
page-figures-characters-given-agent = Characters given to the agent
page-best-lessons = Best lessons
page-best-lessons-none = None has been followed by a recovery yet.
page-figures-charts-table = The charts as a table
page-figures-too-early-tell = too early to tell
page-measure = Measure
page-with-lessons = With lessons
page-without = Without
page-figures-difference-95-interval = Difference (95% interval)
page-figures-repeated-errors-session = Repeated errors a session
page-figures-calls-from-error-recovery = Calls from an error to recovery
page-figures-errors-that-cleared = Errors that cleared
page-how-many = How many
page-figures-median-calls-recovery = Median calls to recovery
page-figures-with-a-lesson = With a lesson
page-figures-caveat = These figures say what followed, not what caused it.
page-day = Day
page-sessions = Sessions
page-errors = Errors
page-met-before = Met before
page-characters = Characters

## Helps

page-day-count = { $count } days
page-comma = {", "}
page-files-and-more = { $files } and { $count } more
page-undo-taken-back = You took an undo back
page-mistakes-stopped = Mistakes stopped
page-mistakes-stopped-meaning = Calls that would have lost work or broken a rule
page-work-brought-back = Work brought back
page-work-brought-back-meaning = Times that an undo restored your files
page-false-claims-held = False claims held
page-false-claims-held-meaning = Answers sent back because the record said otherwise
page-fixes-reused = Fixes reused
page-fixes-reused-meaning = Errors that cleared after a lesson was given
page-stopped = Stopped { $call }
page-helps-held-the-claim = Held the claim “{ $claim }”
page-helps-held-a-claim = Held a claim that the record denied
page-helps-cleared-with-fix = A known error cleared with { $fix }
page-helps-cleared-after-lesson = A known error cleared after its lesson
page-brought-back = Brought back { $restored }
page-helps-an-undo-removed = An undo removed { $removed }
page-helps-none = None in the last { $days } days.

## Lessons

page-edit-file = Edit the file
page-withheld-since = This lesson is not given until it is edited or learnt again, since { $why }.
page-show-version = Show
page-doubt-noFix = it has no fix
page-doubt-bypass = its fix gets around a check, or takes wider rights
page-doubt-passingError = its error was not the command’s own, or says nothing lasting
page-doubt-anotherCommand = what worked was another command
page-doubt-unclearCause = its text does not show what made the difference
page-search-lessons = Search lessons
page-all-lessons = All lessons
page-lessons-for-every-project = For every project
page-project = Project
page-lessons-no-lesson-matches = No lesson matches.
page-lessons-none = No lessons yet. They are learnt as the agent fixes errors. To start from past sessions, run `steersman learn`.
page-lessons = Lessons
page-lessons-about = Short notes that an agent is given when they apply.
page-search = Search
page-archived = Archived
page-restore = Restore
page-edit = Edit
page-archive = Archive
page-learnt-automatically = learnt automatically
page-lessons-has-it-helped = Has it helped?
page-changes-since = Changes since
page-lessons-go-back = Go back to this

## Losses

page-loss-title = { $call } removed or replaced your { $files }
page-loss-open = Git cannot restore { $files }, but a snapshot was taken first.
page-loss-unkept = No copy of { $files } was kept.
page-loss-back = That is back as it was.
page-loss-rewritten = That is no longer missing: it has been written anew or brought back.
page-loss-gone = Its snapshot or its folder is no longer there.
page-bring-back = Bring it back…
page-its-session = Its session
page-dismiss = Dismiss
page-losses-title = Lost files
page-losses-about = Work of yours that went in the last three days, and is still missing.
page-losses-none = Nothing is missing.

## Main

page-overview = Overview
page-undo = Undo
page-rules = Rules
page-runbook = Runbook
page-skills = Skills
page-proposals = Proposals

## Overview

page-worth-helped =
    { $count ->
        [one] It helped once in { $sessions }.
       *[other] It helped { $count } times in { $sessions }.
    }
page-proposals-waiting =
    { $count ->
        [one] 1 proposal to accept or reject
       *[other] { $count } proposals to accept or reject
    }
page-losses-all = See all { $count } losses
page-needs-you = Needs you
page-overview-quiet = It has not had to step in. Steersman stays silent while all goes well.
page-overview-title = What Steersman did for you
page-overview-day-by-day = Day by day
page-lately = Lately
page-last-heard = last heard { $time }
page-overview-not-heard-yet = not heard yet
page-overview-worth-keeping = Is it worth keeping?
page-overview-what-you-got = What you got
page-overview-what-it-cost = What it cost
page-worth-tokens = Its messages to the agent came to about { $tokens } tokens a session, besides its fixed tool descriptions.
page-overview-see-the-figures = See the figures →
page-overview-a-doubtful-lesson = A doubtful lesson: correct it or archive it
page-overview-skill-regressed = This skill does worse since its last change: roll it back?
page-host-gone-silent = { $host } has gone silent: it was last heard { $time }
page-host-never-heard = { $host } is connected, but nothing has come from it
page-host-hooks-changed = Its hooks have changed. Approve them again in `/hooks`.
page-host-ask-doctor = If you have used it since, `steersman doctor` says why.
page-welcome-connect = Connect your agent
page-welcome-connect-how = Restart DSH after adding the plugin, or run `steersman connect claude` or `steersman connect codex`.
page-welcome-work = Work as you always do
page-welcome-work-how = Your first session shows here by itself. If it does not, run `steersman doctor`.
page-welcome-learn = Give it a head start
page-welcome-learn-how = `steersman learn` finds the fixes in your past sessions.
page-welcome-aboard = Welcome aboard
page-welcome-about = No session has reached Steersman yet.
page-welcome-steps = What to do next
page-overview-what-page-will-count = What this page will count

## Projects

page-no-such-project = There is no such project.

## Projects

page-for-every-project = every project

## Receipt

page-receipt = Receipt
page-receipt-unchanged = No file changed.
page-receipt-more-files =
    { $count ->
        [one] One more file changed.
       *[other] { $count } more files changed.
    }
page-changed-files = Changed { $files }
page-receipt-tally = { $passed } passed, { $failed } failed, { $skipped } skipped
page-receipt-stale = the code has changed since
page-receipt-committed = committed
page-receipt-unpushed =
    { $count ->
        [one] One commit is not pushed.
       *[other] { $count } commits are not pushed.
    }
page-receipt-users-files = Your own files in these commits: { $files }
page-receipt-uncommitted = Not committed: { $files }

## Rehearsal

page-silent-off = recall is switched off in the settings
page-silent-keyword = the prompt holds the suppress keyword { $keyword }
page-silent-follow-up = the prompt is a follow-up, with no subject of its own
page-silent-unfit = the best match, { $name }, is not about this request or its error, or has lost its standing; see `steersman report`
page-silent-weak = the best match, { $name }, scores { $score } and needs { $threshold }
page-silent-no-match = no lesson shares a word with the prompt

## Remarks

page-claim-said = The agent said: “{ $claim }”
page-claim-denied = But { $evidence }
page-answer-open = No answer yet.
page-answer-dropped = The turn ended with no answer on record.
page-remarks-the-exact-message = The exact message
page-mark-hold = Steersman held the turn, and sent the agent back to work
page-mark-unverified = The turn ended unverified: check the result yourself
page-mark-ask = This call needed your approval
page-mark-rule-objected = One of your rules applied
page-mark-rule-told = Told the agent of your rule
page-mark-withheld = Kept a lesson back, to measure whether lessons help
page-mark-learn = Learnt this for next time
page-mark-invite = Asked the agent to save your correction
page-answer-approved = You approved it.
page-answer-permitted = You had allowed this call, so it ran.
page-answer-ran-unasked = No one could be asked, and your settings let it run.
page-answer-denied = You said no, so it did not run.
page-answer-blocked = It was blocked, and did not run.
page-answer-unanswered = No one could be asked, so it did not run.
page-answer-not-granted = It was not approved, and did not run.
page-recall-at-failure = This error was known, so the agent was given its lesson
page-recall-at-command = This command has failed before, so the agent was warned
page-recall-briefing = Told the agent how this project is run
page-recall-after-compaction = Gave again the lessons that the agent had forgotten
page-recall-at-prompt = Gave the agent your preferences, or lessons that match your prompt
page-notice-repeat = The agent was repeating itself, and was told so
page-notice-cycle = The agent was going round in circles, and was told so
page-notice-reverted-edits = The agent kept undoing its own edits, and was told so
page-notice-stalled = The agent was waiting on something that had stalled, and was told so
page-notice-recurring-error = One error kept coming back, and the agent was told so
page-notice-stop = After many failures, the agent was told to stop and report
page-notice-other = Advised the agent on how carefully to go on
page-advice-lost-work = Told the agent of the loss
page-advice-undone = Told the agent that you took changes back
page-advice-allowed = Told the agent that you allow the call
page-advice-forgotten = Told the agent that you withdrew a lesson
page-advice-claimed-write = A file that a tool said it wrote is not there
page-advice-other = Gave the agent advice on this call
page-remarks-see-the-changes = See the changes

## Rule form

page-try-on-past = Try on past sessions
page-rule-triggers = It fires on any of these. Give one value a line.
page-rule-then = Then
page-trigger-command = Running a command
page-trigger-write = Writing to
page-trigger-read = Reading
page-trigger-finish = Ending a turn that changed code
page-condition-require = Until this has passed
page-condition-branch = Only on the branch
page-condition-matches = Only if its text matches
page-condition-message = Unless the commit message matches
page-condition-adds = Only if an added line matches
page-condition-with = Unless this changes too
page-condition-new = Only if the file is new
page-action-block = Block it
page-action-ask = Ask me first
page-action-remind = Only remind the agent
page-conditions = Conditions
page-what-happens = What happens
page-rule-text = What the agent should do instead

## Rule views

page-rules-no-folder = No folder of this project is known yet, so the rules that its repository carries are neither listed nor tried here.
page-no-folder = No folder of this project is known yet. Start a session there first.

## Rules

page-in-repository-of = in the repository of { $project }
page-rule-fired =
    { $count ->
        [one] fired once
       *[other] fired { $count } times
    }
page-reach-project = In this project
page-reach-repository = In the repository, for everyone
page-reach-everywhere = In every project
page-rule-reach = Where it holds
page-rules-has-not-fired = has not fired
page-rules-about = What an agent must keep to. Each call is checked before it runs.
page-every-project = Every project
page-not-enforced = Not enforced
page-rules-none = No rules yet. Add one below.
page-a-call = A call
page-rules-where-it-fired = Where it fired
page-rules-not-fired-yet = It has not fired yet.
page-rules-add-the-rule = Add the rule
page-rules-add-a-rule = Add a rule

## Runbook

page-runbook-once = the first time in a fresh checkout
page-runbook-how-learnt = How this was learnt
page-runbook-about = The commands that work where the obvious ones failed. Each new session is told.
page-runbook-off = Sessions are not told of it, since `learning.briefing` is off.
page-runbook-none = No runbook yet. A line is added when setting up, testing or building fails, and the agent finds what works.

## Session views

page-no-such-session = There is no such session.

## Sessions

page-search-prompts = Search prompts
page-all-projects = All projects
page-no-session-matches = No session matches.
page-all = All
page-went-wrong = Went wrong
page-running = Running
page-sessions-none = No sessions yet. Start one, and it shows here as it runs.
page-sessions-none-wrong = No session has gone wrong.
page-sessions-none-running = No session is running.
page-sessions-about = What your agents did, and where Steersman stepped in.
page-session-parent = ← The session that started this subagent
page-technical-details = Technical details: the control loop’s figures
page-control-chart = Estimated chance that the next call fails. Dots are failures.
page-call = Call
page-outcome = Outcome
page-control-estimate = Chance of failure (pHat)
page-mode = Mode

## Skills

page-skill-ignored = DSH ignores it: { $error }
page-skills-none = No skills yet. The agent writes one after a hard-won success, or when you ask it to.
page-skills-about = Procedures that the agent has written down for itself.
page-uses = uses: { $uses }
page-last-on = last on { $lastUsedAt }
page-skills-days-until-stale = days until stale: { $daysUntilStale }
page-pin = Pin
page-unpin = Unpin
page-roll-back = Roll back
page-no-proposals = No proposals. To have a model suggest changes to skills, run `steersman review`.
page-proposals-about = Changes to skills that wait for your word.
page-accept = Accept
page-reject = Reject

## Snapshot views

page-folder-gone = The folder { $root } is no longer there.
page-skip-changed-since = someone else has changed it since
page-skip-partly = it goes back only as far as someone else’s edit
page-skip-checked-out = a checkout, pull, merge or rebase brought it
page-skip-not-kept = its earlier content was not kept
page-skip-too-large = it is too large to be kept
page-skip-only-copy = it is the only copy of work of yours
page-skip-in-use = a running program has it open; stop that, and undo again
page-skip-outside = it lies outside the working copy
page-skip-history = commits and checkouts are not taken back
page-skip-failed = writing it failed: { $cause }

## Snapshots

page-turn-without-prompt = A turn whose prompt is not on record
page-undo-from-turn = Undo this session from here…
page-from-turn = From the turn “{ $prompt }”
page-folder = Folder
page-snapshots-none = No snapshots yet. One is taken before each call that may change a file.
page-snapshots-off = Snapshots are off. Set `snapshots.enabled` to have undo.
page-snapshots-about = A snapshot is taken before each change. Open one to see it, or to get a file back.
page-removed-files = removed files
page-author-agent = The agent ran { $summary }
page-author-undo = You took changes back
page-author-outside = Changes by you or another program
page-undo-from-call = Undo this and the session’s later changes…
page-undo-from-undo = Take back this undo and the session’s later ones…
page-snapshots-undo-these-changes = Undo these changes…
page-snapshots-undo-this-edit = Undo this edit…
page-remove-it = Remove it…
page-diff-secret = This file holds secrets, so its content is never shown. Undo works on it all the same.
page-diff-opaque = This file is not text, or is too large to show.
page-diff-not-kept = One of its versions was not kept.

## Story

page-calls-with-failures =
    { $count ->
        [one] 1 call, which failed
       *[other] { $count } calls, { $failures } failed
    }
page-call-count =
    { $count ->
        [one] 1 call
       *[other] { $count } calls
    }
page-uneventful-calls = { $count } uneventful calls
page-a-subagent = A subagent
page-story-session-without-prompt = A session without a prompt
page-its-task = Its task
page-you-asked = You asked
page-story-handed-subagent = Handed to a subagent

## Terms

page-term-block = blocks
page-term-ask = asks you
page-term-remind = reminds
page-term-wrong = went wrong
page-term-running = running
page-term-undone = taken back
page-term-unsure = may be your change
page-term-added = added
page-term-removed = removed
page-term-setup = Set up
page-term-test = Test
page-term-lint = Lint
page-term-types = Check types
page-term-build = Build
page-term-success = success
page-term-passed = passed
page-term-failed = failed
page-term-unknown = outcome unknown
page-term-failure = failed
page-term-refusal = did not run
page-term-pending = still running
page-term-fast = fast
page-term-deep = deep
page-term-conservative = conservative
page-term-unproven = not yet proven
page-term-confirmed = has worked
page-term-failing = does not help
page-term-obsolete = no longer needed
page-term-active = active
page-term-stale = stale
page-term-pinned = pinned
page-term-foreign = not the agent’s
page-term-archived = archived
page-term-open = open
page-term-accepted = accepted
page-term-rejected = rejected
page-term-patterns = how-to
page-term-entities = fact
page-term-preferences = preference
page-term-experiences = fix
page-term-replaced = replaced
page-term-relearnt = relearnt
page-term-superseded = superseded
page-term-forgotten = forgotten
page-term-promoted = promoted
page-term-patched = patched
page-term-edited = edited
page-term-unpinned = unpinned
page-term-rolled-back = rolled back
page-term-edited-by-hand = edited by hand
page-term-file-written = file written
page-term-file-removed = file removed
page-term-broken = no longer works
page-term-deleted-by-hand = deleted by hand
page-term-curated = curated
page-term-moved = moved
page-term-withheld = withheld
page-term-allow = runs
page-term-partial = a part only

## Trial views

page-too-long-to-try = At most { $limit } bytes can be tried.
page-given-meaning = close in meaning
page-given-words = matches { $words }
page-given-error = learnt from this error
page-given-command = learnt from this command
page-given-runbook = how this project is run
page-given-preference = a standing preference

## Trials

page-prompt-project = The project of the prompt
page-no-project = Outside any project
page-nothing-recalled = Nothing would be recalled: { $why }.
page-verdict-allow = No rule applies, and the guard sees no risk.
page-verdict-warn = It would run, and the agent would be reminded of a rule.
page-verdict-guard = The guard would ask you first.
page-verdict-ask = A rule would ask you first.
page-verdict-block = A rule would block it.
page-end-of-turn = The end of a turn
page-trial-no-sessions = There is no past session of this project to try it on.
page-trial-count =
    { $count ->
        [one] As far as the logs tell, it would have fired once in { $sessions }.
       *[other] As far as the logs tell, it would have fired { $count } times in { $sessions }.
    }
page-trial-effect = This rule { $effect }.
page-trial-cut-short = There was no time to read the oldest sessions.
page-a-prompt = A prompt
page-prompt-trial = What would this prompt recall?
page-try = Try
page-trials-kind-of-call = Kind of call
page-call-trial-field = The command or path to try
page-call-trial = Try a command or a path
page-call-trial-harmless = Nothing is run or written.

## Undo

page-undo-include-unsure = Include these too
page-undo-already-so = The files are already as they were.
page-undo-nothing = Nothing to take back
page-go-ahead = Go ahead
page-undo-no-other-file-touched = No other file is touched.
page-undo-files-changed-since-preview = Files have changed since the preview, so nothing was taken back. This is how it stands now.
page-undo-way-back = This undo is listed under Undo, where it can be taken back too.
page-done = Done
page-undo-nothing-was-changed = Nothing was changed
page-undo-ask-remove = This undo removes files. Go ahead?
page-undo-ask-restore = Restore these files?
page-undo-ask-refs = Bring these back?
page-restored = Restored:
page-undo-will-restore = These get their earlier content back:
page-removed = Removed:
page-undo-will-remove = These were not there before, and are removed:
page-undo-back-in-git = Back in git:
page-undo-will-bring-refs = These branches and stashes come back:
page-undo-skipped = These stay as they are:
page-undo-unsure = These stay, since the changes may be yours.
page-undo-git-moved-since = Git has moved since. Only files are put back, and commits stay.

## Words

page-just-now = just now
