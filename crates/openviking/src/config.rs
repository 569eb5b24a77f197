use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The settings of the server. Its key comes from `OPENVIKING_API_KEY`, and is never stored.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Config {
    /// `auto` uses OpenViking if its address is set. `openviking` insists on it, and `markdown` or `local` never use it.
    backend: Backend,
    /// The address of an OpenViking server. `OPENVIKING_URL` sets it too.
    openviking_url: String,
    /// The peer whose memories are your own lessons there.
    pub(crate) openviking_peer: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Backend {
    Auto,
    Markdown,
    Local,
    Openviking,
}

impl Default for Config {
    fn default() -> Self {
        Self { backend: Backend::Auto, openviking_url: String::new(), openviking_peer: "dsh".to_owned() }
    }
}

impl Config {
    fn address(&self) -> Option<&str> {
        let url = self.openviking_url.trim().trim_end_matches('/');
        (matches!(self.backend, Backend::Auto | Backend::Openviking) && !url.is_empty()).then_some(url)
    }

    pub(crate) fn url(&self) -> Option<&str> {
        self.address().filter(|_| self.error().is_none())
    }

    /// What is wrong with the keys, taken together.
    pub fn error(&self) -> Option<String> {
        let peer = &self.openviking_peer;
        match self.address() {
            None if self.backend == Backend::Openviking => {
                Some("`backend: openviking` needs `openvikingUrl` or OPENVIKING_URL".to_owned())
            }
            Some(url) if !url.starts_with("http://") && !url.starts_with("https://") => Some(format!(
                "`openvikingUrl: {}`: expected an address that starts with http:// or https://",
                trace::redact(url)
            )),
            Some(_) if peer.is_empty() || !peer.chars().all(|c| c.is_ascii_alphanumeric() || "_-.@".contains(c)) => {
                Some(format!("`openvikingPeer: {peer}`: expected letters, digits and any of _ - . @"))
            }
            _ => None,
        }
    }
}
