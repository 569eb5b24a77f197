//! The texts from which the model learns to write rules.

/// The name of the model's tool.
pub const TOOL: &str = "rules";

/// The tool's description. It is sent with every request, and is all that most models will ever read of the language.
pub const TOOL_DESCRIPTION: &str = "When the user states a lasting order, save it in their words as an enforced rule.
`when` has a trigger, maybe conditions, and action: block (default), ask or remind (arrives after the call). Values \
may be lists; !x excepts a command, path or branch.
command: \"git push\" (leading words, flags) + require: \"make check\" (must have passed, run from the root) | branch: \"main\" | matches: \
regex on that command alone, without pipes | message: regex a commit message must match
path: gitignore glob written + adds: regex on an added line | new: true | with: glob that must change too | branch
read: glob shown to you
finish: true (a turn changed code) + require
No look-around. `fires` and `passes` test it: commands, FILE or \"FILE: added line\".";

/// What the model is asked when the user wants rules from these instruction `files`, or from all of the project's.
pub fn proposing(files: &str) -> String {
    if files.is_empty() {
        PROPOSING.to_owned()
    } else {
        format!("{PROPOSING}\nThe user names: {}", trace::redact(files))
    }
}

const PROPOSING: &str = "Steersman: the user wants the orders in this project's instruction files turned into rules \
that are enforced.
1. Read the files that the user names, or else each AGENTS.md and CLAUDE.md of the project and what they import.
2. Write a rule for each order that a trigger can check. Quote the file in `text`, give `source` as FILE:LINE, and give \
examples in `fires` and `passes`. Use the project's real commands, paths and branches, and start paths at its root. \
`block` is for a plain order, `ask` for \"unless I say so\", and `remind` for advice. A rule that would stop legitimate \
work is worse than none.
3. Put each order that no trigger can check in `left`, as \"FILE:LINE why\".
4. Hand all of it to the `rules` tool in one call, with action \"propose\". The user approves it as a whole. Change no file.";
