//! Which prompts hold a correction.

use instructions::Corrections;

fn is_correction(prompt: &str) -> bool {
    Corrections::default().note_if_new(prompt)
}

#[test]
fn lasting_preferences_are_told_from_other_prompts() {
    let cases = include_str!("prompts.txt").lines().filter(|line| !line.starts_with('#'));
    let is_wrong = |case: &&str| is_correction(&case[2..].replace("\\n", "\r\n")) != case.starts_with('+');
    assert_eq!(cases.filter(is_wrong).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_correction_is_heard_once_however_it_is_typed() {
    let mut heard = Corrections::default();
    assert!(heard.note_if_new("Never run `make clean`."));
    assert!(!heard.note_if_new("That broke the build. NEVER run `make clean`!"));
    assert!(heard.note_if_new("Never run `make deploy`."));
}

#[test]
fn in_a_long_brief_only_plain_words_count() {
    let brief = "The importer reads each row and stores it. ".repeat(30);
    assert!(!is_correction(&format!("{brief}Always keep the header.")));
    assert!(is_correction(&format!("{brief}From now on, keep your answers short.")));
}

#[test]
fn words_below_a_huge_paste_are_read_and_the_paste_is_not() {
    let paste = format!("Look:\n```\n{}```\n", "Never use tabs.\n".repeat(50_000));
    assert!(!is_correction(&paste));
    assert!(is_correction(&format!("{paste}Always run the formatter.")));
}
