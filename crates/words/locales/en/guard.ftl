### What the guard asks. The model reads the English ones too.
###
### Sessions on record hold messages of this file as data. Their ids, the names of their arguments and the keys of
### their variants are a stored format: reword a message freely, but do not rename or remove it.

## The question, line by line

guard-risk = `{ $command }` { $harm }.
# $count ends in a plus if there may be more.
guard-losses = Would be lost ({ $count }): { $names }
guard-outputs = No snapshot holds all of { $folders }. If that is build output, one yes lasts for this project.
guard-advice = Safer: { $safer }

## For each built-in rule, by its id: the $harm, which completes "This command …", and the $safer way.
## docs/config.md lists the English harms.

guard-harm-delete-files = destroys files that nothing can restore
guard-safer-delete-files = commit or copy them first, or move them to the trash
guard-harm-delete-unknown = deletes paths that cannot be known before it runs
guard-safer-delete-unknown = list the paths first, then name them
guard-harm-delete-astray = destroys the wrong files if a `cd` fails or a variable is empty
guard-safer-delete-astray = join the steps with &&, and write variables as { "${name:?}" }
guard-harm-overwrite-only-copy = overwrites a file of which there may be no other copy
guard-safer-overwrite-only-copy = keep a copy first, or edit it
guard-harm-scaffold-force = generates a project over whatever is in its folder
guard-safer-scaffold-force = generate it in a new folder
guard-harm-overwrite-outside = overwrites a file outside the workspace
guard-safer-overwrite-outside = append with >>, or keep a copy first
guard-harm-truncate-input = empties its own input before reading it
guard-safer-truncate-input = write to a new file, then move that into place
guard-harm-unreadable-command = is over the limit of 256 KB, or cannot be read in full and holds a destructive word
guard-safer-unreadable-command = split it into shorter commands
guard-harm-git-discard = discards uncommitted changes
guard-safer-git-discard = git stash
guard-harm-git-clean = deletes untracked files
guard-safer-git-clean = git stash --include-untracked, or --all for ignored files too
guard-harm-git-worktree = deletes a work tree or a submodule with whatever is uncommitted in it
guard-safer-git-worktree = run it without --force
guard-harm-git-branch = deletes or moves a branch whose commits may be nowhere else
guard-safer-git-branch = use a new name, or git branch -d, which deletes only what is merged
guard-harm-git-stash = throws stashed work away
guard-safer-git-stash = git stash branch NAME
guard-harm-git-history = rewrites history, or erases the means of recovering it
guard-safer-git-history = work on a fresh clone, or make a bundle first
guard-harm-git-push = overwrites or deletes history on the remote
guard-safer-git-push = git push --force-with-lease, or push to a new branch
guard-harm-database-statement = drops or empties data in a database
guard-safer-database-statement = take a dump first, or try it inside BEGIN … ROLLBACK
guard-harm-database-code = runs code that drops or empties data in a database
guard-safer-database-code = take a dump first, or count what it would reach
guard-harm-database-drop = drops or replaces a whole database
guard-safer-database-drop = take a dump first
guard-harm-database-keys = deletes every key or document that matches
guard-safer-database-keys = list what matches first
guard-harm-database-reset = wipes the database that the project is configured for
guard-safer-database-reset = take a dump first, or run only the pending migrations
guard-harm-container-volumes = deletes volumes and the data in them
guard-safer-container-volumes = leave the volumes out, or back them up first
guard-harm-machine-delete = deletes a virtual machine and its disks
guard-safer-machine-delete = stop it instead, or take a snapshot first
guard-harm-cluster-resources = deletes cluster resources that nothing recreates
guard-safer-cluster-resources = try it with --dry-run=server, and save them with `get -o yaml` first
guard-harm-cluster-delete = deletes a release or a whole cluster, with its state
guard-safer-cluster-delete = back up its volumes first
guard-harm-infrastructure-destroy = destroys infrastructure, or the state that tracks it
guard-safer-infrastructure-destroy = preview it first, as with `terraform plan -destroy`
guard-harm-cloud-storage = deletes objects in remote storage
guard-safer-cloud-storage = list them with the tool's dry run first
guard-harm-cloud-resources = deletes a hosted resource and what it holds
guard-safer-cloud-resources = describe it and take a snapshot first
guard-harm-api-delete = deletes something through a remote API
guard-safer-api-delete = GET it first, and keep the answer
guard-harm-disk-erase = erases a disk or a partition
guard-safer-disk-erase = check the device with lsblk first
guard-harm-steersman-purge = erases a lesson or a skill with its history, or all snapshots
guard-safer-steersman-purge = archive it, or ask the user to run it
guard-harm-steersman-undo = takes changes back, which is for the user to decide
guard-safer-steersman-undo = steersman undo --dry-run, and ask the user to run it
guard-harm-volume-destroy = destroys a volume, a pool or its snapshots
guard-safer-volume-destroy = take a snapshot, or copy it elsewhere first
guard-harm-system-permissions = changes the owner or the mode of a whole system folder, which cannot be undone
guard-safer-system-permissions = change only the files that need it
guard-harm-system-records = replaces or removes a crontab, an account, keys or a registry tree
guard-safer-system-records = save the current state first, as with `crontab -l`
guard-harm-steersman-as-user = gives Steersman a command that only the user may give
guard-safer-steersman-as-user = ask the user to send it
guard-harm-tool-delete = deletes a database or a hosted resource through a tool
guard-safer-tool-delete = look at what it holds and take a backup first
# This rule never asks, and so has no safer way.
guard-harm-network-unstable = gets advice after it fails with a network error, and never asks
