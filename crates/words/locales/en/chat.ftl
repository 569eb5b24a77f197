### The slash commands, and what they answer.

## In the host's list of commands

chat-about-steersman = Show Steersman's state, or switch it for this session
chat-about-search = Search the lessons
chat-about-remember = Save a lesson
chat-about-verify = Check that files exist and hold a word
chat-about-plan-gate = Check that a plan names two verifiers
chat-about-close-gate = Check that the work may be delivered

## Answers

chat-usage = Usage: { $form }
chat-no-receipt = No turn has ended in this session yet.
chat-switched-off = Recall, learning and notices are off for this session. Your rules and the guard stay on.
chat-switched-on = Steersman is on for this session.
chat-allowed = `{ $call }` may run once in the next hour. Tell the agent to try it again.
chat-no-such-permit = No stopped call has the id { $id }.

## The state of a session

# $going is control-going. $recalled and $learnt list the names of lessons.
chat-state =
    { $off ->
        [yes] Steersman { $version }: off for this session
       *[no] Steersman { $version }: on
    }
    Project: { $project }
    { $going }
    Lessons: { $lessons }
    Recalled here: { $recalled }
    Learnt here: { $learnt }
# In place of the lessons that were recalled.
chat-state-withheld = none, since this session is in the holdout that you set up
chat-state-problem = Problem: { $problem }
chat-state-more = The last turn's checks: /steersman receipt · to take its changes back: /steersman undo · figures: /steersman details
chat-details =
    Session: { $session }
    Mode: { $mode }, pHat { $estimate }, health { $health }
    Lessons: { $folder }
