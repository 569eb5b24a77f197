//! Containers, clusters, clouds, databases and servers.

use super::entry::Example::{Is, Verb};
use super::entry::{CHECKS_FORMAT, Ecosystem, FORMATS, Program, Style, UNKNOWN, Wrapper, any_language, on, with};
use crate::Kind::{Container, Display, DryRun, Format, Launcher, Network, PassThrough, Poll, Server, Setup, Tests};

pub(super) const SERVICES: Ecosystem = any_language(Style::Customary, SERVICES_PROGRAMS);
const SERVICES_PROGRAMS: &[Program] = &[
    Program {
        names: "docker podman nerdctl finch docker-compose podman-compose",
        kinds: &[Container, PassThrough],
        uses: &[
            on("logs ps images inspect", &[Display]).depth(2),
            on("wait logs ps", &[Poll]).depth(3),
            on("pull push", &[Network]),
        ],
        valued: "-f -p -H -e -v -w -u --env-file --project-directory",
        verb_first: true,
        wraps: &[Wrapper::Container],
        family: "containers",
        example: Is("docker compose -f ci.yml exec app pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "kubectl oc",
        kinds: &[PassThrough],
        uses: &[on("logs get describe status", &[Display]), on("wait logs get status", &[Poll]).depth(3)],
        valued: "-n -l -o -f -s -e --as --server",
        verb_first: true,
        wraps: &[Wrapper::Pod],
        example: Is("kubectl -n ci exec web -- pytest", Tests),
        ..UNKNOWN
    },
    Program { names: "lxc incus", wraps: &[Wrapper::Pod], example: Is("incus exec web -- pytest", Tests), ..UNKNOWN },
    Program {
        names: "multipass",
        verb_first: true,
        wraps: &[Wrapper::Pod],
        example: Is("multipass exec web -- pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "helm helmfile",
        valued: "-n -l -o -f -e",
        verb_first: true,
        example: Verb("helm -n prod uninstall web", "uninstall"),
        ..UNKNOWN
    },
    Program {
        names: "flux velero argocd kind",
        valued: "-n -l -o -f -s --server",
        example: Verb("flux -n prod delete a", "delete"),
        ..UNKNOWN
    },
    Program { names: "k3s microk8s", kinds: &[Launcher], example: Is("k3s kubectl get pods", Launcher), ..UNKNOWN },
    Program {
        names: "terraform tofu",
        uses: &[CHECKS_FORMAT, FORMATS],
        verb_first: true,
        family: "terraform",
        example: Is("terraform fmt", Format),
        ..UNKNOWN
    },
    Program {
        names: "pulumi serverless sls",
        valued: "-s -r -m",
        verb_first: true,
        wraps: &[Wrapper::AfterDashes("run")],
        example: Verb("pulumi -s prod destroy", "destroy"),
        ..UNKNOWN
    },
    Program {
        names: "cdk cdktf sst gsutil rclone borg bq etcdctl",
        verb_first: true,
        example: Verb("cdk --profile a destroy", "destroy"),
        ..UNKNOWN
    },
    Program {
        names: "s3cmd pg_resetwal",
        uses: &[with("-n", &[DryRun])],
        verb_first: true,
        example: Is("s3cmd -n del s3://a", DryRun),
        ..UNKNOWN
    },
    Program { names: "mc", uses: &[with("--fake", &[DryRun])], example: Is("mc rm --fake a/b", DryRun), ..UNKNOWN },
    Program {
        names: "restic",
        valued: "-r --tag",
        verb_first: true,
        example: Verb("restic -r a forget", "forget"),
        ..UNKNOWN
    },
    Program {
        names: "aws",
        verb_first: true,
        wraps: &[Wrapper::Remote("execute-command", "--command")],
        example: Verb("aws --region a s3 ls", "s3"),
        ..UNKNOWN
    },
    Program {
        names: "az",
        valued: "-n -g -o -s -m --method",
        wraps: &[Wrapper::Remote("exec", "--command --exec-command"), Wrapper::Remote("run-command", "--scripts")],
        example: Is("az containerapp exec --command pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "gcloud",
        wraps: &[Wrapper::Remote("ssh", "--command")],
        example: Is("gcloud compute ssh a --command pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "doctl",
        wraps: &[Wrapper::Remote("ssh", "--ssh-command")],
        example: Is("doctl compute ssh a --ssh-command pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "fly flyctl",
        valued: "-a -r -o",
        wraps: &[Wrapper::Remote("console", "-C --command")],
        example: Is("fly ssh console -C pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "heroku",
        valued: "-a --app -r -o -e --env -s",
        wraps: &[Wrapper::AfterDashes("run"), Wrapper::Quoted("run", 1), Wrapper::AfterVerb("run")],
        example: Is("heroku run -a web 'pytest -q'", Tests),
        ..UNKNOWN
    },
    Program {
        names: "vercel",
        wraps: &[Wrapper::AfterDashes("run")],
        example: Is("vercel env run -- pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "vagrant",
        verb_first: true,
        wraps: &[Wrapper::Remote("ssh", "-c --command")],
        example: Is("vagrant ssh -c pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "ansible",
        wraps: &[Wrapper::Remote("-a", "-a")],
        example: Is("ansible web -a pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "redis-cli valkey-cli keydb-cli",
        valued: "-h -p -a -n -u --pattern",
        verb_first: true,
        example: Verb("redis-cli -n 2 flushdb", "flushdb"),
        ..UNKNOWN
    },
    Program {
        names: "psql mysql mysqladmin mariadb-admin",
        valued: "-h -u -P",
        example: Verb("mysqladmin -u root drop a", "drop"),
        ..UNKNOWN
    },
    Program {
        names: "sqlite sqlite3 litecli duckdb sqlite-utils",
        valued: "-cmd -s -separator -init",
        example: Verb("sqlite3 -cmd .tables a.db", "a.db"),
        ..UNKNOWN
    },
    Program { names: "createdb createuser initdb", kinds: &[Setup], example: Is("createdb app", Setup), ..UNKNOWN },
    Program {
        names: "redis-server valkey-server mongod mysqld mysqld_safe postgres memcached dockerd xvfb nginx rabbitmq-server \
            minio etcd",
        kinds: &[Server],
        example: Is("redis-server", Server),
        ..UNKNOWN
    },
];
