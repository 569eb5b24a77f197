### What `steersman connect` and `steersman disconnect` print. $title is a host's name, such as Claude Code.

connect-no-host = Neither Claude Code nor Codex is installed here. Install one, or name it: steersman connect claude
connect-dsh = For DSH, run: dsh plugin --profile web add /path/to/dsh-steersman.tgz
connect-has-plugin = { $title } has Steersman as a plugin, and needs no hooks beside it.
connect-already = { $title } is connected already.
connect-done = Connected { $title }.
connect-dry-run = Nothing was changed: this is a dry run.

## The files. $written is "no" for what was removed.

connect-file =
    { $written ->
       *[yes] wrote { $file }
        [no] removed { $file }
    }
connect-slash-commands =
    { $written ->
       *[yes] wrote the slash commands in { $folder }
        [no] removed the slash commands in { $folder }
    }

## What the user does next

connect-next = Next:
connect-next-claude = start a new session of Claude Code
connect-next-codex = start Codex and approve the hooks in /hooks, since it skips them in silence until then
connect-next-path = add { $folder } to your PATH, to have `steersman` in a shell
connect-next-doctor = run `steersman doctor` after your first prompt, to check that its events arrive
connect-next-audit = run `steersman audit` in a project, to see what its past sessions hold

## Disconnecting

connect-not-connected = { $title } is not connected.
connect-disconnected = Disconnected { $title }.
connect-plugin-stays = { $title } still runs Steersman as a plugin. Remove that with `{ $host } plugin`.
connect-data-kept =
    Your lessons, rules and skills are kept in { $home }.
    So are the snapshots, which hold copies of files that git ignores, such as .env. To erase them: steersman purge snapshots
