//! Everything that this part says to the model, why a turn ends unverified, and the report of a gate.

use trace::redact;
use trace::text::{one_line, tail};
use words::{Text, text};

use crate::{Contradiction, Grade, Ruling};

/// This much of the end of a failed check's output is shown.
const OUTPUT_CHARS: usize = 1200;

/// Why a turn may not end yet.
#[derive(Clone, Debug)]
pub struct Objection {
    /// In one line, for the user and the record.
    pub reason: Text,
    /// What the final message says, if that is the trouble.
    pub claim: Option<String>,
    /// The name of the user's rule that it comes from.
    pub rule: Option<String>,
    /// For the model.
    detail: String,
}

impl Objection {
    /// The turn breaks the rule of this `name`. The `detail` is for the model.
    pub fn of_rule(name: &str, reason: Text, detail: String) -> Self {
        Self { reason, claim: None, rule: Some(name.to_owned()), detail }
    }

    /// The same objection, as that of the rule with this name and this line for the model, if there is one.
    pub(crate) fn under(self, rule: Option<&(&str, String)>) -> Self {
        let Some((name, line)) = rule else { return self };
        Self::of_rule(name, self.reason, format!("{line}\n{}", self.detail))
    }

    /// The final message says what the evidence denies.
    pub fn contradiction(Contradiction { claim, evidence }: Contradiction) -> Self {
        Self {
            detail: format!(
                "The answer says \"{claim}\", but {}.\nThe agent must make that true and run the check, or say how things \
                 really stand.",
                evidence.english().trim_end_matches('.')
            ),
            reason: evidence,
            claim: Some(claim),
            rule: None,
        }
    }

    /// One of the project's checks fails.
    pub fn check(command: &str, output: &str) -> Self {
        let reason = text!("gates-check-fails", command = redact(command));
        let output = redact(tail(output.trim(), 2 * OUTPUT_CHARS));
        let quoted: Vec<_> = tail(&output, OUTPUT_CHARS).lines().map(|line| format!("> {line}\n")).collect();
        Self {
            detail: format!(
                "Code changed, and {}:\n{}The agent must fix that, or say why it cannot.",
                reason.english(),
                quoted.concat()
            ),
            reason,
            claim: None,
            rule: None,
        }
    }

    /// One of the project's checks has not passed on the code as it is. It may have run with its result hidden.
    pub fn due(command: &str, folder: &str, is_hidden: bool) -> Self {
        let reason = text!("gates-check-due", command = redact(command));
        let how = if is_hidden {
            " Its result was hidden, so it needs a run with no pipe and no command after it."
        } else {
            ""
        };
        let detail = format!(
            "Code changed, and {}.\nThe agent must run exactly that in {folder}, and fix what fails.{how}",
            reason.english()
        );
        Self { detail, reason, claim: None, rule: None }
    }

    /// A slash gate fails, or can no longer be run.
    pub fn gate(name: &str, ruling: &Result<Ruling, String>) -> Self {
        let causes = match ruling {
            Ok(ruling) => {
                let unmet = ruling.findings.iter().filter(|finding| finding.grade != Grade::Passed);
                unmet.take(10).map(|finding| finding.text.as_str()).collect::<Vec<_>>().join("; ")
            }
            Err(cause) => cause.clone(),
        };
        let reason = text!("gates-gate-fails", name, causes = redact(&causes));
        Self {
            detail: format!(
                "The user's gate {}.\nThe agent must not deliver until it passes, nor invent a verdict or a file to pass it.",
                reason.english()
            ),
            reason,
            claim: None,
            rule: None,
        }
    }
}

/// Keeps the turn open. A host with hooks shows the user this very text, so it speaks of the agent and not to it.
pub fn hold(objections: &[Objection]) -> String {
    let details: Vec<_> = objections.iter().map(|objection| objection.detail.as_str()).collect();
    format!("Steersman: this turn cannot end yet. {}", details.join("\n\n"))
}

/// Several reasons, one after the other.
pub fn in_one_line(reasons: impl IntoIterator<Item: Into<Text>>) -> Text {
    Text::joined(reasons, text!("common-semicolon"))
}

pub(crate) fn check_timed_out(command: &str) -> Text {
    text!("gates-check-timed-out", command = redact(command))
}

pub(crate) fn check_could_not_run(command: &str, output: &str) -> Text {
    text!("gates-check-could-not-run", command, cause = one_line(output, 200)).map_quotes(&redact)
}

/// A tool has reported a write that the disk does not show.
pub fn missing_write(path: &str) -> String {
    redact(&format!(
        "Steersman: the tool reported writing {path}, but this machine has no such file. Check where it went before you rely on it."
    ))
}

/// A gate's findings, a line each, and then its result.
pub fn report(ruling: &Ruling) -> Vec<String> {
    let mark = |grade| match grade {
        Grade::Passed => "PASS",
        Grade::Unreadable => "ERROR",
        Grade::Failed => "FAIL",
    };
    let lines = ruling.findings.iter().map(|finding| format!("{:5} {}", mark(finding.grade), finding.text));
    lines.chain([format!("{}: {}", ruling.gate, mark(ruling.grade))]).collect()
}
