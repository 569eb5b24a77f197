//! The adapter's protocol types are generated from ours. A stale file is rewritten, and the test fails once to say so.

use std::fs;
use std::path::Path;

use hosts::Who;
use hosts::dsh::wire::*;
use hosts::offer::*;
use hosts::web::*;
use ts_rs::TS;

#[test]
fn the_adapters_protocol_types_are_current() {
    let config = ts_rs::Config::new();
    macro_rules! declarations {
        ($($type:ty)+) => { [$(format!("export {}\n", <$type>::decl(&config))),+].join("\n") };
    }
    let types = declarations!(
        Hello Offer Tool SlashCommand Section Request Response Who Event Entering Execution ToolResult Checked Approval
        Answer Notice Check Reply PageRequest PageResponse
    );
    let lines: Vec<_> = types.lines().map(str::trim_end).collect();
    let content = format!("// Generated from crates/hosts/src/dsh/wire.rs by `cargo test`.\n\n{}\n", lines.join("\n"));
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../plugin/src/protocol.ts");
    if fs::read_to_string(&file).unwrap() != content {
        store::write(&file, content).unwrap();
        panic!("plugin/src/protocol.ts was out of date and has been rewritten; commit it");
    }
}
