//! A browser's request for the dashboard, whichever server it has come through.

#![allow(missing_docs, reason = "fields are documented where their names do not say it all")]

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Deserialize, TS)]
pub struct PageRequest {
    pub method: String,
    /// The path below the dashboard's own.
    pub path: String,
    /// With their names in lower case.
    pub headers: BTreeMap<String, String>,
    pub body: String,
    /// It comes from this machine.
    pub local: bool,
    /// The host has checked the user's login, the Host and the Origin itself.
    pub vouched: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct PageResponse {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    pub body: String,
}
