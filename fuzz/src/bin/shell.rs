//! Any text is read as a command in both dialects, and judged. It is never run.

#![no_main]

use guard::{Config, Guard, Provenance};
use shell::{Dialect, Scope, path};
use trace::{Call, Invocation};

libfuzzer_sys::fuzz_target!(|source: &str| {
    let (config, provenance) = (Config::default(), Provenance::default());
    for dialect in [Dialect::Bash, Dialect::PowerShell] {
        let call = Call::read(Invocation::shell(source, dialect), "/app");
        assert!(call.effects().iter().all(|effect| path::is_rooted(effect.path())));
        for command in call.commands() {
            assert!(!(command.only_reads() && command.is_unknown()), "an unknown program is taken for harmless");
            if command.check().is_some() {
                Scope::of(command, "/app");
            }
        }
        Guard { config: &config, view: None, workspace: "/app", provenance: &provenance }.judge(&call);
    }
});
