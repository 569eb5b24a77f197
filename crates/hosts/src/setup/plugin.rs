//! The files of our plugin for Claude Code and Codex that follow from the code. A test keeps the committed ones current.

use serde_json::{Map, Value, json};

use super::host::Host;
use super::{json::group, slash};
use crate::mcp::SERVER;

const DESCRIPTION: &str = "Your rules hold, \"done\" is checked, any turn can be taken back, and fixes are remembered";

/// Each file by its path from the top of the repository, which is the marketplace.
pub fn files() -> Vec<(String, String)> {
    let author = json!({ "name": "The Steersman contributors" });
    let manifest = |more: Value| {
        let mut fields = json!({
            "name": SERVER, "version": env!("CARGO_PKG_VERSION"), "description": DESCRIPTION, "author": author, "license": "MIT",
        });
        more.as_object().into_iter().flatten().for_each(|(key, value)| fields[key] = value.clone());
        fields
    };
    let server = |host: Host| json!({ "command": "steersman", "args": ["mcp", "--plugin", host.name()] });
    let mut for_codex = server(Host::Codex);
    for_codex["env_vars"] = json!(["DSH_HOME", "CODEX_HOME"]);
    for_codex["omit_tools_from"] = json!(["deferred"]);
    let in_the_plugin = [
        (".claude-plugin/plugin.json", manifest(json!({}))),
        // Without a manifest of its own Codex would run Claude Code's hooks, whose questions it takes for errors.
        (
            ".codex-plugin/plugin.json",
            manifest(json!({ "hooks": "./hooks/codex.json", "mcpServers": "./codex.mcp.json" })),
        ),
        ("hooks/hooks.json", hooks(Host::Claude)),
        ("hooks/codex.json", hooks(Host::Codex)),
        (".mcp.json", json!({ "mcpServers": { SERVER: server(Host::Claude) } })),
        ("codex.mcp.json", json!({ "mcpServers": { SERVER: for_codex } })),
    ];
    let listing = json!({ "name": SERVER, "source": "./marketplace/steersman", "description": DESCRIPTION });
    let marketplace = json!({ "name": SERVER, "owner": author, "description": DESCRIPTION, "plugins": [listing] });

    let documents = in_the_plugin.into_iter().map(|(path, value)| (path.to_owned(), format!("{value:#}\n")));
    let commands = slash::files().map(|(name, text)| (format!("commands/{name}"), text));
    let plugin = documents.chain(commands).map(|(path, text)| (format!("marketplace/steersman/{path}"), text));
    plugin.chain([(".claude-plugin/marketplace.json".to_owned(), format!("{marketplace:#}\n"))]).collect()
}

fn hooks(host: Host) -> Value {
    let name = host.name();
    let entry = |hook: &crate::hook::Hook| {
        let mut group = group(*hook, &format!("sh \"${{CLAUDE_PLUGIN_ROOT}}/hook.sh\" {name} {}", hook.event));
        if host == Host::Codex {
            group["hooks"][0]["commandWindows"] = json!(format!("steersman hook {name} --plugin"));
        }
        (hook.event.to_owned(), json!([group]))
    };
    json!({ "hooks": host.live().hooks.iter().map(entry).collect::<Map<_, _>>() })
}
