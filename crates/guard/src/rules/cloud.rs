//! Cloud providers, hosted services, and the tools that manage infrastructure as code.

use shell::Command;

use super::rule::{Rule, always, form};
use crate::losses::{Assessor, Losses};

const TERRAFORM: &str = "terraform tofu terragrunt";
const PROVIDERS: &str = "gcloud az doctl hcloud linode-cli oci ibmcloud scw vultr-cli openstack aliyun tccli";
const PLATFORMS: &str =
    "fly flyctl railway vercel netlify wrangler supabase turso neonctl neon pscale render atlas firebase heroku";
/// What these subcommands remove is local, or is put back with one command.
const MINOR: &str = "config configurations extension components alias auth cache tag tags label secret env help";

pub(super) const RULES: &[Rule] = &[
    Rule {
        id: "infrastructure-destroy",
        forms: &[
            form(TERRAFORM, "destroy").unless("plan"),
            form(TERRAFORM, "apply").with("-destroy --destroy -replace"),
            form(TERRAFORM, "state rm|push"),
            form(TERRAFORM, "workspace delete").with("-force"),
            form("pulumi", "destroy|down"),
            form("pulumi", "stack|state rm|delete"),
            form("cdk cdktf aws-cdk", "destroy"),
            form("serverless sls sst", "remove"),
            form("sam amplify copilot", "delete"),
            form("azd", "down"),
            form("eb", "terminate"),
        ],
        stake: always,
    },
    Rule {
        id: "cloud-storage",
        forms: &[
            form("aws", "s3 rm|rb"),
            form("aws", "s3 sync").with("--delete"),
            form("gsutil s3cmd mc b2 ossutil azcopy s5cmd", "rm|rb|del|remove").unless("-n alias"),
            form("gsutil", "rsync").with("-d").unless("-n"),
            form("gcloud", "storage rm"),
            form("gcloud mc s3cmd azcopy", "rsync|mirror|sync")
                .with("--delete-unmatched-destination-objects --remove --delete-removed --delete-destination"),
            form("rclone", "purge|delete|deletefile|sync|cleanup").unless("-n -i --interactive config"),
            form("rsync", "*").with("--delete --delete-after --delete-before --delete-excluded").unless("-n"),
            form("hdfs hadoop", "dfs|fs").with("-skipTrash"),
            form("restic borg", "forget|prune|delete").unless("-n"),
        ],
        stake: unless_local,
    },
    Rule {
        id: "cloud-resources",
        forms: &[
            form("aws", "* delete-*|terminate-*|batch-delete-*|purge-*|schedule-key-deletion")
                .unless("delete-tags delete-message"),
            form(PROVIDERS, "delete|delete-batch|destroy|purge|terminate|rm").unless(MINOR),
            form(PLATFORMS, "destroy|delete|remove|rm|*:delete|*:destroy|*:remove|pg:reset").unless(MINOR),
            form("bq", "rm"),
            form("cbt", "deletetable|deleteinstance"),
            form("stripe", "delete"),
            form("gh glab", "repo|release|issue|gist|project|codespace delete"),
            form("npm pnpm", "unpublish"),
            form("vault", "destroy|disable"),
            form("vault", "metadata delete"),
            form("remove-az* remove-s3* remove-ec2* remove-rds* remove-ddb*", ""),
        ],
        stake: always,
    },
];

/// A local `rsync --delete` is judged by the files that it would remove.
fn unless_local(command: &Command, _: &Assessor) -> Option<Losses> {
    (!command.is("rsync") || command.effects.is_empty()).then(Losses::default)
}
