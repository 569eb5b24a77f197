//! What a value looks like: a secret, or something that only stands where one could.

use crate::listed;

pub(super) const MASK: &str = "[redacted]";

const BLANKS: &str = "true false none null nil undefined yes no on off required optional string str text bool int \
    any unknown empty unset missing inherit include omit same-origin read write bearer basic password secret token";
const BLANK_STARTS: &str = "... os. process.env env. env: file: xxx op:// vault: arn: \\$ #{";
const ALGORITHMS: &str = "base64 base32 oauth ed25519 argon2 bcrypt pbkdf sha256 sha512 aes128 aes256 rsa2048 rsa4096";
const FILE_ENDINGS: &str = "pem key crt pub p12 pfx jks json yaml yml toml txt env md go rs py js ts tsx sh log";

/// A variable, a path or a blank to fill in tells the reader where the secret goes, and gives nothing away.
pub(super) fn is_placeholder(value: &str) -> bool {
    let lower = value.to_ascii_lowercase();
    !value.contains(char::is_alphanumeric)
        || value.starts_with(['<', '{', '[', '(', '=', '-', '…'])
        || is_variable(value)
        || is_path(value)
        || value.ends_with("...")
        || ["redacted", "your_", "your-"].iter().any(|mark| lower.contains(mark))
        || listed(BLANKS, &lower)
        || BLANK_STARTS.split(' ').any(|start| lower.starts_with(start))
}

fn is_variable(value: &str) -> bool {
    value.starts_with('$') || (value.starts_with('%') && (value.ends_with(['%', 's']) || value.contains(['(', '{'])))
}

fn is_path(value: &str) -> bool {
    // Base64 can start with a slash too.
    let absolute = value.starts_with('/') && (!is_generated(value) || value.contains(['.', '-', '_']));
    let has_drive = value.get(1..3) == Some(":\\");
    let is_file = value.rsplit_once('.').is_some_and(|(_, ending)| listed(FILE_ENDINGS, ending));
    absolute || has_drive || is_file || ["~/", "./", "../"].iter().any(|start| value.starts_with(start))
}

/// An expression that fetches a secret, such as `config.token` or `read_key()`.
pub(super) fn is_code(value: &str) -> bool {
    let head = value.split(['(', '[', '<']).next().unwrap_or(value);
    let is_name = head.chars().all(|c| c.is_ascii_alphanumeric() || "_.:?".contains(c));
    let is_call_or_field = head.len() < value.len() || head.contains('.');
    is_name && (head.contains("::") || (is_call_or_field && !is_generated(head)))
}

/// A digest, a commit id or a UUID.
pub(super) fn is_id(value: &str) -> bool {
    let is_hex = value.chars().all(|c| c.is_ascii_hexdigit() || c == '-');
    (is_hex && matches!(value.len(), 7 | 8 | 12 | 36 | 40 | 64))
        || ["sha1", "sha2", "sha5"].iter().any(|it| value.starts_with(it))
}

/// Not a word, a name, a number or an address: either generated, or made up to pass a rule for passwords.
pub(super) fn looks_secret(value: &str) -> bool {
    let lower = value.to_ascii_lowercase();
    let is_made_up = value.len() >= 6
        && !ALGORITHMS.split(' ').any(|name| lower.starts_with(name))
        && !value.contains(['-', '_', '.', '/', ':'])
        && value.chars().filter(char::is_ascii_alphabetic).count() >= 3
        && value.trim_end_matches('!').contains(|c: char| c.is_ascii_digit() || "!@#%^".contains(c));
    value.is_ascii() && !value.contains(' ') && !value.contains("://") && (is_made_up || is_generated(value))
}

/// Some stretch of it changes between digits, capitals and small letters as no name does.
pub(super) fn is_generated(value: &str) -> bool {
    value.split(|c: char| !c.is_ascii_alphanumeric()).filter(|stretch| stretch.len() >= 7).any(|stretch| {
        let changes =
            |is: fn(&u8) -> bool| stretch.as_bytes().windows(2).filter(|pair| is(&pair[0]) != is(&pair[1])).count();
        let (of_digits, of_case) = (changes(u8::is_ascii_digit), changes(u8::is_ascii_lowercase));
        let vowels = stretch.chars().filter(|c| "aeiouAEIOU".contains(*c)).count();
        let is_unspeakable = vowels * 4 < stretch.len();
        of_digits >= 3
            || (is_unspeakable && of_digits + of_case >= 4)
            || (stretch.len() >= 12 && (of_digits + of_case) * 5 >= stretch.len() * 2)
    })
}
