//! Project generators, which empty or overwrite their folder when they are told to force.

use shell::Command;
use trace::listed;

/// A generator, and how to find the folder that it fills.
struct Scaffolder {
    /// Its names. One that ends in `-` is the start of a name.
    programs: &'static str,
    /// One of these comes first, if there are any.
    verbs: &'static str,
    /// How many operands, such as a template, stand between that and the folder.
    skipped: usize,
    forcing: &'static str,
    /// A command that forces the folder `site`.
    #[cfg_attr(not(test), expect(dead_code, reason = "the test reads it"))]
    example: &'static str,
}

const fn row(
    programs: &'static str,
    verbs: &'static str,
    skipped: usize,
    forcing: &'static str,
    example: &'static str,
) -> Scaffolder {
    Scaffolder { programs, verbs, skipped, forcing, example }
}

const FORCE: &str = "-f --force --overwrite";
const SCAFFOLDERS: [Scaffolder; 10] = [
    row("npm pnpm yarn bun", "create init", 1, FORCE, "pnpm create vue site --force"),
    row("create- express express-generator", "", 0, FORCE, "npx create-vite@6 --template lit site --overwrite"),
    row("rails ng nest laravel jekyll hanami symfony", "new", 0, FORCE, "jekyll new site --force"),
    row("vue flutter dart nuxi nuxt spring gradle", "create init", 0, FORCE, "flutter create --overwrite site"),
    row("sv", "create", 0, "--no-dir-check", "npx sv create site --no-dir-check"),
    row("degit tiged giget", "", 1, "-f --force --force-clean", "npx degit some/starter site --force"),
    row("dotnet hugo", "new", 1, "--force", "dotnet new webapi -o site --force"),
    row("copier", "copy recopy", 1, FORCE, "copier copy --overwrite ../starter site"),
    row("cookiecutter", "", 1, "-f --overwrite-if-exists", "cookiecutter -f ../starter -o site"),
    row("yo", "", 1, FORCE, "cd site && yo webapp --force"),
];
const FOLDER: &str = "-o --output --output-dir --directory";
/// The options of generators that take a value.
const OPTIONS: &str = "-o --output --output-dir --directory -t --template -d --database -n --name -m -p --preset --type \
    --framework --css --style --org --package-manager";
const HARMLESS: &str = "--dry-run --pretend --help -h --overwrite=ignore --force=false";

/// The folder that `command` would fill whatever it holds, if it is a generator that is told to.
pub(super) fn forced_folder(command: &Command) -> Option<String> {
    let is_named = |name: &str| {
        command.program.split('@').next() == Some(name) || name.ends_with('-') && command.program.starts_with(name)
    };
    let scaffolder = SCAFFOLDERS.iter().find(|scaffolder| scaffolder.programs.split(' ').any(is_named))?;
    // `npm create` hands on what follows `--`.
    let args = command.args.iter().filter(|arg| *arg != "--").cloned().collect();
    let given = Command { args, ..Command::default() };
    let only_pretends = given.args.iter().any(|arg| listed(HARMLESS, arg)) || command.is("rails") && given.has("-p");
    if !given.has(scaffolder.forcing) || only_pretends {
        return None;
    }
    let operands = Vec::from_iter(given.placed_operands(OPTIONS).into_iter().map(|operand| operand.word));
    let after_verb = match operands.split_first() {
        _ if scaffolder.verbs.is_empty() => &operands[..],
        Some((verb, rest)) if listed(scaffolder.verbs, verb) => rest,
        _ => return None,
    };
    let named = after_verb.get(scaffolder.skipped..)?.first().copied();
    Some(command.resolve(given.value(FOLDER).or(named).unwrap_or(".")))
}

#[cfg(test)]
mod tests {
    use shell::{Dialect, Script};

    use super::*;

    #[test]
    fn each_example_forces_its_folder() {
        for Scaffolder { example, .. } in SCAFFOLDERS {
            let commands = Script::parse(example, Dialect::Bash, "/app").commands;
            assert_eq!(commands.iter().find_map(forced_folder).as_deref(), Some("/app/site"), "{example}");
        }
    }
}
