//! Everything that this part says to the model.

/// Follows a prompt that seems to state a lasting preference. Wording can mislead, so the model has the last word.
pub const INVITATION: &str = "Steersman: the user's message may state a lasting preference or prohibition. If it is \
    meant to outlast this task, save it in the user's own words: with the `rules` tool if a trigger can check it, and \
    else with the `lessons` tool. If it is only for now, or is saved already, do nothing. Then go on with the request.";
