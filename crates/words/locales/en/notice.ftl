### The lines under which the user sees, in the chat, what the model was told. Each says what happened, and what the
### user can do about it. Where a message has a twin that ends in "-line", the dashboard shows the one without.
###
### Sessions on record hold messages of this file as data. Their ids, the names of their arguments and the keys of
### their variants are a stored format: reword a message freely, but do not rename or remove it.

## Lessons

# $name is the lesson's if there is only one, and otherwise the word NAME.
notice-recalled = Recalled: { $names } · if that is wrong: /steersman forget { $name }
notice-briefed = How this project is run: { $commands }
notice-skill = Pointed the agent to the skill { $name }, which mentions this error
notice-learnt = Learnt for this project: { $gist } · to take it back: /steersman forget { $name }
notice-asked-for-cause = Learnt { $name }, and asked the agent to add the cause
notice-invited = Asked the agent to save your correction, if it is meant to last
notice-withdrawn = Told the agent not to rely on { $name }

## Rules and the guard

notice-proposing = Asked the agent to propose rules from your instruction files
notice-broken-rule = Told the agent that it broke your rule: { $name }
notice-unapproved = This call ran without approval: { $call }
notice-unapproved-line = { notice-unapproved } · to see what can be taken back: /steersman undo preview
notice-way-through = To let `{ $call }` run once, send: /steersman allow { $permit }
notice-allowed = Told the agent that this may run once: { $call }
notice-network = A network error: told the agent to retry at most twice, and then to tell you

## Files, and the end of a turn

notice-missing-write = A reported write is missing: { $file } · the agent was told to check where it went
notice-lost = Told the agent of your lost work: { $files }
notice-undone = Told the agent of your undo: { $files }
notice-held = Held: { $reasons } · the agent must put that right or tell you
notice-unverified = a turn ended unverified: { $reasons } · check the work before you rely on it
