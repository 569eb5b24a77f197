//! The first line is a command, and the rest is what it printed.

#![no_main]

use std::sync::Arc;

use shell::Dialect;
use trace::{Call, Ending, Invocation, Observation, Report};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (command, output) = text.split_once('\n').unwrap_or(("make test", text));
    let call = Arc::new(Call::read(Invocation::shell(command, Dialect::Bash), "/app"));
    for ending in [Ending::Exited { status: 0 }, Ending::Exited { status: 1 }, Ending::Unreported] {
        let seen = Observation::read(0, call.clone(), &Report { ending, output: output.to_owned(), job: None });
        assert_eq!(seen.verdicts.len(), call.commands().len());
    }
});
