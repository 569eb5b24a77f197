//! What an error line says is wrong, which decides what can have mended it.

use trace::{Class, Failure, Regex, listed};

/// Tools that exist, so that one is no slip of the finger for another, and a near miss of one is.
const TOOLS: &str = "python pytest pip pipx pipenv poetry pyenv pylint mypy ruff black flake8 node npm npx pnpm pnpx \
    yarn bun bunx deno jest vitest eslint prettier tsc tsx cargo rustc rustup make cmake gmake rake ninja git grep \
    egrep ggrep pgrep curl wget docker podman kubectl helm terraform gradle gradlew mvn mvnw java javac ruby bundle \
    bundler rspec rails composer dotnet swift timeout gtimeout psql mysql sqlite pypy cython ipython jython nvm fnm \
    tox nox uv uvx go gofmt file find sed gsed awk gawk mise just task clang flask perl php tree time";

trace::patterns! {
    /// A test's name may hold any words at all.
    NAMES_A_TEST = r"FAIL:|\(fail\)| > |[✕✗×●›]|not ok";
}

/// The sorts of error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trouble {
    /// The line says that something failed, and not why.
    Unexplained,
    /// A fault in the code, or in the work at hand.
    Work,
    /// It comes and goes by itself.
    Passing,
    /// The shell took the command's words for its own syntax.
    Quoting,
    /// The tool does not take that flag or value.
    Usage,
    /// The project has no script, target or service of that name.
    Name,
    /// A local service does not answer.
    Service,
    /// A program, a module, a file or a setting is not there.
    Lack,
    /// A program raised it, for a fault of its own or of its surroundings.
    Raised,
    /// Anything else.
    Other,
}

struct Row {
    trouble: Trouble,
    pattern: &'static str,
    #[cfg_attr(not(test), expect(dead_code, reason = "a test checks it"))]
    example: &'static str,
}

const fn row(trouble: Trouble, pattern: &'static str, example: &'static str) -> Row {
    Row { trouble, pattern, example }
}

