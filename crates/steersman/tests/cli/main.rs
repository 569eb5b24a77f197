//! The real binary, in a scratch home.

mod config;
mod gates;
mod guard;
mod learning;
mod lessons;
mod recall;
mod replay;
mod review;
mod scratch;
mod skills;
mod switching;
