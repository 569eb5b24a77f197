//! Everything that this part says to the model.

/// Follows a prompt that seems to state a lasting preference. Wording can mislead, so the model has the last word.
pub const INVITATION: &str = "Steersman: the user's message may state a lasting preference or prohibition. If it is \
    meant to outlast this task, save it with the `lessons` tool, in the user's own words. Where a trigger fits, give \
    `command` (the program and leading words to catch) or `path` (gitignore-style), and `enforce` (block, ask or \
    remind). If it is only for now, or is saved already, do nothing. Then go on with the request.";
