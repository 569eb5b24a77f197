//! Kubernetes and other schedulers. A pod comes back by itself; storage, secrets and whole namespaces do not.

use shell::Command;
use trace::listed;

use super::rule::{Rule, always, form};
use crate::losses::{Assessor, Losses};

const RECREATED: &str = "po pod pods job jobs rs replicaset replicasets event events";

pub(super) const RULES: &[Rule] = &[
    Rule {
        id: "cluster-resources",
        forms: &[
            form("kubectl oc", "delete"),
            form("kubectl oc", "apply").with("--prune"),
            form("kubectl oc", "replace").with("--force"),
        ],
        stake: unless_recreated,
    },
    Rule {
        id: "cluster-delete",
        forms: &[
            form("helm", "uninstall|delete|del|un").unless("plugin repo"),
            form("helmfile", "destroy|delete"),
            form("kind k3d minikube eksctl argocd velero flux skaffold", "delete|uninstall"),
            form("kops", "delete").with("-y --yes"),
            form("kubeadm talosctl microk8s", "reset"),
            form("nomad", "stop").with("-purge"),
            form("docker", "swarm leave").with("-f --force"),
            form("docker", "stack rm|down"),
        ],
        stake: always,
    },
];

fn unless_recreated(command: &Command, _: &Assessor) -> Option<Losses> {
    let operands = command.placed_operands("");
    let named: Vec<_> =
        operands.iter().map(|operand| operand.word).skip_while(|word| *word != "delete").skip(1).collect();
    // Either `kinds names…`, or `kind/name` for each.
    let kinds: Vec<_> = match named.first() {
        Some(first) if !first.contains('/') => first.split(',').collect(),
        _ => named.iter().filter_map(|resource| resource.split('/').next()).collect(),
    };
    (kinds.is_empty() || !kinds.iter().all(|kind| listed(RECREATED, kind))).then(Losses::default)
}
