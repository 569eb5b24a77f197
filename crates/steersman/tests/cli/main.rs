//! The real binary, in a scratch home.

mod config;
mod lessons;
mod recall;
mod replay;
mod scratch;
