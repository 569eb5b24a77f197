//! Which commands are known to be harmless. No command here is ever run.

use shell::{Check, Dialect, Script};

fn only_reads(source: &str) -> bool {
    Script::parse(source, Dialect::Bash, "/app").commands.iter().all(|command| command.only_reads())
}

#[test]
fn a_reader_that_is_told_to_write_may_write() {
    for source in [
        "yq -i '.a = 1' ci.yml",
        "yq eval --inplace '.a = 1' ci.yml",
        "awk -i inplace '{print $1}' a.txt",
        "awk '{print > \"b.txt\"}' a.txt",
        "sed -n '/x/w b.txt' a.txt",
        "fd -e ts -x prettier -w",
        "uniq a.txt b.txt",
        "git diff --output=a.patch",
        "git reflog expire --all",
        "rg --pre ./unpack x",
    ] {
        assert!(!only_reads(source), "{source}");
    }
    for source in [
        "yq .a ci.yml",
        "awk '$1 > 5 {print $1 \" -> \" $2}' a.txt",
        "sed -n '/how to/p' a.txt",
        "fd -e ts -x wc -l",
        "sort a.txt | uniq -c",
        "git reflog",
    ] {
        assert!(only_reads(source), "{source}");
    }
}

#[test]
fn a_file_that_is_named_like_a_tool_of_the_system_is_unknown() {
    for source in ["./scripts/sort a", "bin/cat a", "~/bin/ls", "./time cat a", "/usr/bin/../../app/ls", "unheard-of a"]
    {
        assert!(!only_reads(source), "{source}");
    }
    for source in ["sort a", "/usr/bin/sort a", "PATH=/opt/ls env /bin/ls", "rtk git status"] {
        assert!(only_reads(source), "{source}");
    }
}

#[test]
fn a_wrappers_flag_does_not_swallow_the_program() {
    for source in ["xvfb-run -a npm test", "xvfb-run -s '-screen 0' npm test", "setsid -f pytest", "rtk pytest"] {
        assert_eq!(Script::parse(source, Dialect::Bash, "/app").commands[0].check(), Some(Check::Tests), "{source}");
    }
}
