//! The gates that are asked for by name.

use serde::{Deserialize, Serialize};

use crate::verifiers::{self, Verifier};
use crate::{Claim, Files, Finding, Grade};

/// A gate with its arguments.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the variants are documented")]
pub enum Gate {
    /// There are at least `minimum` claims, and each holds.
    Verify { claims: Vec<Claim>, minimum: usize },
    /// The plan names both verifiers.
    Plan { file: String },
    /// Both verifiers passed the work, lessons were searched and saved, and the claims verify.
    Close { acceptance: String, claims: Vec<Claim>, minimum: usize },
}

/// What the close gate asks of the use of lessons.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct LessonUsage {
    /// They were searched.
    pub searched: bool,
    /// One was saved.
    pub saved: bool,
}

/// What a gate found.
#[derive(Clone, Debug, Serialize)]
pub struct Ruling {
    /// The gate's name.
    pub gate: &'static str,
    /// The worst grade among the findings.
    pub grade: Grade,
    /// Each condition.
    pub findings: Vec<Finding>,
}

impl Gate {
    /// The name of its command.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Verify { .. } => "verify",
            Self::Plan { .. } => "plan-gate",
            Self::Close { .. } => "close-gate",
        }
    }

    /// Runs the gate. An error is a wrong call, or a plan or record that cannot be read.
    pub fn rule(&self, files: &dyn Files, diligence: LessonUsage) -> Result<Ruling, String> {
        let findings = match self {
            Self::Verify { claims, minimum } => verify(claims, *minimum, files)?,
            Self::Plan { file } => {
                let plan = files.text(file)?;
                Verifier::BOTH.map(|verifier| planned(verifier, &plan)).into()
            }
            Self::Close { acceptance, claims, minimum } => {
                let claims = verify(claims, *minimum, files)?;
                let record = files.text(acceptance)?;
                let verdicts = Verifier::BOTH.map(|verifier| accepted(verifier, &record));
                let lessons = [
                    Finding::of(diligence.searched, "lessons were searched", "lessons were not searched"),
                    Finding::of(diligence.saved, "a lesson was saved", "no lesson was saved"),
                ];
                verdicts.into_iter().chain(lessons).chain(claims).collect()
            }
        };
        let grade = findings.iter().map(|finding| finding.grade).max().unwrap_or(Grade::Passed);
        Ok(Ruling { gate: self.name(), grade, findings })
    }
}

fn verify(claims: &[Claim], minimum: usize, files: &dyn Files) -> Result<Vec<Finding>, String> {
    if claims.is_empty() {
        return Err("there is no claim to verify; list files as `a;b:contains=word`".to_owned());
    }
    let distinct = claims.iter().enumerate().filter(|(at, claim)| !claims[..*at].contains(claim));
    let mut findings: Vec<_> = distinct.map(|(_, claim)| claim.verify(files)).collect();
    if findings.len() < minimum {
        findings.push(Finding::failed(format!("{minimum} claims are required, and the list has {}", findings.len())));
    }
    Ok(findings)
}

fn planned(verifier: Verifier, plan: &str) -> Finding {
    let missing = format!("the plan does not name {verifier}, {}", verifier.duty());
    Finding::of(verifier.is_named_in(plan), format!("the plan names {verifier}"), missing)
}

fn accepted(verifier: Verifier, record: &str) -> Finding {
    match verifiers::verdict(verifier, record) {
        Some((passed, line)) => Finding::of(
            passed,
            format!("{verifier} says PASS"),
            format!("{verifier} does not say PASS: {:?}", trace::text::one_line(&trace::redact(line), 120)),
        ),
        None => Finding::failed(format!("the record has no verdict of {verifier}, such as \"{verifier}: PASS\"")),
    }
}
