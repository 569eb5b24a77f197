//! OpenViking's HTTP interface, as far as 0.4.16 and 0.5 agree on it.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use parking_lot::Mutex;
use serde_json::{Value, json};
use ureq::http::Response;
use ureq::{Agent, Body, RequestBuilder};

/// Where a team's lessons lie, in a folder for each member.
pub(crate) const SHARED_ROOT: &str = "viking://resources/steersman";
const REQUEST_TIME: Duration = Duration::from_secs(5);
const HITS: usize = 6;

/// Why the server did not do as it was asked.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("OpenViking does not answer: {0}")]
    Unreachable(String),
    #[error("OpenViking refuses the key ({0}); set OPENVIKING_API_KEY to a user's key")]
    Key(String),
    #[error("OpenViking answers {status}: {message}")]
    Status { status: u16, message: String },
    #[error(transparent)]
    Lessons(#[from] lessons::Error),
    #[error(transparent)]
    Store(#[from] store::Error),
}

/// Its copies share what they learn of the server.
#[derive(Clone)]
pub(crate) struct Client {
    agent: Agent,
    url: String,
    peer: String,
    key: Option<String>,
    user: Arc<OnceLock<String>>,
    /// What an unrelated text scores, below each root.
    pub(crate) baselines: Arc<Mutex<HashMap<String, f64>>>,
}

impl Client {
    pub(crate) fn new(url: &str, peer: &str, key: Option<String>) -> Self {
        Self {
            agent: net::agent(REQUEST_TIME),
            url: url.into(),
            peer: peer.into(),
            key,
            user: Arc::default(),
            baselines: Arc::default(),
        }
    }

    pub(crate) fn url(&self) -> &str {
        &self.url
    }

    /// The owner of the key. A server without keys has one user.
    pub(crate) fn user(&self) -> Result<&str, Error> {
        if let Some(user) = self.user.get() {
            return Ok(user);
        }
        let health = body_of(self.signed(self.agent.get(format!("{}/health", self.url))).call())?;
        match (health["user_id"].as_str(), health["auth_mode"].as_str()) {
            (None, Some("api_key")) => {
                Err(Error::Key(if self.key.is_some() { "it is not known" } else { "there is none" }.to_owned()))
            }
            (user, _) => Ok(self.user.get_or_init(|| user.unwrap_or("default").to_owned())),
        }
    }

    /// Where the user's own lessons lie, which is where dsh-experience-flywheel put them.
    pub(crate) fn own_root(&self) -> Result<String, Error> {
        Ok(format!("viking://user/{}/peers/{}/memories", self.user()?, self.peer))
    }

    /// The address and the score of each file below `root` that is near `query`.
    pub(crate) fn find(&self, query: &str, root: &str) -> Result<Vec<(String, f64)>, Error> {
        // Level 2 leaves out the summaries that the server writes for folders.
        let request = json!({ "query": query, "target_uri": root, "limit": HITS, "level": 2, "score_threshold": -1 });
        let result = &body_of(self.signed(self.agent.post(self.route("search/find"))).send_json(request))?["result"];
        let hits = ["memories", "resources"].into_iter().filter_map(|kind| result[kind].as_array()).flatten();
        Ok(hits.filter_map(|hit| Some((hit["uri"].as_str()?.to_owned(), hit["score"].as_f64()?))).collect())
    }

    pub(crate) fn read(&self, uri: &str) -> Result<String, Error> {
        let answer = body_of(self.signed(self.agent.get(self.route("content/read"))).query("uri", uri).call())?;
        Ok(answer["result"].as_str().unwrap_or_default().to_owned())
    }

    pub(crate) fn write(&self, uri: &str, content: &str) -> Result<(), Error> {
        let attempt = |mode| {
            let mut request = json!({ "uri": uri, "content": content, "mode": mode });
            if uri.starts_with(SHARED_ROOT) {
                request["processing_mode"] = "vectors_only".into();
            }
            body_of(self.signed(self.agent.post(self.route("content/write"))).send_json(request)).map(drop)
        };
        match attempt("create") {
            Err(Error::Status { status: 409, .. }) => attempt("replace"),
            created => created,
        }
    }

    pub(crate) fn delete(&self, uri: &str) -> Result<(), Error> {
        match body_of(self.signed(self.agent.delete(self.route("fs"))).query("uri", uri).call()) {
            Ok(_) | Err(Error::Status { status: 404, .. }) => Ok(()),
            Err(error) => Err(error),
        }
    }

    fn route(&self, route: &str) -> String {
        format!("{}/api/v1/{route}", self.url)
    }

    fn signed<B>(&self, request: RequestBuilder<B>) -> RequestBuilder<B> {
        let request = request.header("X-OpenViking-Actor-Peer", &self.peer);
        match &self.key {
            Some(key) => request.header("Authorization", format!("Bearer {key}")),
            None => request,
        }
    }
}

fn body_of(response: Result<Response<Body>, ureq::Error>) -> Result<Value, Error> {
    let unreachable = |error: ureq::Error| Error::Unreachable(trace::redact(&error.to_string()));
    let mut response = response.map_err(unreachable)?;
    let (status, body) = (response.status(), response.body_mut().read_json::<Value>());
    if status.is_success() {
        return body.map_err(unreachable);
    }
    let body = body.unwrap_or_default();
    let message = trace::text::one_line(body["error"]["message"].as_str().unwrap_or(status.as_str()), 200);
    Err(match status.as_u16() {
        401 | 403 => Error::Key(message),
        status => Error::Status { status, message },
    })
}
