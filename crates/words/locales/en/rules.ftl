### The user's rules. The model reads the English ones too.
###
### Sessions on record hold messages of this file as data. Their ids, the names of their arguments and the keys of
### their variants are a stored format: reword a message freely, but do not rename or remove it.

## What a rule does. Each completes "This rule …".

# $triggers lists commands, rules-writing and rules-reading.
rules-at-call =
    { $action ->
       *[block] blocks { $triggers }
        [ask] asks before { $triggers }
        [remind] reminds at { $triggers }
    }
rules-writing = writing { $files }
rules-reading = reading { $files }
rules-except = { $named } (but not { $excepted })
# $changed is some files, rules-code or rules-code-once.
rules-at-turn-end =
    { $action ->
        [remind] reminds after a turn that changed { $changed }
       *[other] holds the end of a turn that changed { $changed }
    }
rules-code = code
rules-code-once = code, once
rules-both = { $first }, and { $second }

## Conditions. Each adds to $effect, which is what the rule does with the conditions before it.

rules-if-branch = { $effect } on the branch { $branches }
rules-if-new = { $effect } if the file is new
rules-if-adds = { $effect } if that adds a line matching { $patterns }
rules-if-matches = { $effect } if its text matches { $patterns }
rules-unless-message = { $effect } unless its message matches { $patterns }
rules-unless-changed =
    { $effect } { $action ->
        [block] until
       *[other] unless
    } { $files } { $count ->
        [one] has
       *[other] have
    } changed too
rules-unless-passed =
    { $effect } { $action ->
        [block] until
       *[other] unless
    } { $commands } { $count ->
        [one] has
       *[other] have
    } passed on the code as it is

## When a rule fires. $cause is a command or a file, and $text is the rule in the user's own words.

rules-matches-setting = `{ $cause }` matches your own rule "{ $name }".
rules-blocks = `{ $cause }` is against the rule "{ $name }": { $text }
rules-asks = `{ $cause }` needs approval under the rule "{ $name }": { $text }
rules-tampers = `{ $cause }` would change or remove the rule "{ $name }": { $text }
rules-says = The rule "{ $name }" says: { $text }
rules-reminded = Reminded the agent of your rule: { $name }
rules-advised = Told the agent to limit its wait and its retries, as your rule "{ $name }" asks
rules-due = the rule "{ $name }" is due
rules-breach = `{ $call }` changed { $files }, against your rule "{ $name }".
rules-breach-line = { rules-breach } To take it back: { $undo }

## The facts that make it fire. They have no full stop, since each goes into one of the first two as $fact.

rules-sentence = { $fact }.
rules-against = { $fact }, against the rule "{ $name }"
rules-fact-edit = `{ $edit }` may change the code, and `{ $command }` does not run after it
rules-fact-failed = `{ $command }` has failed on this code
rules-fact-failed-with = { rules-fact-failed }: { $error }
rules-fact-hidden = A pipe or a later command hides how `{ $command }` comes out
rules-fact-due = `{ $command }` has not passed on the code as it is now
rules-fact-branch = It acts on the branch `{ $branch }`
rules-fact-line = { $file } gains the line `{ $line }`
rules-fact-new = { $file } would be a new file
rules-fact-unchanged = { $file } has changed, and `{ $pattern }` has not
rules-fact-text = The command holds `{ $text }`
rules-fact-message = The message begins `{ $subject }`
rules-fact-shown = The call would show the text of { $file }
rules-fact-searched = The search would show a line of { $file }
