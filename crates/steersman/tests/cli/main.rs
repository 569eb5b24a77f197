//! The real binary, in a scratch home.

mod child;
mod config;
mod connecting;
mod faults;
mod formats;
mod gates;
mod guard;
mod hook;
mod hook_claude;
mod hook_codex;
mod hooks;
mod instructions;
mod learning;
mod lessons;
mod limits;
mod logs;
mod recall;
mod replay;
mod review;
mod rules;
mod saving;
mod scratch;
mod sessions;
mod skills;
mod switching;
mod undo;