/// The first row that matches decides.
#[rustfmt::skip]
const ROWS: &[Row] = &[
    row(Trouble::Unexplained, r"^\W*(?:error|fail(?:ed|ure)?|build fail\w+|traceback .*|failed without a message)\W*$", "FAIL"),
    row(Trouble::Unexplained, r"exit(?:ed with)? (?:status|code):? \d+\W*$|\*\*\* .*error \d+|\[(?:setup|build) failed\]", "make: *** [all] Error 2"),
    row(Trouble::Unexplained, r#"^\W*(?:error:? )?command failed|^\s*[{\["].*[,{]$|^\s*\d+ +(?:fail|error|pass)"#, "error: command failed"),
    row(Trouble::Work, r"syntaxerror|indentationerror|taberror|assertion|nameerror|zerodivision|panicked at", "NameError: name 'n' is not defined"),
    row(Trouble::Work, r"nothing to commit|merge conflict|^conflict|would be overwritten|unstaged changes|pathspec|failed to push|\[rejected\]|already exists|is ambiguous", "error: failed to push some refs"),
    row(Trouble::Work, r"no (?:open )?pull requests found|no commits between|could not resolve to an? |http 404|no checks reported", "gh: Not Found (HTTP 404)"),
    row(Trouble::Quoting, r"no matches found|event not found|bad pattern|syntax error near", "zsh: no matches found: app[dev]"),
    row(Trouble::Name, r"missing script|no rule to make target|(?:no such|unknown|invalid) (?:service|preset|target|task|script|profile|project|workspace)", "no such service: cache"),
    row(Trouble::Name, r#"(?:script|task|target|recipe|command|project) (?:["'`]\S+ )?not found(?:\W*$| in| "|\. )|(?:contain|find) (?:recipe|task)|no task|know how to build task|did not match any packages"#, "Task 'fmt' not found in root project"),
    row(Trouble::Usage, r"(?:unknown|unrecognized|unrecognised|invalid|illegal|unexpected|unsupported|no such|bad) (?:\w+ )?(?:flag|option|argument|field|command|subcommand|choice|switch|value)", "unknown flag: --short"),
    row(Trouble::Usage, r"^usage:|flag provided but not|http 422|arguments? (?:are|is) required|required arguments?|accepts (?:at most )?\d+ arg|invalid command code", "usage: tool [-h]"),
    row(Trouble::Service, r"refused|(?:cannot|can't|could not|couldn't|failed to|unable to) (?:connect|reach)|connecterror|is the .* running|cannot open display", "Connection refused on port 5432"),
    row(Trouble::Passing, r"timed out|timeout|etimedout|econnreset|connection (?:reset|closed)|hung up|hang up|eai_again|resolve host|name resolution|error connecting to", "read timed out"),
    row(Trouble::Passing, r"rate limit|too many requests|bad gateway|service unavailable|(?:http|error:?) 50\d|try again|internal (?:server )?error|temporar|index\.lock|could not get lock", "HTTP 503"),
    row(Trouble::Lack, r"not found|no such file|(?:cannot|can't|could not|couldn't|unable to) (?:find|locate|load|open)|not installed|does not exist|missing|no module", "Could not locate executable `lint`"),
    row(Trouble::Lack, r"not set|must be set|environment variable|not configured|keyerror: '(?-i:[A-Z_]+)'", "KeyError: 'API_HOST'"),
    row(Trouble::Work, r"\.\w+:\d+:(?:\d+:)? |^error\[e|error ts\d|error cs\d", "main.go:4:2: undefined: run"),
    row(Trouble::Raised, r"(?:type|attribute|value|key|index|reference|runtime|notimplemented|recursion)error|segmentation fault", "TypeError: x is not a function"),
];

static PATTERNS: std::sync::LazyLock<Vec<Regex>> = std::sync::LazyLock::new(|| {
    let compile = |row: &Row| Regex::new(&format!("(?i){}", ascii(row.pattern))).expect("a built-in pattern is valid");
    ROWS.iter().map(compile).collect()
});

/// Unicode's classes take far longer to compile, and these words are ASCII.
fn ascii(pattern: &str) -> String {
    pattern.replace(r"\w", "[a-z0-9_]").replace(r"\W", "[^a-z0-9_]").replace(r"\d", "[0-9]")
}

impl Trouble {
    pub(crate) fn of(failure: &Failure) -> Self {
        match (&failure.class, Self::of_line(&failure.line)) {
            (Class::MissingCommand(_) | Class::MissingModule(_), _) => Self::Lack,
            (Class::Silent, _) => Self::Unexplained,
            (Class::Tests, trouble @ (Self::Service | Self::Lack)) if !NAMES_A_TEST.is_match(&failure.line) => trouble,
            (Class::Syntax, Self::Quoting) => Self::Quoting,
            (Class::Tests | Class::Syntax, _) => Self::Work,
            // What gets past a timeout is nearly always a smaller job.
            (Class::Timeout, Self::Passing | Self::Other) if failure.line == "timed out" => Self::Work,
            (Class::Network, Self::Other) => Self::Passing,
            (Class::NotFound, Self::Other) => Self::Lack,
            (_, trouble) => trouble,
        }
    }

    pub(crate) fn of_line(line: &str) -> Self {
        ROWS.iter()
            .zip(&*PATTERNS)
            .find(|(_, pattern)| pattern.is_match(line))
            .map_or(Self::Other, |(row, _)| row.trouble)
    }

    /// Whether the command's own words are at fault, so that no edit and no step can mend it.
    pub(crate) fn is_in_the_words(self) -> bool {
        matches!(self, Self::Quoting | Self::Usage)
    }
}

/// The name of the command or module that is missing.
pub(crate) fn missing(failure: &Failure) -> Option<&str> {
    match &failure.class {
        Class::MissingCommand(name) | Class::MissingModule(name) => Some(name),
        _ => None,
    }
}

/// Whether `line` holds `word`, and not just as a part of a longer one.
pub(crate) fn mentions(line: &str, word: &str) -> bool {
    let stands_apart = |(at, _): (usize, &str)| {
        !line[..at].ends_with(char::is_alphanumeric) && !line[at + word.len()..].starts_with(char::is_alphanumeric)
    };
    word.contains(char::is_alphanumeric) && line.match_indices(word).any(stands_apart)
}

/// Whether the error names this argument, or a part of it. A flag may be named without its dashes.
pub(crate) fn blames(failure: &Failure, arg: &str) -> bool {
    let is_named = |word: &str| mentions(&failure.line, word);
    arg.split(['=', ',']).any(|part| is_named(part) || is_named(part.trim_start_matches('-')))
}

/// Whether `typed` is a slip of the finger for `meant`. Another version, hyphen or plural is a fair guess.
pub(crate) fn is_typo(typed: &str, meant: &str) -> bool {
    let letters = |word: &str| word.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    let (typed, meant) = (letters(typed), letters(meant));
    let is_plural = typed.strip_suffix('s') == Some(&meant) || meant.strip_suffix('s') == Some(&typed);
    let is_swap = typed.len() == meant.len() && typed.len() > 2 && typed.chars().all(|c| meant.contains(c));
    (meant.len() > 3 || is_swap) && !is_plural && !listed(TOOLS, &typed) && strsim::osa_distance(&typed, &meant) == 1
}

/// Whether `name` is a slip for a well-known tool.
pub(crate) fn is_mistyped_tool(name: &str) -> bool {
    TOOLS.split(' ').any(|tool| is_typo(name, tool) && (tool.len() > 4 || tool.len() == name.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_reads_its_example() {
        for (row, pattern) in ROWS.iter().zip(&*PATTERNS) {
            assert!(pattern.is_match(row.example), "{}", row.example);
            assert_eq!(Trouble::of_line(row.example), row.trouble, "{}", row.example);
        }
    }

    #[test]
    fn a_fair_guess_is_no_typo() {
        assert!(is_typo("biuld", "build") && is_mistyped_tool("gti") && is_mistyped_tool("dockr"));
        assert!(!is_typo("python", "python3") && !is_typo("npm", "pnpm") && !is_typo("typecheck", "type-check"));
    }
}
