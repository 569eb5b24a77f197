//! Everything that this part says, to the user who is asked and to the model.

use trace::text::one_line;
use trace::{Language, redact};
use words::{Text, text};

use crate::{Risk, rules};

const NAMES_SHOWN: usize = 5;

pub(crate) const NETWORK_ADVICE: &str = "Steersman: that command failed with a network error, which is often brief. \
    Check the address, then retry at most twice, with a pause and a timeout. If it still fails, tell the user.";

pub(crate) fn advice(rule: &str, retry: Option<u32>, timeout: Option<u64>) -> String {
    let retry = retry.map_or("a few times".to_owned(), |times| format!("at most {times} times"));
    let timeout = timeout.map_or("a timeout".to_owned(), |milliseconds| format!("a timeout of {milliseconds} ms"));
    format!(
        "Steersman: the user's rule `{}` marks this call as unreliable. Give it {timeout}, and if it fails retry {retry}.",
        one_line(rule, 60)
    )
}

/// The dry run: the harm, what would be lost, and a safer way.
pub fn account(Risk { rule, command, losses, uncertain, outputs }: &Risk) -> Text {
    let mut lines = vec![text!("guard-risk", command, harm = rules::harm(rule))];
    if !losses.is_empty() {
        let count = format!("{}{}", losses.len(), if *uncertain { "+" } else { "" });
        let shown = losses.iter().take(NAMES_SHOWN).map(|name| one_line(&redact(name), 100));
        let names: Vec<_> = shown.chain((losses.len() > NAMES_SHOWN).then(|| "…".to_owned())).collect();
        lines.push(text!("guard-losses", count, names = names.join(", ")));
    }
    if !outputs.is_empty() {
        lines.push(text!("guard-outputs", folders = one_line(&redact(&outputs.join(", ")), 100)));
    }
    lines.push(text!("guard-advice", safer = rules::safer(rule)));
    Text::joined(lines, "\n")
}

/// The same, for a reader of `language`.
pub fn dry_run(risk: &Risk, language: Language) -> String {
    account(risk).to(language)
}

/// For the model, when no one could be asked.
pub fn unattended(dry_run: &str, permit: &str) -> String {
    format!(
        "Steersman stopped this call: {dry_run}\nNo one could be asked to approve it. Do not work around this. \
         Take a safer way, or tell the user, who can let this exact call run once by typing: /steersman allow {permit}"
    )
}

/// For the model, when the host has given it the dry run in place of a result.
pub fn not_granted(call: &str, permit: &str) -> String {
    format!(
        "Steersman: `{call}` was not approved. Do not work around this. Take a safer way, or tell the user, who can let \
         this exact call run once by typing: /steersman allow {permit}"
    )
}

/// For the model, when the user said no.
pub fn rejected(dry_run: &str) -> String {
    format!(
        "Steersman stopped this call: the user was asked, and did not approve it. {dry_run}\nDo not work around this."
    )
}

/// For the model, when no one could be asked and the settings let the call run.
pub fn warning(dry_run: &str) -> String {
    format!(
        "Steersman: this call ran without approval, as the settings allow. Tell the user if it lost anything.\n{dry_run}"
    )
}

/// For the model, when the user lifts a refusal.
pub fn permitted(call: &str) -> String {
    format!("Steersman: the user has allowed this call to run once, exactly as it was: `{call}`")
}
