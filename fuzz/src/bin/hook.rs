//! Any text is read as the payload of a hook, from each host that has hooks.

#![no_main]

use engine::Event;
use hosts::Input;
use hosts::hook::Payload;
use trace::Call;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(payload) = Payload::parse(text) else { return };
    for input in hosts::WITH_HOOKS.iter().flat_map(|host| (host.decode)(&payload)) {
        if let Input::Event(Event::Call(invocation) | Event::Result(invocation, _)) = input {
            assert!(Call::read(invocation, "/app").summary(80).chars().count() <= 80);
        }
    }
});
