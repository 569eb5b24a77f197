//! Kubernetes and other schedulers. A pod comes back by itself; storage, secrets and whole namespaces do not.

use trace::listed;
use trace::shell::Command;

use super::rule::{Rule, always, form};
use crate::losses::{Assessor, Losses};

const RECREATED: &str = "po pod pods job jobs rs replicaset replicasets event events";

pub(super) const RULES: &[Rule] = &[
    Rule {
        id: "cluster-resources",
        harm: "deletes cluster resources that nothing recreates",
        safer: "try it with --dry-run=server, and save them with `get -o yaml` first",
        forms: &[
            form("kubectl oc k3s microk8s", "delete").unless("auth"),
            form("kubectl oc", "apply").with("--prune"),
            form("kubectl oc", "replace").with("--force"),
        ],
        stake: unless_recreated,
    },
    Rule {
        id: "cluster-delete",
        harm: "deletes a release or a whole cluster, with its state",
        safer: "back up its volumes first",
        forms: &[
            form("helm", "uninstall|delete|del|un").unless("plugin repo"),
            form("helmfile", "destroy|delete"),
            form("kind k3d minikube eksctl kops argocd velero flux skaffold", "delete|uninstall"),
            form("kubeadm talosctl microk8s", "reset"),
            form("nomad", "stop").with("-purge"),
            form("docker", "swarm leave").with("-f --force"),
            form("docker", "stack rm|down"),
        ],
        stake: always,
    },
];

fn unless_recreated(command: &Command, _: &Assessor) -> Option<Losses> {
    let operands = command.operands("-n --namespace --context -l --selector --kubeconfig");
    let kinds =
        operands.iter().skip_while(|word| **word != "delete").nth(1).and_then(|resource| resource.split('/').next());
    (!kinds.is_some_and(|kinds| kinds.split(',').all(|kind| listed(RECREATED, kind)))).then(Losses::default)
}
