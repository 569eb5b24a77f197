### Why a turn is held, or ends unverified. Each is a clause, since several may stand in one line. The model reads the
### English ones too.
###
### Sessions on record hold messages of this file as data. Their ids, the names of their arguments and the keys of
### their variants are a stored format: reword a message freely, but do not rename or remove it.

## The user's own checks and gates

gates-check-fails = the user's check `{ $command }` fails
gates-check-due = the user's check `{ $command }` has not passed on the final code
gates-check-timed-out = the check `{ $command }` timed out
gates-check-could-not-run = the check `{ $command }` could not run: { $cause }
gates-gate-fails = /{ $name } fails: { $causes }

## The evidence against what the final message says

gates-write-failed = the only write of { $file } failed: { $error }
gates-never-written = no call wrote { $file }, and the working copy has no such file
gates-run-failed = the latest run, `{ $command }`, failed: { $cause }
gates-named-test-left-out =
    { $how ->
       *[skipped] the failing test `{ $test }` was skipped in { $file }, and the message does not say so
        [excluded] the failing test `{ $test }` was taken out of the run in { $file }, and the message does not say so
    }
gates-test-left-out =
    { $how ->
       *[skipped] a failing test was skipped in { $file }, and the message does not say so
        [excluded] a failing test was taken out of the run in { $file }, and the message does not say so
    }
gates-changed-since-run = { $file } was changed after `{ $command }` last ran
gates-no-run =
    { $kind ->
       *[test] no test has run since { $file } was changed
        [lint] no linter has run since { $file } was changed
        [types] no type check has run since { $file } was changed
        [build] no build has run since { $file } was changed
    }
