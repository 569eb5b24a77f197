//! Finding secrets by their shape, or by the label that introduces them.

use std::borrow::Cow;

use regex::{Captures, Regex};

const MASK: &str = "[redacted]";
const LABEL: &str = "password|passwd|passphrase|secret|token|api[ _-]?key|(?:access|secret|private|account|auth|encryption|signing|master)[_-]?key|credentials?|_pwd|_pass|_auth";
const VALUE: &str = r#"(?<secret>"[^"\n]+"|'[^'\n]+'|[^\s"'`&;,，。；]+)"#;

crate::patterns! {
    /// Secrets that announce themselves.
    SHAPED = [
        r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?s:.*?)(?:-----END [A-Z ]*-----|\z)",
        r"(?-u:\b)(?:sk-(?:proj-|ant-|or-)[A-Za-z0-9_-]{16,}|sk-(?:[a-z]{2,8}-)?[A-Za-z0-9]{16,}|[sr]k_(?:live|test)_[A-Za-z0-9]{10,})",
        r"(?-u:\b)(?:gh[pousr]_[A-Za-z0-9]{20,}|github_pat_[A-Za-z0-9_]{20,}|glpat-[A-Za-z0-9_-]{16,})",
        r"(?-u:\b)(?:(?:AKIA|ASIA)[A-Z0-9]{16}|LTAI[A-Za-z0-9]{12,}|AKID[A-Za-z0-9]{20,}|AIza[A-Za-z0-9_-]{30,})",
        r"(?-u:\b)(?:xox[abeprs]-[A-Za-z0-9-]{10,}|(?:hf|npm)_[A-Za-z0-9]{30,}|pypi-[A-Za-z0-9_-]{40,})",
        r"(?-u:\b)eyJ[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]*",
        r"hooks\.slack\.com/services/[A-Za-z0-9/]+",
    ].join("|");
    IN_URL = r"://[^\s/:@]*:(?<secret>[^\s/]+)@";
    ASSIGNED = format!(r#"(?i-u:{LABEL})["']?[ \t]*=[ \t]*{VALUE}"#);
    FLAGGED = format!(r"--(?:[a-z]+-)*(?:password|passphrase|secret|token|api-?key) +{VALUE}");
    /// Clients whose short options take a password.
    SHORT_FLAG = format!(
        r"(?:(?:mysql[a-z]*|mariadb) (?:[^\n|;&]* )?-p|sshpass -p ?|(?:docker login|mongosh) (?:[^\n|;&]* )?-p |redis-cli (?:[^\n|;&]* )?-a |curl (?:[^\n|;&]* )?(?:-u|--user) ?[^\s:]+:){VALUE}"
    );
    /// A label in prose, a header or YAML, where ordinary words follow just as often as secrets do.
    INTRODUCED = format!(
        r#"(?:(?i-u:{LABEL})["'*]*(?:[ \t]*[:：]\**| is| was)?|(?:密码|口令|密钥|令牌)[是为:：]?|(?i-u:bearer|authorization: basic))[ \t]*`?{VALUE}"#
    );
    /// A password on a line of its own, or in JSON, is one whatever it looks like.
    PASSWORD_FIELD = r#"(?mi-u)(?:^[ \t-]*[a-z_]*password: +|password": *")(?<secret>[!#-~]+)(?:"|\r?$)"#;
}

/// Replaces the passwords, keys and tokens in `text` with `[redacted]`.
pub fn redact(text: &str) -> String {
    let mut text = SHAPED.replace_all(text, MASK).into_owned();
    for pattern in [&IN_URL, &ASSIGNED, &FLAGGED, &SHORT_FLAG, &PASSWORD_FIELD] {
        mask(&mut text, pattern, |_, _| true);
    }
    mask(&mut text, &INTRODUCED, |label, value| stands_apart(label) && looks_random(value));
    text
}

