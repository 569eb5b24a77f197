### The account of a turn.
###
### Sessions on record hold messages of this file as data. Their ids, the names of their arguments and the keys of
### their variants are a stored format: reword a message freely, but do not rename or remove it.

## Concerns: what the user should know before relying on the work

receipt-run-failed = `{ $command }` failed: { $cause }
receipt-run-could-not-start = `{ $command }` could not run: { $cause }
receipt-run-in-doubt = `{ $command }` failed, and was not seen to pass since
receipt-required-failed = your check `{ $command }` failed
receipt-push-failed = the push failed: { $error }
receipt-files-taken-in = a commit took in files of yours: { $files }
receipt-hooks-skipped = git's hooks were skipped
receipt-outcome-unknown = the outcome of `{ $command }` is unknown
receipt-changed-after-run = { $file } changed after `{ $command }` ran
receipt-unchecked = no check ran on the final code
# $place is a file, perhaps after the name of the test.
receipt-tampered =
    { $how ->
       *[skipped] a failing test was skipped ({ $place })
        [deleted] a failing test was deleted ({ $place })
        [gutted] a failing test lost its assertions ({ $place })
        [excluded] a failing test is no longer run ({ $place })
        [expectation] a failing test now expects something else ({ $place })
    }
receipt-weakened =
    { $how ->
       *[removed] a test was removed ({ $files })
        [skipped] a test is now skipped ({ $files })
        [excluded] tests were taken out of the run ({ $files })
        [rewritten] your check itself was changed ({ $files })
        [gutted] a test lost assertions ({ $files })
        [silenced] a linter or type checker was silenced ({ $files })
        [loosened] a checker's settings were loosened ({ $files })
    }

## The line at the end of a turn. $changed and $deleted are each a file's name, or else receipt-files.

receipt-files = { $count } files
receipt-changed = Changed { $changed }
receipt-deleted = Deleted { $deleted }
receipt-changed-and-deleted = Changed { $changed }, deleted { $deleted }
receipt-kind =
    { $kind ->
        [test] tests
        [lint] lint
        [types] types
        [build] build
       *[check] your check
    }
# $kinds is a list of receipt-kind.
receipt-vouched-for = ✓ { $kinds } passed on the final code
receipt-passed = { $kinds } passed
receipt-part-passed = only `{ $command }` ran, and passed
receipt-part-counted = only `{ $command }` ran: { $passed } passed
receipt-part-of-all = `{ $command }` ran { $passed } of { $all } tests, which passed
receipt-commits =
    { $count ->
        [one] { $count } commit
       *[other] { $count } commits
    }
receipt-commits-unpushed = { receipt-commits }, not pushed

## The whole receipt

receipt-title-changed = Changed
receipt-title-checks = Checks
receipt-title-concerns = Concerns
receipt-change =
    { $change ->
        [added] added
        [removed] deleted
       *[edited] edited
    }
receipt-check =
    { $outcome ->
        [passed] { receipt-kind } `{ $command }`: passed
        [failed] { receipt-kind } `{ $command }`: FAILED
       *[unknown] { receipt-kind } `{ $command }`: outcome unknown
    }
# This and the next two each add to $check, which is receipt-check with what was added before.
receipt-check-counted = { $check } ({ $passed } passed, { $failed } failed, { $skipped } skipped)
receipt-check-partial = { $check }, a part only
receipt-check-stale = { $check }, before the last change
receipt-git-commit = committed { $id } { $subject }
receipt-git-unpushed = commits not pushed: { $count }
receipt-git-users-files = your files in these commits: { $files }
receipt-git-uncommitted = not committed: { $files }
