//! Any text is read as an agent's final message, after an edit and a failing run.

#![no_main]

use std::sync::LazyLock;

use gates::Ledger;
use shell::Dialect;
use trace::{Call, Ending, Invocation, Observation, Report};

static LEDGER: LazyLock<Ledger> = LazyLock::new(|| {
    let call = Call::read(Invocation::shell("echo x > tax.py; pytest", Dialect::Bash), "/app");
    let output = "FAILED tests/test_tax.py::test_up\n1 failed, 2 passed in 0.1s".to_owned();
    let report = Report { ending: Ending::Exited { status: 1 }, output, job: None };
    let mut ledger = Ledger::default();
    ledger.observe(&Observation::read(0, call.into(), &report), "/app", None);
    ledger
});

libfuzzer_sys::fuzz_target!(|message: &str| {
    assert!(LEDGER.contradictions(message, None).iter().all(|found| !found.evidence.english().is_empty()));
});
