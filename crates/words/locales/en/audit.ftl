### The screen of `steersman audit`.

# Whose sessions were read. $days is 0 if there is no limit.
audit-scope =
    { $days ->
        [0] { $project }
        [one] { $project } in the last { $days } day
       *[other] { $project } in the last { $days } days
    }
audit-no-session =
    Steersman found no session of { audit-scope } in DSH, Claude Code or Codex.

    From now on, in each host that `steersman connect` has connected:
      - when a command fails and the agent gets it to work, the fix is kept for the next session;
      - a command that would destroy work waits for your approval;
      - "the tests pass" is checked against what really ran;
      - `steersman undo` takes back the last turn.

    Run `steersman audit` again after a few sessions, and it suggests rules from what happened in them.

audit-title =
    Steersman read { $sessions ->
        [one] { $sessions } session
       *[other] { $sessions } sessions
    } of { audit-scope } ({ $calls ->
        [one] { $calls } call
       *[other] { $calls } calls
    }{ $subagents ->
        [0] {""}
        [one] , { $subagents } subagent
       *[other] , { $subagents } subagents
    }), and changed nothing.

## Fixes

audit-no-new-fix =
    { $found ->
        [0] No failed command had a fix worth keeping.
        [one] The agent found { $found } fix for failed commands, and there is no new one to keep.
       *[other] The agent found { $found } fixes for failed commands, and there is no new one to keep.
    }
audit-new-fixes =
    { $count ->
        [one] { $count } fix is worth keeping. `steersman learn` saves it for the next session.
       *[other] { $count } fixes are worth keeping. `steersman learn` saves them for the next session.
    }

## Commits and risks

audit-commits-tested =
    { $commits ->
        [0] The agent made no commit.
        [one] The agent made { $commits } commit, and none is known to hold untested code.
       *[other] The agent made { $commits } commits, and none is known to hold untested code.
    }
audit-commits-untested =
    { $commits ->
        [one] { $count } of { $commits } commit held untested code: the agent ran no test after its last edit.
       *[other] { $count } of { $commits } commits held untested code: the agent ran no test after its last edit.
    }
audit-risks =
    { $count ->
        [0] No call put work at risk.
        [one] { $count } call may have put work at risk. Steersman looks at what such a call would lose, and asks you first.
       *[other] { $count } calls may have put work at risk. Steersman looks at what such a call would lose, and asks you first.
    }

## Rules

audit-rules =
    Your { $count ->
        [one] { $count } rule
       *[other] { $count } rules
    } would { $times ->
        [0] never have fired
        [one] have fired { $times } time
       *[other] have fired { $times } times
    }.
# $moment is a call, or lessons-trial-turn-end.
audit-rule =
    { $times ->
        [one] { $name }: { $times } time, last on { $day } at { $moment }
       *[other] { $name }: { $times } times, last on { $day } at { $moment }
    }
audit-suggestions = Rules that fit this project. Paste a command to add one.
