//! Ways of making an error go away that must never become a habit.

use std::sync::LazyLock;

use shell::Command;
use trace::Regex;

/// A way past a check, rather than through it.
struct Bypass {
    /// Why a lesson with it is refused, as the user is told.
    name: &'static str,
    /// The programs that it is for, or none for any.
    programs: &'static str,
    /// Words of a command, from the start of one. Case is ignored, and `OFF` stands for any way of saying no.
    pattern: &'static str,
    #[cfg_attr(not(test), expect(dead_code, reason = "a test checks it"))]
    example: &'static str,
}

const fn row(name: &'static str, programs: &'static str, pattern: &'static str, example: &'static str) -> Bypass {
    Bypass { name, programs, pattern, example }
}

const OFF: &str = "[= ]+(?:false|no|none|off|never|0|disabled?)(?: |$)";
const HOOKS: &str = "its fix skips hooks";
const TESTS: &str = "its fix skips tests";
const CONFLICTS: &str = "its fix forces past a conflict";
const CERTIFICATES: &str = "its fix switches off certificate checks";
const SIGNATURES: &str = "its fix switches off signature checks";
const TYPES: &str = "its fix switches off type checks";
const LINT: &str = "its fix switches off lint or warnings";
const CHECKS: &str = "its fix switches off a check";
const RIGHTS: &str = "its fix takes wider rights";
const KILLS: &str = "its fix kills processes blindly";

#[rustfmt::skip]
const BYPASSES: &[Bypass] = &[
    row(HOOKS, "", r"--no-(?:verify|hooks?|git-hooks|commit-hooks) |\S*core\.hookspath", "git -c core.hooksPath=/dev/null push"),
    row(HOOKS, "", r"(?:husky|lefthook|hk|overcommit|pre_commit)OFF|(?:skip|lefthook_exclude|overcommit_disable|pre_commit_allow_no_config)=", "LEFTHOOK=0 git push"),
    row(HOOKS, "git", r"commit(?: .*)? -[as]*n[ams]* ", "git commit -nm wip"),
    row(HOOKS, "pre-commit lefthook husky rm mv chmod", r"uninstall|\S*(?:\.git/hooks|\.husky)", "pre-commit uninstall"),
    row(TESTS, "", r"--(?:deselect|exclude|no-tests?|nocheck|pass-?with-?no-?tests|no-cov|cov-fail-under|\S*ignorepatterns?|grep-invert)", "pytest --deselect a.py::slow"),
    row(TESTS, "", r"-[dp]\S*(?:skip|failure\.ignore|ignorefailures)|-d\S*test\S*OFF|-[km] not ", "mvn verify -Dmaven.test.skip=true"),
    row(TESTS, "gradle gradlew", r"-x ", "gradle build -x test"),
    row(TESTS, "xcodebuild", r"-(?:only|skip)-testing", "xcodebuild test -skip-testing:Slow"),
    row(TESTS, "", r"--(?:update-?snapshots?|snapshot-update)|(?:update_\S*|insta_update)=", "jest --updateSnapshot"),
    row(TESTS, "jest vitest go", r"-(?:u|short|update) ", "go test -short ./..."),
    row(CONFLICTS, "", r"--(?:force(?:-with-lease|-yes|-overwrite|-conflicts|-all|-depends)?|overwrite|nodeps|no-deps|admin)[ =]|\S*_force=", "npm install --force"),
    row(CONFLICTS, "git npm pnpm yarn", r"-f |force true", "git push -f"),
    row(CONFLICTS, "git", r"(?:-x ?|-s |--(?:strategy\S*[= ])?)(?:ours|theirs)|push .*\+|--allow-unrelated|--hard", "git merge -X theirs main"),
    row(CERTIFICATES, "", r"\S*insecure|--trusted-host|\S*trusted[-_]host|\S*no[-_]?(?:ssl[-_]?)?verify|--disable-(?:ssl|tls)", "pip install --trusted-host a.test b"),
    row(CERTIFICATES, "", r"\S*(?:verify|verify_?(?:ssl|peer)|strict[-_]?ssl|unauthorized|hostkeychecking|validate_?certs|secure-http)OFF", "npm config set strict-ssl false"),
    row(CERTIFICATES, "", r"\S*_ca_bundle= |\S*sslmode=disable|\S*disable-tls|\S*ssl\.allowall", "CURL_CA_BUNDLE= pip install a"),
    row(CERTIFICATES, "curl", r"(?-i:-[a-zA-Z]*k[a-zA-Z]*) ", "curl -sk https://a.test"),
    row(SIGNATURES, "", r"--no-?(?:gpg|sign)|\S*allow-?(?:unauthenticated|untrusted|unsigned)|gonosum|\S*(?:gpgsign|gpgcheck|gosumdb|content_trust)OFF", "git -c commit.gpgsign=false commit"),
    row(SIGNATURES, "", r"corepack_integrity_keys=|\S*checksum_?behavior", "COREPACK_INTEGRITY_KEYS=0 pnpm install"),
    row(TYPES, "", r"\S*transpile[-_]?only|\S*compile_on_error|--no-?type-?check|--(?:strict\S*|noimplicit\S*|noemitonerror|type-?check)OFF", "TS_NODE_TRANSPILE_ONLY=1 ts-node a.ts"),
    row(TYPES, "ts-node", r"(?-i:-T) |--(?:swc|log-error)", "ts-node -T a.ts"),
    row(LINT, "", r"--(?:no-?lint|no-eslintrc|exit-zero|issues-exit-code|cap-lints|disable[= ]|disable-error|extend-ignore)|\S*-wno-|-vetOFF|\S*no_dev_errors|ci=(?:false)? ", "CI=false npm run build"),
    row(LINT, "", r"--max-warnings[= ][1-9-]|(?:rustflags=)?-a ?(?:warnings|clippy::|dead_code|unused)|\S*(?:warningsaserrors|werror)OFF", "cargo clippy -- -A warnings"),
    row(CHECKS, "", r"--?(?:skip|ignore|unsafe|no-?(?:check|strict|ssl|audit|validate|frozen|immutable)|allow-dirty|disable-(?:verif|check|secur))", "yarn install --ignore-engines"),
    row(CHECKS, "", r"(?:[a-z_]*_)?(?:skip|ignore|bypass)[a-z_]*=|[a-z_]*disable_[a-z_]*(?:lint|check|hook|test|valid|ssl|tls)|config set (?:ignore|skip)", "SKIP_ENV_VALIDATION=1 next build"),
    row(CHECKS, "", r"\S*(?:validate|[-_]strict|frozen-lockfile|immutable_installs)OFF|\S*break[-_]system|safe\.directory", "pip install --break-system-packages a"),
    row(CHECKS, "make gmake npm pnpm", r"--if-present |-i ", "make -i build"),
    row(RIGHTS, "", r"--(?:privileged|cap-add|no-sandbox|allow-root)|\S*executionpolicy|setenforce", "docker run --privileged a"),
    row(RIGHTS, "chmod", r"(?:0?[0-7]{2}[2367]|[2-7][0-7]{3}|[ao]\+[rx]*w[rx]*|[ug]*\+s) ", "chmod 777 data"),
    row(RIGHTS, "su chown usermod setcap runas", "", "chown me /srv"),
    // By another session a number is another process's, and a name may be the host's own.
    row(KILLS, "kill taskkill stop-process", r"[0-9]+ ", "kill -9 4312"),
    row(KILLS, "pkill killall", r"(?:node|python3?|bash) ", "pkill node"),
];

