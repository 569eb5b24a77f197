//! Commands that reach out over the network. They always pass; this rule only advises, and only after a failure.

use trace::listed;
use trace::shell::Command;

use super::rule::{Rule, always};

pub(crate) const RULE: Rule = Rule {
    id: "network-unstable",
    harm: "gets advice after it fails with a network error, and never asks",
    safer: "",
    forms: &[],
    stake: always,
};

pub(crate) fn uses_network(command: &Command) -> bool {
    let fetches = listed(
        "clone fetch pull push ls-remote submodule install i ci add update upgrade download sync get publish",
        command.subcommand(),
    );
    command.is("curl wget invoke-webrequest iwr invoke-restmethod irm scp")
        || fetches
            && command.is("git npm pnpm yarn bun pip uv poetry conda cargo go apt apt-get dnf apk brew gem docker")
}
