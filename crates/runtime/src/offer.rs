//! The tools, slash commands and prompt sections that the host is asked to register.

use hosts::offer::{Offer, Section, SlashCommand};
use settings::Config;

use crate::{commands, tools};

pub(crate) fn offer(config: &Config, shell_tools: &[&'static str]) -> Offer {
    let language = config.language(None);
    let command =
        |name, hint, english, chinese| SlashCommand { name, hint, description: language.pick(english, chinese) };
    let guarded = if config.guard.guard.enabled { shell_tools.to_vec() } else { Vec::new() };
    let mut offer =
        Offer { tools: tools::offered(config), guarded, holds: config.gates.gates.enabled, ..Offer::default() };

    offer.sections.push(Section { name: "steersman-lessons", order: 159, text: lessons::wording::GUIDANCE });
    offer.commands.push(command(
        "steersman",
        commands::VERBS.trim_start_matches("/steersman "),
        "Show Steersman's state, or switch it for this session",
        "查看 Steersman 状态，或在本会话中开关",
    ));
    if config.skills.skills.enabled && config.skills.guidance {
        offer.sections.push(Section { name: "steersman-skills", order: 160, text: skills::wording::GUIDANCE });
    }
    if config.register_commands {
        offer.commands.extend([
            command("flywheel-search", "WORDS", "Search the lessons", "搜索经验"),
            command("flywheel-remember", "[--project] TYPE NAME TEXT", "Save a lesson", "保存一条经验"),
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

#[cfg(test)]
mod tests {
    #[test]
    fn what_every_request_carries_stays_within_its_budget() {
        let offer = super::offer(&settings::Config::default(), &[]);
        let sections: usize = offer.sections.iter().map(|section| section.text.len()).sum();
        let size = serde_json::to_string(&offer.tools).unwrap().len() + sections;
        assert!(size < 6000, "{size}");
    }
}
