//! The programs that run a command somewhere else: on a host, in a container or in a pod.

use super::Command;
use super::command::after_options;
use crate::{listed, path};

const SSH_VALUED: &str = "-b -c -D -E -e -F -i -J -L -l -m -O -o -p -R -S -W -w";
const ENGINES: &str = "docker podman nerdctl finch docker-compose podman-compose";
const ORCHESTRATORS: &str = "kubectl oc lxc incus multipass";
const GLOBAL_VALUED: &str = "-f -p -H -c -n --file --project-name --project-directory --profile --env-file --context \
    --host --namespace --kubeconfig --cluster --user --as";
const CONTAINER_VALUED: &str = "-e -u -w -c -n -v -p -l -h -m --env --env-file --user --workdir --container --namespace \
    --context --index --volume --volumes-from --mount --publish --name --network --net --entrypoint --platform --label \
    --hostname --memory --cpus --gpus --add-host --link --pull --restart --cap-add --cap-drop --security-opt --tmpfs \
    --device --shm-size --ulimit --image --kubeconfig";
/// Programs, a word among their arguments, and the options that hold the script to run on the other side.
const SCRIPT_OPTIONS: &[(&str, &str, &str)] = &[
    ("gcloud", "ssh", "--command"),
    ("fly flyctl", "console", "-C --command"),
    ("vagrant", "ssh", "-c --command"),
    ("aws", "execute-command", "--command"),
    ("az", "exec", "--command --exec-command"),
    ("az", "run-command", "--scripts"),
    ("doctl", "ssh", "--ssh-command"),
    ("ansible", "-a", "-a"),
];
/// Images that start a tool of their own, by their last name.
const TOOL_IMAGES: &str = "terraform kubectl helm aws-cli curl rclone mc flyway liquibase migrate";

/// A script for a shell on another host.
pub(super) fn script(command: &Command) -> Option<(&str, String)> {
    if command.is("ssh") {
        let (host, rest) = after_options(&command.args, SSH_VALUED).split_first()?;
        let rest = after_options(rest, SSH_VALUED);
        return Some((host, if rest.is_empty() { "sh".to_owned() } else { rest.join(" ") }));
    }
    let (.., options) = SCRIPT_OPTIONS
        .iter()
        .find(|(programs, word, _)| command.is(programs) && command.args.iter().any(|arg| arg == word))?;
    Some((&command.program, command.value(options)?.to_owned()))
}

/// A command for a container.
pub(super) struct Contained<'c> {
    pub(super) container: &'c str,
    pub(super) words: Vec<String>,
    /// How many of the wrapper's arguments lead up to and include its verb.
    pub(super) own_args: usize,
    pub(super) folder: Option<String>,
    /// For a container that starts afresh, its only folders that hold anything of value.
    pub(super) mounts: Option<Vec<String>>,
}

pub(super) fn contained(command: &Command) -> Option<Contained<'_>> {
    if !command.is(ENGINES) && !command.is(ORCHESTRATORS) {
        return None;
    }
    let mut rest = after_options(&command.args, GLOBAL_VALUED);
    let is_composed = command.program.ends_with("compose") || rest.first()? == "compose";
    if listed("compose container", rest.first()?) {
        rest = after_options(&rest[1..], GLOBAL_VALUED);
    }
    let (verb, after_verb) = rest.split_first().filter(|(verb, _)| listed("exec run rsh", verb))?;
    let (container, inner) = after_options(after_verb, CONTAINER_VALUED).split_first()?;
    let options = Command { args: after_verb[..after_verb.len() - inner.len()].to_vec(), ..Command::default() };
    let is_fresh = verb == "run" && !is_composed && !options.has("--volumes-from");
    let image = path::name(container).split([':', '@']).next().filter(|image| is_fresh && listed(TOOL_IMAGES, image));
    let entry = options.value("--entrypoint").or(image.map(|image| image.trim_end_matches("-cli")));
    let inner = match inner.iter().position(|word| word == "--") {
        Some(dashes) if command.is(ORCHESTRATORS) => &inner[dashes + 1..],
        _ if entry.is_some() => inner,
        _ => after_options(inner, CONTAINER_VALUED),
    };
    let entry = entry.filter(|entry| !entry.is_empty() && inner.first().is_none_or(|first| first != entry));
    let words: Vec<_> = entry.map(String::from).into_iter().chain(inner.iter().cloned()).collect();
    (!words.is_empty()).then(|| Contained {
        container,
        words,
        own_args: command.args.len() - after_verb.len(),
        folder: options.value("-w --workdir").map(String::from),
        mounts: is_fresh.then(|| options.args.iter().filter_map(|option| mount_point(option)).collect()),
    })
}

/// The folder in `data:/folder` or `source=data,target=/folder`.
fn mount_point(option: &str) -> Option<String> {
    let (_, rest) = [":/", "target=/", "dst=/", "destination=/"].iter().find_map(|mark| option.split_once(mark))?;
    (!rest.starts_with('/')).then(|| format!("/{}", rest.split([':', ',']).next().unwrap_or(rest)))
}
