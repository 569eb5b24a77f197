//! Everything that this part says, to the model and to the user.

mod effect;
mod firings;
mod tool;

pub use effect::effect;
pub use firings::{
    account, advised, blocked, breach, breach_account, breach_line, holds_turn, objections, objections_with_remedies,
    reminder, reminder_account, required_by,
};
pub use tool::{TOOL, TOOL_DESCRIPTION, proposing};
