### Snapshots, undo and diff.
###
### Sessions on record hold messages of this file as data. Their ids, the names of their arguments and the keys of
### their variants are a stored format: reword a message freely, but do not rename or remove it.

## A loss

undo-loss =
    { $unsure ->
        [yes] While `{ $call }` ran, something removed or replaced your { $files }.
       *[no] `{ $call }` removed or replaced your { $files }.
    }
# This and the next each add to $loss, which is undo-loss with what was added before.
undo-loss-unkept = { $loss } No snapshot has { $files }.
undo-loss-way-back = { $loss } To bring it back: /steersman { $undo }

## Limits

undo-uncovered = Past the limits of snapshots, so undo cannot bring it back: { $files }
# $refusal is a folder, and then git's own words.
undo-without-git = Snapshots go on without git's help in { $refusal }

## What is taken back. Other messages take these as $subject.

undo-turn = The turn "{ $prompt }"
undo-turn-of-call = The turn that ran `{ $call }`
undo-the-undo = The undo
undo-the-outside-change = The change from outside

## The report of an undo. $preview is "yes" if nothing has been done yet.

undo-taken-back =
    { $preview ->
        [yes] { $subject } would be taken back:
       *[no] { $subject } is taken back:
    }
undo-needless = { $subject } needs no undo. The files are already as they were.
undo-impossible = { $subject } has nothing that can be taken back:
undo-restored =
    { $preview ->
        [yes] would restore { $file }
       *[no] restored { $file }
    }
undo-removed =
    { $preview ->
        [yes] would remove { $file }
       *[no] removed { $file }
    }
undo-skipped = skipped { $file }: { $why }
undo-left = left { $file }: the change may be yours
undo-take-all = To take those back too: { $command }
undo-head-moved = Git's HEAD has moved since (new commits: { $count }). Branches, commits and the index are left as they are.
undo-redo = To undo this: { $command }
undo-binding = To do exactly this or nothing, add: --plan { $plan }
undo-outdated = Files have changed since the preview, so nothing was taken back. Send the command again to do this:
undo-already = The last turn is undone already, so nothing more was changed.
undo-already-with-earlier =
    { undo-already }
    { $subject } came before it. To take that back too, send: /steersman undo { $snapshot }

## Why a file is skipped

undo-why-changed-since = it has been changed since
undo-why-partly = it goes back only as far as someone else's edit
undo-why-checked-out = a checkout, pull, merge or rebase brought it
undo-why-not-kept = its earlier content was not kept
undo-why-too-large = what is there now could not be brought back
undo-why-only-copy = it is the only copy of work of yours
undo-why-in-use = a running program has it open; stop that, and undo again
undo-why-outside = it lies outside the working copy
undo-why-history = commits and checkouts are not taken back

## The list of snapshots

undo-list-empty = No file has changed here yet.
undo-list-an-undo = An undo
undo-list-outside = You, or another program
undo-list-undone = { $subject } (undone)
undo-list-unsure = unsure: { $files }

## A diff

undo-diff-total =
    { $count ->
        [one] { $count } file changed, +{ $added } -{ $removed }
       *[other] { $count } files changed, +{ $added } -{ $removed }
    }
undo-diff-more = … and { $count } more lines. Name a file to see only that, or run `steersman diff` in a shell.
undo-diff-unsure = These changed meanwhile, perhaps by you; name one to see it: { $files }
undo-diff-invisible = Only its line ends, its encoding or a secret changed.
undo-diff-secret = This file holds secrets, so its content is never shown.
undo-diff-opaque = This file is not text, or is too large to show.
undo-diff-not-kept = One of its versions was not kept.
