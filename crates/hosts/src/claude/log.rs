//! Claude Code's session logs: a row for each block of a message, among rows of its own bookkeeping.

use std::collections::{HashMap, HashSet};

use engine::Event;
use jiff::Timestamp;
use serde_json::{Value, json};
use trace::text::fingerprint;
use trace::{Ending, Invocation, Report};

use super::results::{self, INTERRUPTED};
use crate::conversation::{Conversation, texts};
use crate::lines::Lines;
use crate::{Error, Origin, Transcript, tools};

const HELD: &str = "Stop hook feedback:";
const NO_OUTPUT: &str = "(Bash completed with no output)";

trace::patterns! {
    /// What stands in the user's place besides the prompts that a hook is shown.
    NOT_TYPED = r"^\s*<(?:command-(?:name|message)|ide_[a-z_]+|user-memory-input|user-prompt-submit-hook)>";
    BLOCKED_BY_A_HOOK = r"^(?:Hook )?PreToolUse:|^\w+ operation blocked by hook";
    JOB = r"^Command running in background with ID: (\w+)";
    WORKTREE = r"^(?<root>(?<of>.+?)[/\\]\.claude[/\\]worktrees[/\\][^/\\]+)";
}

/// A log has no header, and may start with a row of any type.
pub(crate) fn is_row(row: &Value) -> bool {
    row["type"].is_string() && ["sessionId", "leafUuid", "messageId"].iter().any(|key| row[key].is_string())
}

/// When a row of the conversation was written. The rows of bookkeeping are out of order.
pub(crate) fn time(row: &Value) -> Option<Timestamp> {
    row.get("uuid").and(row["timestamp"].as_str())?.parse().ok()
}

pub(crate) fn origin(cwd: &str) -> Option<Origin> {
    WORKTREE.captures(cwd).map(|found| Origin::Worktree { root: found["root"].into(), of: found["of"].into() })
}

/// The session, and then the subagents that early versions logged with it. Rows that were `met` before are left out.
pub(crate) fn read(first: Value, lines: Lines, met: &mut HashSet<u64>) -> Result<Vec<Transcript>, Error> {
    let mut log = Log::default();
    for row in [Ok(first)].into_iter().chain(lines.whole()) {
        let row = row?;
        if row["uuid"].as_str().is_some_and(|uuid| met.insert(fingerprint(uuid))) {
            log.take(&row);
        }
    }
    Ok(log.agents.into_iter().map(Agent::finish).collect())
}

#[derive(Default)]
struct Log {
    agents: Vec<Agent>,
    /// For subagents without an id, whose each row is. Only its link to the row before tells them apart.
    owners: HashMap<String, String>,
}

#[derive(Default)]
struct Agent {
    subagent: Option<String>,
    session: String,
    conversation: Conversation,
}

impl Log {
    fn take(&mut self, row: &Value) {
        let subagent = (row["isSidechain"] == true).then(|| self.subagent(row));
        if let Some(agent) = self.agents.iter_mut().find(|agent| agent.subagent == subagent) {
            return agent.take(row);
        }
        let mut agent = Agent { subagent, ..Agent::default() };
        agent.take(row);
        self.agents.push(agent);
    }

    fn subagent(&mut self, row: &Value) -> String {
        if let Some(id) = row["agentId"].as_str() {
            return id.to_owned();
        }
        let uuid = row["uuid"].as_str().unwrap_or_default().to_owned();
        let owner = row["parentUuid"].as_str().and_then(|before| self.owners.get(before)).unwrap_or(&uuid).clone();
        self.owners.insert(uuid, owner.clone());
        owner
    }
}

impl Agent {
    fn take(&mut self, row: &Value) {
        // Repeated history may carry the id of the session that it came from, so the last one stands.
        if let Some(id) = row["sessionId"].as_str() {
            id.clone_into(&mut self.session);
        }
        let conversation = &mut self.conversation;
        conversation.time = time(row).unwrap_or(conversation.time);
        if let Some(folder) = row["cwd"].as_str() {
            conversation.enter(folder);
        }
        match row["type"].as_str().unwrap_or_default() {
            // Claude Code reports an error of the API in the model's name.
            "assistant" if row["message"]["model"] != "<synthetic>" => reply(conversation, &row["message"]["content"]),
            "user" if row["isCompactSummary"] == true => conversation.push(Event::Compacted),
            "user" => {
                let content = &row["message"]["content"];
                for block in blocks(content) {
                    result(conversation, block, row);
                }
                message(conversation, content, row["isMeta"] == true);
            }
            // It came while the model was at work.
            "attachment" if row["attachment"]["type"] == "queued_command" => {
                message(conversation, &row["attachment"]["prompt"], row["attachment"]["isMeta"] == true);
            }
            _ => {}
        }
    }

    fn finish(self) -> Transcript {
        let parent = self.subagent.is_some().then(|| self.session.clone());
        let transcript = self.conversation.finish(self.subagent.unwrap_or(self.session));
        Transcript { parent, origin: origin(&transcript.cwd), ..transcript }
    }
}

fn blocks(content: &Value) -> impl Iterator<Item = &Value> {
    content.as_array().into_iter().flatten()
}

fn reply(conversation: &mut Conversation, content: &Value) {
    for text in texts(content) {
        conversation.model_says(text);
    }
    for block in blocks(content).filter(|block| block["type"] == "tool_use") {
        let text = |key: &str| block[key].as_str().unwrap_or_default();
        conversation.model_calls(results::call(text("id"), text("name"), block["input"].clone()));
    }
}

fn message(conversation: &mut Conversation, content: &Value, is_meta: bool) {
    for text in texts(content) {
        if text.starts_with(INTERRUPTED) {
            conversation.retract_message();
            conversation.end_turn();
        } else if text.starts_with(HELD) {
            conversation.model_stops();
        } else if is_meta || results::is_injected(text) || NOT_TYPED.is_match(text) {
            conversation.host_speaks();
            for ended in results::notifications(text) {
                conversation.push(Event::JobEnded(ended.report));
            }
        } else {
            conversation.user_types(text);
        }
    }
}

fn result(conversation: &mut Conversation, block: &Value, row: &Value) {
    let Some(call) = block["tool_use_id"].as_str().and_then(|id| conversation.returns(id)) else { return };
    let text = tools::text_of(&block["content"]);
    let report = if block["is_error"] != true {
        success(&call, &row["toolUseResult"], &text)
    } else if row["toolDenialKind"].is_string() || BLOCKED_BY_A_HOOK.is_match(&text) {
        Report { ending: Ending::Stopped, output: text, job: None }
    } else {
        results::failure(&text)
    };
    conversation.push(Event::Result(call, report));
}

/// A subagent's log has only the text that the model saw, and not the `response` that a hook gets.
fn success(call: &Invocation, response: &Value, text: &str) -> Report {
    if response.is_object() {
        return results::success(call, response);
    }
    // Any other shell, such as `Monitor`, returns without a status.
    let is_own_shell = matches!(call.tool.as_str(), "Bash" | "PowerShell");
    let job = JOB.captures(text).map(|found| found[1].to_owned());
    let streams = json!({ "stdout": text.trim_start_matches(NO_OUTPUT), "backgroundTaskId": job });
    results::success(call, &if is_own_shell { streams } else { text.into() })
}
