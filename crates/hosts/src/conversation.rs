//! Turning a log of who said what into the engine's events, for hosts that do not log their model requests.

use std::collections::HashMap;

use engine::Event;
use jiff::Timestamp;
use serde_json::Value;
use trace::Invocation;

use crate::Transcript;

/// One agent's conversation so far.
#[derive(Default)]
pub(crate) struct Conversation {
    /// When the line that is being read was written.
    pub(crate) time: Timestamp,
    events: Vec<(Timestamp, Event)>,
    first_folder: String,
    folder: String,
    /// What the user has typed since the model last spoke.
    typed: Vec<String>,
    /// Whether the model's last request has been told, with all that came in before it.
    is_replying: bool,
    is_in_a_turn: bool,
    /// The model's latest words. They are its answer if no call follows.
    words: Option<String>,
    open_calls: HashMap<String, Invocation>,
}

impl Conversation {
    pub(crate) fn push(&mut self, event: Event) {
        self.events.push((self.time, event));
    }

    /// The session is now in `folder`, which may be where it was.
    pub(crate) fn enter(&mut self, folder: &str) {
        if self.first_folder.is_empty() {
            folder.clone_into(&mut self.first_folder);
        } else if self.folder != folder {
            self.push(Event::Moved(folder.to_owned()));
        }
        folder.clone_into(&mut self.folder);
    }

    pub(crate) fn user_types(&mut self, text: &str) {
        self.host_speaks();
        self.typed.push(text.to_owned());
    }

    /// Something other than a result comes in. If the model had answered, that turn is over.
    pub(crate) fn host_speaks(&mut self) {
        if self.words.is_some() {
            self.end_turn();
        }
        self.is_replying = false;
    }

    pub(crate) fn model_says(&mut self, text: &str) {
        self.model_replies();
        self.words = Some(self.words.take().map_or_else(|| text.to_owned(), |before| format!("{before}\n{text}")));
    }

    /// What the model has just said was not meant for the user.
    pub(crate) fn retract_message(&mut self) {
        self.words = None;
    }

    pub(crate) fn model_calls(&mut self, call: Invocation) {
        self.model_replies();
        self.retract_message();
        self.push(Event::Call(call.clone()));
        self.open_calls.insert(call.id.clone(), call);
    }

    /// The call with this id, which has now returned.
    pub(crate) fn returns(&mut self, id: &str) -> Option<Invocation> {
        self.is_replying = false;
        self.open_calls.remove(id)
    }

    /// The model has answered, and the turn may yet go on.
    pub(crate) fn model_stops(&mut self) {
        if let Some(message) = self.words.take() {
            self.push(Event::Stopping { message, checked: None });
        }
        self.is_replying = false;
    }

    pub(crate) fn end_turn(&mut self) {
        self.model_stops();
        if std::mem::take(&mut self.is_in_a_turn) {
            self.push(Event::TurnEnd);
        }
    }

    pub(crate) fn finish(mut self, id: String) -> Transcript {
        self.end_turn();
        Transcript { id, cwd: self.first_folder, events: self.events, ..Transcript::default() }
    }

    fn model_replies(&mut self) {
        if !self.is_replying {
            let typed = std::mem::take(&mut self.typed);
            self.push(Event::Step { prompt: (!typed.is_empty()).then(|| typed.join("\n")), context: None });
        }
        self.is_replying = true;
        self.is_in_a_turn = true;
    }
}

/// The texts of a message's content, which is one text or a list of blocks.
pub(crate) fn texts(content: &Value) -> Vec<&str> {
    match content {
        Value::Array(blocks) => blocks.iter().filter_map(|block| block["text"].as_str()).collect(),
        text => text.as_str().into_iter().collect(),
    }
}
