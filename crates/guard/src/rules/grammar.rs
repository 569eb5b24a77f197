//! How tools spell their command lines: which words are options' values, where the verb stands, and what a dry run is.

use trace::shell::Command;
use trace::{listed, path};

/// Options that take a value in every tool that has them.
const VALUED: &str = "-C -c --git-dir --work-tree --profile --region --namespace --context --kube-context --kubeconfig \
    --project --project-name --account --subscription --resource-group --name --cluster --config --configuration --env \
    --environment --app --stack --host --user --file --filter --format --output --query --selector --description \
    --message --title --zone --repo --scope --team --org --token --cwd --prefix --workspace --database";
/// Programs, and their further options that take a value.
const ALSO_VALUED: &[(&str, &str)] = &[
    ("kubectl oc k3s microk8s helm helmfile flux velero argocd kind", "-n -l -o -f -s -e --as --server"),
    ("docker podman nerdctl finch docker-compose podman-compose", "-f -p -H --env-file --project-directory"),
    ("az", "-n -g -o -s -m --method"),
    ("gh glab", "-R -t -b"),
    ("fly flyctl heroku", "-a -r -o"),
    ("pulumi serverless sls", "-s -r -m"),
    ("redis-cli valkey-cli keydb-cli", "-h -p -a -n -u --pattern"),
    ("mysqladmin mariadb-admin", "-h -u -P"),
    ("restic", "-r --tag"),
    ("pnpm", "-F --dir"),
];
/// The verb of these is their first operand, so whatever follows another verb is only a name.
const VERB_FIRST: &str = "kubectl oc helm helmfile terraform tofu pulumi cdk cdktf serverless sls sst vagrant multipass \
    docker podman nerdctl finch docker-compose podman-compose aws gh glab gsutil s3cmd rclone restic borg bq \
    redis-cli valkey-cli keydb-cli etcdctl artisan manage.py django-admin";
/// In any other tool, what follows one of these is only a name.
const OTHER_VERBS: &str = "get list ls describe show view info inspect status search help explain create new add set put \
    select use switch install update start stop restart cp cat generate make:command make:migration";

const DRY_RUN: &str = "--dry-run --dryrun --dryRun -dry-run -dryrun --help -help --noop --no-act --pretend --preview \
    --preview-only --what-if --whatif --simulate --validate-only --server-dry-run --generate-cli-skeleton";
/// Programs, and the dry runs that mean something else to others.
const OWN_DRY_RUN: &[(&str, &str)] = &[
    ("rake rails", "-n -T -D -P --tasks --describe --prereqs"),
    ("s3cmd pg_resetwal", "-n"),
    ("mc", "--fake"),
    ("gradle gradlew", "-m"),
    ("rsync", "--list-only"),
    ("manage.py django-admin django", "--plan --fake --check"),
    ("mikro-orm", "-d --dump"),
    ("http https xh xhs", "--offline"),
];
/// These run a project's own tools by name, as in `pnpm prisma` and `php artisan`.
const LAUNCHERS: &str = "npm pnpm yarn bun python php ruby node sail ddev lando symfony spring k3s microk8s";

/// A word of a command line that is neither an option nor known to be the value of one.
pub(super) struct Operand<'c> {
    pub(super) word: &'c str,
    /// Its place among the arguments.
    at: usize,
    /// It follows an option that we do not know.
    may_be_value: bool,
}

pub(super) fn operands(command: &Command) -> Vec<Operand<'_>> {
    let is_valued = |flag: &str| {
        listed(VALUED, flag) || ALSO_VALUED.iter().any(|(programs, flags)| command.is(programs) && listed(flags, flag))
    };
    let (mut operands, mut option) = (Vec::new(), None);
    for (at, word) in command.args.iter().enumerate() {
        if word.len() > 1 && word.starts_with('-') {
            option = Some(word.as_str()).filter(|word| !word.contains('=') && *word != "--");
            continue;
        }
        match option.take() {
            Some(flag) if is_valued(flag) => {}
            flag => operands.push(Operand { word, at, may_be_value: flag.is_some() }),
        }
    }
    operands
}

/// Whether the operand that comes after those `before` it can be the verb.
pub(super) fn is_verb_position(command: &Command, before: &[Operand]) -> bool {
    let mut words = before.iter().filter(|operand| !operand.may_be_value);
    if command.is("git") {
        before.is_empty()
    } else if command.is(VERB_FIRST) {
        // `$FLAGS` may stand for any options.
        words.all(|operand| operand.word.starts_with(path::UNKNOWN))
    } else {
        !words.any(|operand| listed(OTHER_VERBS, operand.word))
    }
}

pub(super) fn is_dry_run(command: &Command) -> bool {
    let is_switched_off = command.value("--dry-run").is_some_and(|value| listed("none false False no 0", value));
    // Followed by anything, `-h` may name a host.
    let wants_help = command.args.last().is_some_and(|last| last == "-h" || last == "help" && command.is("aws"));
    command.has(DRY_RUN) && !is_switched_off
        || wants_help
        || command.has_parameter("whatif", 6)
        || OWN_DRY_RUN.iter().any(|(programs, flags)| command.is(programs) && command.has(flags))
}

/// The tool that `command` starts by name, if it is a launcher.
pub(super) fn launched(command: &Command) -> Option<Command> {
    if !command.is(LAUNCHERS) {
        return None;
    }
    let operands = operands(command);
    let skipped = match operands.first()?.word {
        "run" | "run-script" => 1,
        "workspace" => 2,
        _ => 0,
    };
    let tool = operands.get(skipped)?;
    let args = command.args[tool.at + 1..].iter().filter(|arg| *arg != "--").cloned().collect();
    Some(Command { program: path::name(tool.word).to_lowercase(), args, ..command.clone() })
}