fn mask(text: &mut String, pattern: &Regex, is_secret: fn(label: &str, value: &str) -> bool) {
    let masked = pattern.replace_all(text, |found: &Captures| {
        let (whole, secret) = (found.get_match(), found.name("secret").expect("each pattern names its secret"));
        let (label, rest) = whole.as_str().split_at(secret.start() - whole.start());
        let value = secret.as_str().trim_matches(['"', '\'']);
        if is_placeholder(value) || !is_secret(label, value) {
            return whole.as_str().to_owned();
        }
        format!("{label}{}", rest.replacen(value, MASK, 1))
    });
    if let Cow::Owned(masked) = masked {
        *text = masked;
    }
}

/// A variable or a blank to fill in tells the reader where the secret goes, and gives nothing away.
fn is_placeholder(value: &str) -> bool {
    value.is_empty()
        || value.starts_with(['$', '<', '{', '%', '*', '=', '-', '…'])
        || [MASK, "...", "os.", "process.env", "env."].iter().any(|start| value.starts_with(start))
        || ["true", "false", "none", "null"].iter().any(|word| value.eq_ignore_ascii_case(word))
}

/// `token` introduces nothing in `tokenizer2`. Chinese needs no space after its label.
fn stands_apart(label: &str) -> bool {
    !label.ends_with(|c: char| c.is_ascii_alphabetic())
}

fn looks_random(value: &str) -> bool {
    let value = value.trim_end_matches(['.', ')', ':', '!', '?']);
    let is_path = value.starts_with(['/', '~', '.']) || value.contains("://");
    let inner_capitals = value.chars().skip(1).filter(char::is_ascii_uppercase).count();
    let mixed = value.contains(|c: char| c.is_ascii_digit() || "!@#%^".contains(c))
        || (inner_capitals > 2 && value.contains(|c: char| c.is_ascii_lowercase()));
    value.len() >= 6 && value.starts_with(|c: char| c.is_ascii()) && mixed && !is_path
}

#[cfg(test)]
mod tests {
    use super::redact;

    #[test]
    fn secrets_are_masked_and_their_surroundings_kept() {
        for (text, expected) in [
            ("PGPASSWORD=swordfish psql -h db", "PGPASSWORD=[redacted] psql -h db"),
            ("export API_KEY=\"a b c\"", "export API_KEY=\"[redacted]\""),
            ("postgres://app:p@ss@db:5432/app", "postgres://app:[redacted]@db:5432/app"),
            ("The password is tr0ub4dor for now", "The password is [redacted] for now"),
            ("数据库密码是abc12345，端口不变", "数据库密码是[redacted]，端口不变"),
            ("mysql -u root -pswordfish app", "mysql -u root -p[redacted] app"),
            ("curl -u bob:swordfish localhost", "curl -u bob:[redacted] localhost"),
            ("Authorization: Bearer 9f8e7d6c5b", "Authorization: Bearer [redacted]"),
            ("db:\n  password: swordfish\n", "db:\n  password: [redacted]\n"),
            (r#"{"password": "swordfish"}"#, r#"{"password": "[redacted]"}"#),
            ("login --token abcdef", "login --token [redacted]"),
            (&format!("key ghp_{}.", "a1".repeat(18)), "key [redacted]."),
            ("-----BEGIN RSA PRIVATE KEY-----\nAAAA\n-----END RSA PRIVATE KEY-----\nok", "[redacted]\nok"),
        ] {
            assert_eq!(redact(text), expected);
            assert_eq!(redact(expected), expected, "redacting twice changes nothing more");
        }
    }

    #[test]
    fn talk_about_secrets_is_left_alone() {
        for text in [
            "The password is stored in the vault, and the token expires hourly.",
            "GITHUB_TOKEN=$GH_TOKEN gh pr list",
            "password=<your password>",
            "max_tokens=4096 with tokenizer2024",
            "risk-assessment-for-the-whole-team",
            "mkdir -p build && ssh -p 2222 host",
            "密码错误时请重试",
        ] {
            assert_eq!(redact(text), text);
        }
    }
}
