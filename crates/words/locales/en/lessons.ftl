### Saving, listing and withdrawing lessons and rules.

# Where a lesson applies. Other messages take it as $reach.
lessons-reach =
    { $scope ->
        [global] every project
       *[project] this project
        [repository] this repository
        [session] this session
    }

## Saving and withdrawing. $gist is a lesson's text, and for a rule what it does.

lessons-rule-saved =
    { $updated ->
        [yes] Updated the rule "{ $name }" for { $reach }: { $gist } · To take it back: steersman lesson restore { $name }
       *[no] Saved the rule "{ $name }" for { $reach }: { $gist } · To take it back: /steersman forget { $name }
    }
lessons-saved =
    { $updated ->
        [yes] Updated the lesson "{ $name }" for { $reach }. To take it back: steersman lesson restore { $name }
       *[no] Saved the lesson "{ $name }" for { $reach }. To take it back: /steersman forget { $name }
    }
lessons-session-rule-saved = Saved the rule "{ $name }" for this session: { $text } ({ $effect }) · To take it back: /steersman forget { $name }
lessons-file-saved =
    { $updated ->
        [yes] Updated { $file }
       *[no] Saved { $file }
    }
lessons-file-saved-redacted = { lessons-file-saved } (a secret was redacted)
lessons-withdrawn = Withdrew { $name }. It will not be learnt again, unless you run `steersman lesson restore { $name }` in a shell.
lessons-session-rule-withdrawn = Withdrew { $name }.

## Questions before the agent changes what is the user's

lessons-change-question =
    { $kind ->
        [rule] Let the agent change your rule "{ $name }"?
       *[lesson] Let the agent change the repository's lesson "{ $name }"?
    }
    Now: { $now }
    Then: { $then }
lessons-remove-question =
    { $kind ->
        [rule] Let the agent remove your rule "{ $name }"?
       *[lesson] Let the agent remove the repository's lesson "{ $name }"?
    }
    { $now }
lessons-proposal-question = Steersman: save these rules?
lessons-proposal-text = It says: { $text }
lessons-proposal-left = No rule can express these:

## Trying a rule on past sessions

lessons-trial-no-session = There is no past session of this project to try it on.
# $cut is "yes" if time ran out before the oldest sessions.
lessons-trial =
    { $cut ->
        [yes] Times that it would have fired, as far as logs tell: { $times } (latest sessions: { $sessions })
       *[no] Times that it would have fired, as far as logs tell: { $times } (past sessions: { $sessions })
    }
# In place of the call at which a rule would have fired.
lessons-trial-turn-end = the end of a turn

## Lists

lessons-none = No lessons yet. Save one with `steersman remember TYPE NAME TEXT`.
lessons-no-match = No lesson matches.
lessons-in-repository = in { $root }
lessons-no-rule = No rule applies here. Tell the agent one, or draw them from AGENTS.md: /steersman rule propose
lessons-not-enforced = Not enforced: { $file }: { $problem }
lessons-fired =
    { $times ->
        [0] has not fired
        [one] fired once
       *[other] fired { $times } times
    }

## What a lesson's record has against it

lessons-failing = its error keeps persisting after it is given
lessons-obsolete = its command works again with no fix
lessons-broken = its fix has stopped working
