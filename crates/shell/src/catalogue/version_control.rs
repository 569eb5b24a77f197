//! Version control, and the clients of forges.

use super::entry::Example::Is;
use super::entry::{Ecosystem, Program, Style, UNKNOWN, Use, Wrapper, Writes, any_language, on};
use crate::Kind::{CiStatus, Display, DryRun, Network, Poll, Predicate, Read, VersionControl};

const GIT_USES: &[Use] = &[
    on("status blame ls-files rev-parse describe shortlog cat-file ls-tree", &[Read]),
    on("log diff show grep", &[Read, Display]),
    on("reflog", &[Read]).unless("expire delete drop"),
    on("grep diff check-ignore merge-base config", &[Predicate]),
    on("clone fetch pull push ls-remote submodule", &[Network]),
    on("clean add rm mv push prune reflog", &[DryRun]).with("-n"),
];
const GIT_VALUED_AFTER: &[(&str, &str)] = &[
    ("commit stash tag merge", "-m --message -am -qm -sm -qam -F --file --author --date --fixup -C -c"),
    ("checkout worktree clone", "-b -B -qb -qB -fB -c --orphan --branch --depth --reason"),
    ("switch", "-c -C -qc -qC --create --force-create --orphan"),
    ("branch", "-u --set-upstream-to --contains --sort --format"),
    ("restore clean", "-s --source -e --exclude"),
    ("push fetch", "-o --push-option --repo --depth"),
];

pub(super) const VERSION_CONTROL: Ecosystem = any_language(Style::System, VERSION_CONTROL_PROGRAMS);
const VERSION_CONTROL_PROGRAMS: &[Program] = &[
    Program {
        names: "git",
        kinds: &[VersionControl],
        uses: GIT_USES,
        valued: "-C -c --git-dir --work-tree --namespace",
        valued_after: GIT_VALUED_AFTER,
        verb_first: true,
        synonyms: &[("push", "--force -f"), ("commit", "--no-verify -n"), ("add", "--all -A")],
        wraps: &[Wrapper::Eval("foreach")],
        writes: &[Writes::Special, Writes::Output("--output")],
        example: Is("git -C lib status", Read),
        ..UNKNOWN
    },
    Program {
        names: "gh glab",
        kinds: &[VersionControl],
        uses: &[
            on("view list diff checks watch status api search trace", &[Display]).depth(2),
            on("checks watch status", &[CiStatus]).depth(2).unless("auth"),
            on("checks watch run", &[Poll]).depth(2).unless("workflow"),
        ],
        valued: "-R --repo -t --title -b --body -H --header -f -F --field --raw-field -q --jq",
        verb_first: true,
        example: Is("gh -R a/b pr checks", CiStatus),
        ..UNKNOWN
    },
    Program { names: "hg svn jj gt", kinds: &[VersionControl], example: Is("jj log", VersionControl), ..UNKNOWN },
];
