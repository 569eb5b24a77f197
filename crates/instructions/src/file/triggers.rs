//! Whether a piece of code in a sentence is a command or a path that a rule can name.

use trace::listed;

/// These are taken for programs even where the sentence only says "use".
const PROGRAMS: &str = "npm npx pnpm pnpx yarn bun bunx deno node tsc jest vitest eslint prettier biome turbo nx pip pip3 \
    pipx uv uvx poetry pipenv conda python python3 pytest black ruff mypy cargo rustc rustup rustfmt go gofmt \
    golangci-lint make cmake just mise bazel mvn gradle dotnet bundle gem rails rake composer php mix swift xcodebuild \
    flutter dart git gh jj docker docker-compose podman kubectl helm terraform tofu aws gcloud az wrangler vercel prisma \
    drizzle-kit supabase psql brew apt apt-get sudo rm chmod curl wget sed awk grep kill killall pkill";
/// People name these without setting them as code.
pub(super) const NAMED_BARE: &str = "npm npx pnpm yarn bun bunx pip pip3 uv poetry pipenv conda sudo";
/// Flags that are named alone, and the commands that they belong to.
const LONE_FLAGS: [(&str, &[&str]); 2] =
    [("--no-verify", &["git commit --no-verify", "git push --no-verify"]), ("--amend", &["git commit --amend"])];
const EXTENSIONS: &str = "c cc cfg conf cpp cs css csv dart env go gradle h html ini java js json jsonc jsx kt lock lockb \
    md mjs mod php plist prisma proto py rb rs sh snap sql sum svg swift tf toml ts tsx txt vue xml yaml yml";

trace::patterns! {
    PLACEHOLDER = r"^(?:<.*>|\[.*\]|\{.*\}|\.\.\.|…|\*)$";
    PROGRAM = r"^(?:\./)?[a-z][a-z0-9_./-]*$";
    PATH = r"^[^\s<>$(){}:=@~,|]+$";
}

/// The triggers for the command in `code`. One that the sentence says `is_run` need not be a known program.
pub(super) fn commands(code: &str, is_run: bool) -> Vec<String> {
    if let Some((_, commands)) = LONE_FLAGS.iter().find(|(flag, _)| *flag == code) {
        return commands.iter().map(|command| (*command).to_owned()).collect();
    }
    let all: Vec<_> = code.trim_start_matches("$ ").split(' ').collect();
    let fixed = all.iter().take_while(|word| !PLACEHOLDER.is_match(word)).count();
    let (words, rest) = all.split_at(fixed);
    // What is left of `bun <file>` or `git push <remote> main` would name far more than was meant.
    let is_too_wide = !rest.is_empty() && (fixed < 2 || rest.iter().any(|word| !PLACEHOLDER.is_match(word)));
    let is_program =
        |word: &&str| listed(PROGRAMS, word) || (PROGRAM.is_match(word) && (is_run || word.starts_with("./")));
    Vec::from_iter((words.first().is_some_and(is_program) && !is_too_wide).then(|| words.join(" ")))
}

/// The pattern for the path in `code`, which a file in `folder` of the project names.
pub(super) fn path(code: &str, folder: &str) -> Option<String> {
    let has_extension = code.rsplit_once('.').is_some_and(|(stem, end)| stem.is_empty() || listed(EXTENSIONS, end));
    let is_path = code.contains('/') || has_extension || code.starts_with("*.") || code == "node_modules";
    if !is_path || !PATH.is_match(code) || !code.contains(char::is_alphanumeric) {
        return None;
    }
    let relative = code.trim_start_matches("./").trim_start_matches('/');
    Some(match folder {
        "" => code.to_owned(),
        _ if trace::path::below(relative, folder).is_some() => relative.to_owned(),
        _ if code.trim_end_matches('/').contains('/') => format!("{folder}/{relative}"),
        _ => format!("{folder}/**/{relative}"),
    })
}
