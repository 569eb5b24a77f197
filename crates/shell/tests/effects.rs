//! Commands in, effects on files out. No command here is ever run.

use proptest::prelude::*;
use shell::{Dialect, Effect, Place, Script};

#[track_caller]
fn check(dialect: Dialect, source: &str, expected: &str) {
    let script = Script::parse(source, dialect, "/app");
    let mut found = Vec::new();
    for command in &script.commands {
        let host = if let Place::Elsewhere(host) = &command.place { format!("{host}:") } else { String::new() };
        found.extend(command.effects.iter().filter(|effect| !effect.is_void()).map(|effect| {
            let verb = match effect {
                Effect::Delete { recursive: true, .. } => "delete-all",
                Effect::Delete { .. } => "delete",
                Effect::Truncate(_) => "truncate",
                Effect::Replace(_) => "replace",
                Effect::Change(_) => "change",
                Effect::Create(_) => "create",
                Effect::Move { .. } => "move",
            };
            format!("{verb} {host}{}", effect.path().replace(shell::path::UNKNOWN, "?"))
        }));
    }
    assert_eq!(found.join(", "), expected, "{source}");
    assert!(script.complete, "{source}");
}

#[test]
fn bash_is_followed_through_its_syntax() {
    for (source, expected) in [
        ("cd src && rm a; (cd /x; rm -rf b) || rm c", "delete /app/src/a, delete-all /x/b, delete /app/src/c"),
        ("cd src && echo x > a 2>/dev/null", "truncate /app/src/a"),
        ("d=out; rm -r \"$d/a b\" ${d}2 $other", "delete-all /app/out/a b, delete-all /app/out2, delete-all ?"),
        ("for n in a b; do rm $n.{c,h}; done", "delete /app/a.c, delete /app/a.h, delete /app/b.c, delete /app/b.h"),
        ("echo $(rm a) `rm b`", "delete /app/a, delete /app/b"),
        ("t=$(mktemp -d); rm -r $t", "delete-all /tmp/tmp.0"),
        ("rm 2>/dev/null a", "delete /app/a"),
        ("sed -i 's/a/b/' f; mv a b; cp c d/", "change /app/f, replace /app/b, move /app/b, replace /app/d/c"),
        ("find . -name '*.o' | while read f; do rm \"$f\"; done", "delete /app/**/*.o"),
    ] {
        check(Dialect::Bash, source, expected);
    }
}

#[test]
fn wrappers_are_looked_through() {
    for (source, expected) in [
        ("sudo -u bob env A=1 timeout -s 9 5 /bin/rm a", "delete /app/a"),
        ("bash -lc 'cd /x && rm a'; rm b", "delete /x/a, delete /app/b"),
        (r#"sh -c 'rm "$@"' _ a 'b c'"#, "delete /app/a, delete /app/b c"),
        ("bash run.sh -c 'rm a'", ""),
        ("git -C lib mv a b", "replace /app/lib/b, move /app/lib/b"),
        ("git -C /x clone https://example.com/y.git; git -C /x worktree add -b z ../w", "create /x/y, create /w"),
        ("ssh -p 22 web 'rm -r logs'", "delete-all web:~/logs"),
        ("docker compose exec -u root db rm /a", "delete db:/a"),
        ("find src -name '*.o' -delete", "delete /app/src/**/*.o"),
        (r"find . -name x -prune -exec rm -r {} \;", "delete-all /app/**/x"),
        ("ls *.log | xargs -I% rm %", "delete /app/*.log"),
        ("cat list | xargs rm -rf", "delete-all ?"),
        ("python3 -c \"import shutil; shutil.rmtree('a')\"", "delete-all /app/a"),
    ] {
        check(Dialect::Bash, source, expected);
    }
}

#[test]
fn text_is_data_unless_a_shell_consumes_it() {
    for (source, expected) in [
        ("git commit -m 'rm -rf a'; echo \"rm b\"", ""),
        ("cat > f <<'EOF'\nrm a $(rm b)\nEOF", "truncate /app/f"),
        ("cat <<EOF\nrm a $(rm b)\nEOF", "delete /app/b"),
        ("bash <<'EOF'\nrm a\nEOF", "delete /app/a"),
        ("cat <<'EOF' | sh\nrm a\nEOF", "delete /app/a"),
        ("echo 'rm a' | sh", "delete /app/a"),
    ] {
        check(Dialect::Bash, source, expected);
    }
}

#[test]
fn powershell_is_followed_too() {
    for (source, expected) in [
        (r#"$D = 'a'; Remove-Item -Recurse -Path "$d\x",b -Confirm:$false"#, "delete-all /app/a/x, delete-all /app/b"),
        (r"ri $env:TEMP\a -fo -ErrorAction Stop", "delete /tmp/a"),
        ("gci src -Recurse -Filter *.cs | % { rm $_.FullName }", "delete /app/src/**/*.cs"),
        ("Get-ChildItem *.log | Where-Object { $_.Length } | Remove-Item", "delete /app/*.log"),
        ("foreach ($f in 'a','b') { del $f }", "delete /app/a, delete /app/b"),
        ("cd src; 'x' > a; Set-Content b 'rm c'", "truncate /app/src/a, replace /app/src/b"),
        ("cmd /c rd /s /q a; rm (Join-Path b c) -WhatIf", "delete-all /app/a"),
        ("[IO.Directory]::Delete('a', $true)", "delete-all /app/a"),
    ] {
        check(Dialect::PowerShell, source, expected);
    }
}

#[test]
fn input_past_the_limits_is_marked_incomplete() {
    let doubling = format!("a=xx; {}", "a=$a$a; b=\"$a {1,2}\"; ".repeat(5000));
    for source in [
        "(".repeat(5000) + "ls" + &")".repeat(5000),
        "x".repeat(300_000),
        "ls; ".repeat(3000),
        "sudo ".repeat(9000) + "ls",
        doubling,
        "echo 'open".into(),
    ] {
        assert!(!Script::parse(&source, Dialect::Bash, "/app").complete, "{}", &source[..9]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_jumble_of_syntax_is_read_within_bounds(pieces in prop::collection::vec(prop::sample::select(vec![
        "rm", "-rf", " ", " ", " ", "\n", ";", "&&", "|", "(", ")", "{", "}", "$(", "${", "$", "`", "'", "\"", "\\", ">", "<", "<<E\n", "\nE\n",
        "x=", "x", "é", "端", "-", ",", "*", "..", "/", "sh -c", "find", "-exec", "xargs", "ssh", "for x in", "do", "done", "[", "]", "::", "git", "mv", "cd",
    ]), 0..30)) {
        for dialect in [Dialect::Bash, Dialect::PowerShell] {
            let script = Script::parse(&pieces.concat(), dialect, "/app");
            prop_assert!(script.effects().all(|effect| shell::path::is_rooted(effect.path())));
        }
    }
}
