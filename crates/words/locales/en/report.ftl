### What `steersman status` and `steersman report` print.

## Status

report-status-empty = No session has run yet. If one should have, `steersman doctor` says what is in the way.
# $going is control-going.
report-status-calls = Calls: { $calls }, of which { $failures } failed. { $going }

## What has helped. Each of the four stands to the right of its count.

report-empty = No session has run in the last { $days } days.
report-helped = What Steersman did for you
report-stopped = mistakes stopped
report-restored = times work was brought back
report-held = false claims held
report-reused = fixes reused

## Errors and lessons

# Above a date and four numbers, which end at the columns 20, 28, 40 and 61 of a terminal.
report-days = day         sessions  errors  met before  characters we added
report-recovery = Calls from an error to recovery
report-recovery-with = with a lesson
report-recovery-without = without
# $label is one of the two above.
report-recovery-median = { $label }: a median of { $calls } (errors: { $count })
report-recovery-none = { $label }: none yet
report-best = Best lessons
report-worst = Worst lessons (`steersman lesson archive NAME` takes one out of use)
report-lesson = { $name }: times given { $given }, its error went away { $cleared }, stayed { $persisted }
report-unmended = Errors that keep coming back with no known fix (you may be able to mend them for good)
report-sessions = { $count } sessions
report-caveat = These figures say what followed, not what caused it.

## The holdout

report-no-holdout = To find out whether lessons help, set `learning.holdout` to 0.2: one session in five then gets none.
# $answer is one of the next four.
report-question = Do lessons help? { $answer }
report-helps = Yes: sessions that get them repeat fewer errors.
report-harms = No: sessions that get them repeat more errors. Look through `steersman lesson list`.
report-may-be-chance = It is too early to tell: chance could explain the difference.
report-too-few = It is too early to tell: that takes { $sessions } sessions on each side, and some repeated errors.
report-repeated-errors = Repeated errors for each session
report-calls-to-recovery = Calls to recovery for each error
report-arm =
    { $arm ->
       *[given] with lessons: { $mean } (sessions: { $sessions })
        [withheld] held out: { $mean } (sessions: { $sessions })
    }
report-difference = difference: { $estimate } (95% interval: { $low } to { $high })
