### What the control loop makes of a session.
###
### Sessions on record hold messages of this file as data. Their ids, the names of their arguments and the keys of
### their variants are a stored format: reword a message freely, but do not rename or remove it.

control-going =
    { $mode ->
       *[fast] No run of failures lately.
        [deep] Many calls have failed lately. It may be worth a look.
        [conservative] Calls keep failing. The agent may need your help.
    }
control-told =
    { $detector ->
        [repeat] Told the agent that it is repeating the same call
        [redundancy] Told the agent that it is repeating the same call
        [cycle] Told the agent that it is going round in circles
        [reverted-edits] Told the agent that its edits keep undoing each other
        [stalled-polling] Told the agent that what it waits for is not moving
        [recurring-error] Told the agent that the same error keeps coming back
        [divergence] Told the agent that several calls in a row have failed
        [stop] Told the agent that it should stop and report to you
        [call-limit] Told the agent that it makes too many calls at once
        [oscillation] Told the agent that its fixes may be breaking other things
        [entropy] Told the agent that another tool may fit better
       *[other] Told the agent that it should change its pace
    }
control-told-line = { control-told } · to silence this: /steersman off
control-sandbox-question = Change this session's sandbox from { $from } to { $to }?
