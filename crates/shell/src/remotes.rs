//! Commands that run somewhere else: on a host, in a container or in a pod.

use crate::arguments::skip_flags;
use crate::{Command, listed, path};

/// The flags that take a value after `run` and `exec`.
const CONTAINER_VALUED: &str = "-e -u -w -c -n -v -p -l -h -m --env --env-file --user --workdir --container --namespace \
    --context --index --volume --volumes-from --mount --publish --name --network --net --entrypoint --platform --label \
    --hostname --memory --cpus --gpus --add-host --link --pull --restart --cap-add --cap-drop --security-opt --tmpfs \
    --device --shm-size --ulimit --image --kubeconfig";
/// Images that start a tool of their own, by their last name.
const TOOL_IMAGES: &str = "terraform kubectl helm aws-cli curl rclone mc flyway liquibase migrate";

/// A script for a shell on another host.
pub(crate) fn over_ssh(ssh: &Command) -> Option<(&str, String)> {
    let (host, rest) = ssh.after_flags(&ssh.args).split_first()?;
    let rest = ssh.after_flags(rest);
    Some((host, if rest.is_empty() { "sh".to_owned() } else { rest.join(" ") }))
}

/// A command for a container.
pub(crate) struct Contained<'c> {
    pub(crate) container: &'c str,
    pub(crate) words: Vec<String>,
    /// How many of the wrapper's arguments lead up to and include its verb.
    pub(crate) own_args: usize,
    pub(crate) folder: Option<String>,
    /// For a container that starts afresh, its only folders that hold anything of value.
    pub(crate) mounts: Option<Vec<String>>,
}

/// With `has_dashes`, a `--` may stand before the command.
pub(crate) fn contained(command: &Command, has_dashes: bool) -> Option<Contained<'_>> {
    let after_container_flags = |args| skip_flags(args, |flag| listed(CONTAINER_VALUED, flag));
    let mut rest = command.after_flags(&command.args);
    let is_composed = command.program.ends_with("compose") || rest.first()? == "compose";
    if listed("compose container", rest.first()?) {
        rest = command.after_flags(&rest[1..]);
    }
    let (verb, after_verb) = rest.split_first().filter(|(verb, _)| listed("exec run rsh", verb))?;
    let (container, inner) = after_container_flags(after_verb).split_first()?;
    let options = Command { args: after_verb[..after_verb.len() - inner.len()].to_vec(), ..Command::default() };
    let is_fresh = verb == "run" && !is_composed && !options.has("--volumes-from");
    let image = path::name(container).split([':', '@']).next().filter(|image| is_fresh && listed(TOOL_IMAGES, image));
    let entry = options.value("--entrypoint").or(image.map(|image| image.trim_end_matches("-cli")));
    let inner = match inner.iter().position(|word| word == "--") {
        Some(dashes) if has_dashes => &inner[dashes + 1..],
        _ if entry.is_some() => inner,
        _ => after_container_flags(inner),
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
