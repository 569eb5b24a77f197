//! Our commands as a hook gets them: as a prompt, with a slash where the host knows the command, or without.

pub(super) const NAME: &str = "steersman";
const SLASHED: &str = "/steersman ";

trace::patterns! {
    /// What Claude Code adds in an IDE, such as the open file.
    IDE_NOTE = r"(?s)<ide_[a-z_]+>.*?</ide_[a-z_]+>";
}

/// What the user has typed, without the context that an IDE puts around it.
pub(super) fn request(prompt: &str) -> String {
    // The context may quote a file, which may hold the heading too.
    let after_heading = prompt.rsplit_once("## My request for Codex:");
    let typed = match after_heading.filter(|(context, _)| context.trim_start().starts_with('#')) {
        Some((_, request)) => request.into(),
        None if prompt.contains("<ide_") => IDE_NOTE.replace_all(prompt, ""),
        None => return prompt.to_owned(),
    };
    typed.trim().to_owned()
}

/// What follows our name, if the whole prompt is a command. A sentence that only starts like one is for the model.
pub(super) fn command(prompt: &str) -> Option<&str> {
    let line = prompt.trim();
    // A full stop after a verb is a habit of the hand. After a path or a rule's text it may be meant.
    let line = line.strip_suffix(['.', '。', '!']).filter(|line| line.split_whitespace().count() == 2).unwrap_or(line);
    let line = line.strip_prefix('`').and_then(|quoted| quoted.strip_suffix('`')).unwrap_or(line);
    // Claude Code joins the verb to our name with a colon.
    let ends_the_name = |c: char| c.is_whitespace() || (c == ':' && line.starts_with('/'));
    let (first, input) = line.split_once(ends_the_name).unwrap_or((line, ""));
    let is_named = first.strip_prefix('/').unwrap_or(first).eq_ignore_ascii_case(NAME);
    (is_named && (first.starts_with('/') || (!line.contains('\n') && has_a_commands_form(input)))).then_some(input)
}

/// Whether the command is work for the model, so that the prompt must go on to it.
pub(super) fn is_for_the_model(input: &str) -> bool {
    let input = input.to_lowercase();
    matches!(input.split_whitespace().take(2).collect::<Vec<_>>()[..], ["rule" | "rules", "propose"])
        && !input.contains("--")
}

fn has_a_commands_form(input: &str) -> bool {
    let input = input.to_lowercase();
    let is_for_undo =
        |word: &&str| word.starts_with('-') || trace::listed("list preview", word) || word.parse::<u64>().is_ok();
    let is_a_trigger =
        |word: &&str| trace::listed("--command --path --read --finish", word.split('=').next().unwrap_or(word));
    match input.split_whitespace().collect::<Vec<_>>()[..] {
        [] | ["status" | "details" | "receipt" | "off" | "on" | "help"] => true,
        ["allow" | "forget", ref words @ ..] => words.len() <= 1,
        ["rule" | "rules"] | ["rule" | "rules", "list" | "add" | "remove"] => true,
        ["rule", "remove", _] => true,
        ["rule", ref words @ ..] if words.iter().any(is_a_trigger) => true,
        ["rule" | "rules", "propose", ref files @ ..] => files.iter().all(|file| file.contains(['.', '/'])),
        ["diff", ref words @ ..] => words.iter().all(|word| is_for_undo(word) || word.contains(['.', '/'])),
        ["undo", ref words @ ..] => words.iter().take_while(|word| **word != "--only").all(is_for_undo),
        _ => false,
    }
}

/// `text`, with each of our commands as it is typed in such a host. A path that ends in our name stays as it is.
pub fn without_slashes(text: &str) -> String {
    let mut pieces = text.split(SLASHED);
    let mut worded = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let starts_a_word = worded.chars().next_back().is_none_or(|last| last.is_whitespace() || "`：".contains(last));
        worded.push_str(if starts_a_word { &SLASHED[1..] } else { SLASHED });
        worded.push_str(piece);
    }
    worded
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_command_is_kept_from_the_model() {
        for (prompt, input) in [
            ("steersman allow 1a2b3c4d", Some("allow 1a2b3c4d")),
            (" `Steersman OFF`\r\n", Some("OFF")),
            ("steersman", Some("")),
            ("steersman undo 12 --only my notes.md, b", Some("undo 12 --only my notes.md, b")),
            ("steersman rule no-npm --command npm Use pnpm", Some("rule no-npm --command npm Use pnpm")),
            ("/steersman whatever", Some("whatever")),
            ("/steersman:undo 12", Some("undo 12")),
            ("steersman diff --stat src/a.py", Some("diff --stat src/a.py")),
            ("steersman diff looks wrong", None),
            ("Steersman undo.", Some("undo")),
            ("steersman allow", Some("allow")),
            ("steersman: undo", None),
            ("steersman undo seems broken", None),
            ("steersman is slow", None),
            ("steersman rule files live where?", None),
            ("steersman off\nprinted an error", None),
            ("run steersman allow 1a2b3c4d", None),
        ] {
            assert_eq!(command(prompt), input, "{prompt}");
        }
    }

    #[test]
    fn a_command_loses_its_slash_and_a_path_does_not() {
        let worded = without_slashes("Stopped `bin/steersman purge`: /steersman allow 1, or `/steersman undo`");
        assert_eq!(worded, "Stopped `bin/steersman purge`: steersman allow 1, or `steersman undo`");
    }
}
