//! The tools, slash commands and prompt sections that the host is asked to register.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::Value;

use crate::protocol::{Offer, Section, SlashCommand, Tool};
use crate::{Config, hooks};

pub(crate) fn offer(config: &Config) -> Offer {
    let language = config.language(None);
    let command =
        |name, hint, english, chinese| SlashCommand { name, hint, description: language.pick(english, chinese) };
    let mut offer = Offer { guards: config.guard.guard.enabled, holds: config.gates.gates.enabled, ..Offer::default() };

    offer.tools.push(tool::<hooks::lesson_tool::Arguments>(lessons::wording::TOOL, lessons::wording::TOOL_DESCRIPTION));
    offer.sections.push(Section { name: "steersman-lessons", order: 159, text: lessons::wording::GUIDANCE });
    offer.commands.push(command(
        "steersman",
        hooks::commands::VERBS.trim_start_matches("/steersman "),
        "Show Steersman's state, or switch it for this session",
        "查看 Steersman 状态，或在本会话中开关",
    ));
    if config.skills.skills.enabled {
        use skills::wording::{GUIDANCE, TOOL, TOOL_DESCRIPTION};
        offer.tools.push(tool::<hooks::skill_tool::Arguments>(TOOL, TOOL_DESCRIPTION));
        offer.sections.extend(config.skills.guidance.then_some(Section {
            name: "steersman-skills",
            order: 160,
            text: GUIDANCE,
        }));
    }
    if config.control.control.enabled {
        use hooks::control_tools::{CheckArguments, SandboxArguments, SnapArguments, StatusArguments};
        offer.tools.extend([
            tool::<SnapArguments>("cybernetics_snap", control::wording::SNAP),
            tool::<StatusArguments>("cybernetics_status", control::wording::STATUS),
            tool::<CheckArguments>("cybernetics_check", control::wording::CHECK),
            tool::<SandboxArguments>("cybernetics_sandbox_mode", control::wording::SANDBOX),
        ]);
    }
    if config.register_commands {
        offer.commands.extend([
            command("flywheel-search", "WORDS", "Search the lessons", "搜索经验"),
            command("flywheel-remember", "TYPE NAME TEXT", "Save a lesson", "保存一条经验"),
        ]);
    }
    if config.register_commands && config.gates.gates.enabled {
        offer.commands.extend([
            command(
                "verify",
                "a;b:contains=word",
                "Check that files exist and hold a word",
                "核实文件存在且包含指定词",
            ),
            command("plan-gate", "FILE", "Check that a plan names two verifiers", "检查计划是否指定两位验收员"),
            command(
                "close-gate",
                "-Acceptance FILE -Claims LIST",
                "Check that the work may be delivered",
                "检查是否可以交付",
            ),
        ]);
    }
    offer
}

fn tool<Arguments: JsonSchema>(name: &'static str, description: &'static str) -> Tool {
    let settings =
        SchemaSettings::draft07().with(|settings| (settings.inline_subschemas, settings.meta_schema) = (true, None));
    let generator = settings.with_transform(RecursiveTransform(plain)).into_generator();
    Tool { name, description, parameters: generator.into_root_schema_for::<Arguments>().to_value() }
}

/// Cuts a schema down to what every provider accepts. Each character is sent with every request.
fn plain(schema: &mut Schema) {
    for keyword in ["title", "format", "minimum", "maximum", "default"] {
        schema.remove(keyword);
    }
    if let Some(Value::Array(choices)) = schema.get_mut("enum") {
        choices.retain(|choice| !choice.is_null());
    }
    if let Some(Value::Array(types)) = schema.get("type") {
        schema.insert("type".to_owned(), types[0].clone());
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn what_every_request_carries_stays_within_its_budget() {
        let offer = super::offer(&crate::Config::default());
        let sections: usize = offer.sections.iter().map(|section| section.text.len()).sum();
        let size = serde_json::to_string(&offer.tools).unwrap().len() + sections;
        assert!(size < 6000, "{size}");
    }
}
