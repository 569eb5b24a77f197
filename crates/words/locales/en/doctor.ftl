### What `steersman doctor` finds. Each finding follows a mark and the name of its check, such as "lessons".

## The marks must be equally wide on a terminal.

doctor-ok = {"ok  "}
doctor-warn = warn
doctor-fail = FAIL

## The home and its stores

doctor-version = { $version }, with its home in { $home }
doctor-config-valid = valid
doctor-lessons = { $count } in { $folder }
doctor-lesson-left-out = left out { $path }: { $problem }
doctor-rules = { $count } in force here
doctor-rule-not-enforced = { $path } is not enforced: { $problem }
doctor-server = { $description }; { $waiting } changes are queued
doctor-skills = { $count } in { $folder }
doctor-skills-unloadable = { $count } of them cannot be loaded; `steersman skill lint` says why

## Claude Code and Codex. $host is the name on our command line, and $advice is connect-next-claude or its like.

doctor-not-connected = not connected; `steersman connect { $host }` would connect { $title }
doctor-settings-outdated = { $file } is incomplete, or is for another home or version; run `steersman connect { $host }`
doctor-launcher-broken = connected, but { $launcher } no longer runs; run `steersman connect { $host }`
doctor-no-event = connected, but no event has arrived; { $advice }
doctor-no-event-since-change = connected, but no event has arrived since its hooks changed; { $advice }
doctor-connected = connected; the latest prompt or session arrived { $time }
doctor-plugin-beside-hooks = it has the plugin too, which stands back; `steersman disconnect { $host }` would leave the work to the plugin
doctor-link-broken =
    { $missing ->
        [yes] the link { $link } is missing; run `steersman connect` here again
       *[no] the link { $link } leads nowhere; run `steersman connect` here again
    }
doctor-skill-hidden = { $place } is not the agent's skill of that name, so that host does not get it

## DSH

doctor-in-no-profile = not in any DSH profile
doctor-in-no-host = in no host yet; connect one, or run `dsh plugin --profile web add dsh-steersman.tgz`
doctor-in-profiles = in { $profiles }; its command line is { $launcher }
doctor-launcher-missing = in { $profiles }, but { $launcher } is missing; DSH writes it when it starts
doctor-skills-not-scanned = DSH does not scan { $folder }; add it to `customSkillDirs` in the row `skill-filesystem`, or unset `skillsRoot`
doctor-no-prompt-from-dsh = no prompt has come from DSH yet; restart it after installing the plugin
doctor-heard-from-dsh = DSH was last heard from { $time }
