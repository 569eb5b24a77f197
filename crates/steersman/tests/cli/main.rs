//! The real binary, in a scratch home.

mod audit;
mod child;
mod compatibility;
#[cfg(unix)]
mod conditions;
mod config;
mod connecting;
mod dashboard;
mod failing_safe;
mod faults;
mod formats;
mod gates;
mod guard;
mod guard_facts;
mod hook;
mod hook_claude;
mod hook_codex;
mod hooks;
mod instructions;
#[cfg(unix)]
mod keeping;
mod learning;
mod lessons;
mod limits;
mod logs;
mod meaning;
#[cfg(unix)]
mod plans;
mod recall;
#[cfg(unix)]
mod receipt;
mod replay;
#[cfg(unix)]
mod repository;
#[cfg(unix)]
mod required;
mod review;
mod rules;
mod saving;
mod scratch;
mod screens;
mod sessions;
mod skills;
mod switching;
mod tools;
mod undo;
#[cfg(unix)]
mod whose;
mod words;
mod writing_rules;
