//! The real binary, in a scratch home.

mod config;
mod gates;
mod guard;
mod lessons;
mod recall;
mod replay;
mod scratch;
mod skills;
