//! What the name of a variable, a field, a flag or a header says about its value.

use crate::listed;
use shell::space_humps;

/// How surely a name holds a secret.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holds {
    /// `DB_PW`: even a plain word is one.
    Password,
    /// `apiSecret`: one, unless the text is code or talk about it.
    Secret,
    /// `PRICING_KEY`: only the value can tell.
    Perhaps,
    /// `sid`, `TOKEN_GITHUB`: only a generated value that is assigned to it. Logs and prose give harmless ids so.
    Seldom,
}

/// Every name that [`holds`] knows has one of these in it.
pub(super) const STEMS: &str = "pass pw psw psk secret token key cred auth bearer sig salt pepper sess sid cookie jwt \
    hmac pat _pin _sk otp licen";

/// Last words that say which one, or in what form, and leave the meaning to the word before.
const QUALIFIERS: &str = "replica prod production staging stage dev test live local ci old new current value plain raw \
    base b hex v data string primary secondary ro rw";
const PASSWORD_ENDINGS: &str = "password passwd passphrase passcode storepass keypass sshpass dbpass requirepass";
const SECRET_ENDINGS: &str = "secret token apikey accesskey secretkey privatekey masterauth";
const SECRET_KEYS: &str = "api access secret private account auth encryption signing master license subscription";
const HARMLESS_KEYS: &str = "sort cache partition primary foreign public pub publishable idempotency hash range row \
    object s routing lookup unique index group dedup shard translation i project issue map lock host storage query recv";
const HARMLESS_TOKENS: &str = "page next continuation pagination eos bos pad unk sep cls mask cancellation per max";
const SELDOM: &str = "sk session sess sessionid jsessionid phpsessid sid";
const PERHAPS: &str = "pass pw credential credentials cred creds auth authorization bearer sig signature salt pepper \
    cookie jwt hmac pat psk pin otp totp license licence keys tokens secrets";
/// Words that mark a secret even when others follow, unless the last is one of [`ABOUT_A_SECRET`].
const LEADING: &str = "password passwd pass pw pwd secret token key";
const ABOUT_A_SECRET: &str = "id ids name file path dir url ref arn hash digest sha fingerprint version type prefix";

pub(super) fn holds(name: &str) -> Option<Holds> {
    let mut words = words(name);
    while words.len() > 1 && words.last().is_some_and(|word| listed(QUALIFIERS, word)) {
        words.pop();
    }
    let last = words.pop()?;
    let before = words.pop().unwrap_or_default();
    let ends_in = |endings: &str| endings.split(' ').any(|ending| last.ends_with(ending));
    match last.as_str() {
        // A test runner's verdict.
        _ if name == "PASS" => None,
        "key" | "keys" if listed(HARMLESS_KEYS, &before) => None,
        _ if listed("use has is no existing", &before) => None,
        "token" if listed(HARMLESS_TOKENS, &before) => None,
        "key" if listed(SECRET_KEYS, &before) => Some(Holds::Secret),
        "pass" if listed("first second single multi render should tests", &before) => None,
        "pass" | "pw" | "psw" if !before.is_empty() => Some(Holds::Password),
        "auth" if name.ends_with("_auth") => Some(Holds::Secret),
        "pwd" => Some(Holds::Password),
        _ if ends_in(PASSWORD_ENDINGS) => Some(Holds::Password),
        _ if ends_in(SECRET_ENDINGS) => Some(Holds::Secret),
        _ if listed(SELDOM, &last) => Some(Holds::Seldom),
        _ if listed(PERHAPS, &last) || ends_in("key pass pwd pw") => Some(Holds::Perhaps),
        _ if listed(ABOUT_A_SECRET, &last) => None,
        _ => words.iter().chain([&before]).any(|word| listed(LEADING, word)).then_some(Holds::Seldom),
    }
}

/// The words of a name in any spelling, in small letters and without digits.
fn words(name: &str) -> Vec<String> {
    let spaced = space_humps(name).to_ascii_lowercase();
    spaced.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty()).map(String::from).collect()
}
