//! A gate's arguments as typed after a slash command, in our spelling (`--claims`) or PowerShell's (`-Claims`).
//!
//! A value runs up to the next flag, so paths with spaces and backslashes need no quoting.

use crate::claim::unquoted;
use crate::{Claim, Gate};

trace::patterns! {
    FLAG = r"(?:^|\s)--?([A-Za-z][A-Za-z-]+)(?:[\s=:]|$)";
}

impl Gate {
    /// Reads the input of the slash command `name`. `/verify` with no claims takes `tracked`.
    pub fn parse(name: &str, input: &str, tracked: Vec<Claim>) -> Result<Self, String> {
        let flags = FLAG.captures_iter(input).map(|flag| flag[1].replace('-', "").to_lowercase());
        let mut values = FLAG.split(input).map(str::trim);
        // The text that belongs to no flag stands for the command's main argument.
        let mut bare = values.next().unwrap_or_default();
        let (mut file, mut claims) = (None, None);
        let mut minimum = 1;
        for (flag, value) in flags.zip(values) {
            match (flag.as_str(), name) {
                ("acceptance", "close-gate") | ("plan" | "file" | "planfile", "plan-gate") => file = Some(value),
                ("claims", "verify" | "close-gate") => claims = Some(value),
                ("requireclaims", "verify" | "close-gate") => {
                    let (number, rest) = value.split_once(' ').unwrap_or((value, bare));
                    minimum = number.parse().map_err(|_| format!("-RequireClaims takes a number, not {number:?}"))?;
                    bare = rest;
                }
                _ => return Err(format!("/{name} has no argument -{flag}")),
            }
        }
        let file = |what: &str| {
            let file = unquoted(file.unwrap_or(bare));
            if file.is_empty() { Err(format!("/{name} needs {what}")) } else { Ok(file.to_owned()) }
        };
        let listed = |list: &str| if list.is_empty() { Ok(tracked) } else { Claim::list(list) };
        Ok(match name {
            "plan-gate" => Self::Plan { file: file("the plan's file")? },
            "close-gate" => Self::Close {
                acceptance: file("-Acceptance FILE")?,
                claims: listed(claims.unwrap_or_default())?,
                minimum,
            },
            _ => Self::Verify { claims: listed(claims.unwrap_or(bare))?, minimum },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_spellings_give_the_same_gate() {
        let claims = Claim::list(r"C:\my files\a.md:contains=x y;b").unwrap();
        assert_eq!(claims[0].path, r"C:\my files\a.md");
        let expected = Gate::Close { acceptance: "the record.md".into(), claims: claims.clone(), minimum: 1 };
        for input in [
            r#"-Acceptance "the record.md" -claims 'C:\my files\a.md:contains=x y;b'"#,
            r"--claims=C:\my files\a.md:contains=x y; b; --acceptance the record.md",
        ] {
            assert_eq!(Gate::parse("close-gate", input, Vec::new()), Ok(expected.clone()));
        }
        let verify = Gate::parse("verify", r"-RequireClaims 3 C:\my files\a.md:contains=x y;b", Vec::new());
        assert_eq!(verify, Ok(Gate::Verify { claims, minimum: 3 }));
        assert_eq!(Gate::parse("verify", "a -Force", Vec::new()), Err("/verify has no argument -force".into()));
    }
}