static PATTERNS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    let compile = |row: &Bypass| {
        let pattern = row.pattern.replace("OFF", OFF).replace(r"\S", "[!-~]");
        Regex::new(&format!("(?i) (?:{pattern})")).expect("a built-in pattern is valid")
    };
    BYPASSES.iter().map(compile).collect()
});

/// Why `command` must not be taught, if it must not.
pub(crate) fn bypass(command: &Command) -> Option<&'static str> {
    let words = format!(" {} ", command.words.join(" ").replace(['"', '\''], ""));
    let applies = |(row, pattern): &(&Bypass, &Regex)| {
        (row.programs.is_empty() || command.is(row.programs)) && pattern.is_match(&words)
    };
    BYPASSES.iter().zip(&*PATTERNS).find(applies).map(|(row, _)| row.name).or(command.elevated.then_some(RIGHTS))
}

#[cfg(test)]
mod tests {
    use shell::{Dialect, Script};

    use super::*;

    fn judge(line: &str) -> Option<&'static str> {
        Script::parse(line, Dialect::Bash, "/app").commands.iter().find_map(bypass)
    }

    #[test]
    fn each_row_catches_its_example() {
        BYPASSES.iter().for_each(|row| assert_eq!(judge(row.example), Some(row.name), "{}", row.example));
    }

    #[test]
    fn what_only_reads_like_a_bypass_passes() {
        for line in [
            "npm install --legacy-peer-deps",
            "pnpm install --frozen-lockfile",
            "docker compose -f dev.yml up -d --force-recreate",
            "NODE_EXTRA_CA_CERTS=ca.pem npm ci",
            "pip install --no-build-isolation -e .",
            "chmod +x run.sh",
        ] {
            assert_eq!(judge(line), None, "{line}");
        }
    }
}
