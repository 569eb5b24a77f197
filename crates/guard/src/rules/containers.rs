//! Containers and virtual machines. Images and containers are rebuilt; the data in volumes and disks is not.

use super::rule::{Rule, always, form};

const ENGINES: &str = "docker podman nerdctl finch";
const COMPOSERS: &str = "docker podman nerdctl finch docker-compose podman-compose sail";

pub(super) const RULES: &[Rule] = &[
    Rule {
        id: "container-volumes",
        forms: &[
            form(ENGINES, "volume rm|remove|prune"),
            form(ENGINES, "system prune").with("--volumes"),
            form(ENGINES, "system reset"),
            form(COMPOSERS, "down|rm").with("-v --volumes").unless("run exec"),
            form(ENGINES, "compose|container down|rm").with("-v --volumes"),
            form(ENGINES, "compose up").with("--renew-anon-volumes -V"),
            form(COMPOSERS, "up").with("--renew-anon-volumes -V"),
        ],
        stake: always,
    },
    Rule {
        id: "machine-delete",
        forms: &[
            form("vagrant", "destroy"),
            form("multipass", "purge"),
            form("multipass", "delete").with("--purge -p"),
            form("colima limactl lxc incus orb", "delete|rm"),
            form("podman docker-machine", "machine rm|reset"),
            form("virsh", "undefine").with("--remove-all-storage --storage"),
            form("virsh", "vol-delete|vol-wipe"),
            form("vboxmanage", "unregistervm").with("--delete"),
            form("qm pct", "destroy"),
            form("wsl", "").with("--unregister"),
            form("remove-vm", ""),
        ],
        stake: always,
    },
];
