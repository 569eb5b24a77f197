//! An editor is shown a lesson with its secrets masked. A mask that it leaves alone must not replace the secret that
//! the owner keeps in the file.

use std::cmp::Reverse;

use trace::redact;

const MASK: &str = "[redacted]";

/// `edited` with the secrets of `file` in the place of their masks. A secret that is new is masked, and so is one that
/// the edit would leave unrecognised, since that one would be shown from then on.
pub(crate) fn with_secrets_of(file: &str, edited: &str) -> String {
    let shown = redact(file);
    let secrets = secrets_in(file, &shown);
    let (old, new): (Vec<_>, Vec<_>) = (shown.split(MASK).collect(), edited.split(MASK).collect());
    let whole = fill(&new, partners(&old, &new).into_iter().map(|partner| secrets.get(partner?).copied()));

    let masked = redact(&whole);
    let is_laid_bare =
        |secret: &&str| *secret != MASK && masked.matches(secret).count() > edited.matches(secret).count();
    if secrets.iter().any(is_laid_bare) {
        return redact(edited);
    }
    let kept = secrets_in(&whole, &masked).into_iter().map(|secret| secrets.contains(&secret).then_some(secret));
    fill(&masked.split(MASK).collect::<Vec<_>>(), kept)
}

pub(crate) fn masks_in(text: &str) -> usize {
    text.matches(MASK).count()
}

/// What each mask of `masked` stands for in `text`.
fn secrets_in<'a>(text: &'a str, masked: &str) -> Vec<&'a str> {
    let pieces: Vec<_> = masked.split(MASK).collect();
    let (mut rest, mut secrets) = (text.strip_prefix(pieces[0]).unwrap_or_default(), Vec::new());
    for (at, piece) in pieces.iter().enumerate().skip(1) {
        let split = match at + 1 == pieces.len() {
            true => rest.strip_suffix(piece).map(|secret| (secret, "")),
            false => rest.split_once(piece),
        };
        let Some((secret, after)) = split else { break };
        secrets.push(secret);
        rest = after;
    }
    secrets
}

/// For each mask between the `new` pieces, the one between the `old` whose surroundings are most like its own.
fn partners(old: &[&str], new: &[&str]) -> Vec<Option<usize>> {
    let likeness = |&(ours, theirs): &(usize, usize)| {
        let before = new[ours].bytes().rev().zip(old[theirs].bytes().rev()).take_while(|(a, b)| a == b).count();
        before + new[ours + 1].bytes().zip(old[theirs + 1].bytes()).take_while(|(a, b)| a == b).count()
    };
    let mut pairs: Vec<_> =
        (0..new.len() - 1).flat_map(|ours| (0..old.len() - 1).map(move |theirs| (ours, theirs))).collect();
    pairs.sort_by_cached_key(|pair| Reverse(likeness(pair)));
    let (mut partners, mut is_taken) = (vec![None; new.len() - 1], vec![false; old.len() - 1]);
    for (ours, theirs) in pairs {
        if partners[ours].is_none() && !is_taken[theirs] {
            (partners[ours], is_taken[theirs]) = (Some(theirs), true);
        }
    }
    partners
}

/// The `pieces` with a secret between each two, or a mask where there is none.
fn fill<'a>(pieces: &[&str], mut secrets: impl Iterator<Item = Option<&'a str>>) -> String {
    let join = |text: String, piece: &&str| text + secrets.next().flatten().unwrap_or(MASK) + piece;
    pieces[1..].iter().fold(pieces[0].to_owned(), join)
}

#[cfg(test)]
mod tests {
    use super::*;

    const STAGING: &str = "On stagnig, DB_PASSWORD=hunter2hunter2 works.\n";
    const LIVE: &str = "When live, use DB_PASSWORD=c0rrecth0rse instead.\n";

    fn edit(change: impl Fn(&str) -> String) -> String {
        let file = format!("{STAGING}{LIVE}");
        assert_eq!(redact(&file).matches(MASK).count(), 2);
        with_secrets_of(&file, &change(&redact(&file)))
    }

    #[test]
    fn only_the_typo_changes() {
        let mend = |text: &str| text.replace("stagnig", "staging");
        assert_eq!(edit(mend), mend(STAGING) + LIVE);
    }

    #[test]
    fn a_secret_moves_and_goes_with_its_line() {
        assert_eq!(edit(|shown| shown.split_inclusive('\n').rev().collect()), format!("{LIVE}{STAGING}"));
        assert_eq!(edit(|shown| shown.split_inclusive('\n').skip(1).collect()), LIVE);
    }

    #[test]
    fn a_secret_that_is_typed_in_is_masked() {
        assert_eq!(edit(|shown| shown.replacen(MASK, "an0therSecret9", 1)), redact(STAGING) + LIVE);
    }

    #[test]
    fn no_edit_lays_a_secret_bare() {
        assert!(!edit(|shown| shown.replace("DB_PASSWORD=", "")).contains("hunter2"));
    }
}
