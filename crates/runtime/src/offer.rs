//! The tools, slash commands and prompt sections that the host is asked to register.

use hosts::offer::{Offer, Section, SlashCommand};
use settings::Config;
use words::{Text, text};

use crate::{commands, tools};

pub(crate) fn offer(config: &Config, shell_tools: &[&'static str]) -> Offer {
    let language = config.language(None);
    let command = |name, hint, about: Text| SlashCommand { name, hint, description: about.to(language) };
    let guarded = if config.guard.guard.enabled { shell_tools.to_vec() } else { Vec::new() };
    let mut offer =
        Offer { tools: tools::offered(config), guarded, holds: config.gates.gates.enabled, ..Offer::default() };

    offer.sections.push(Section { name: "steersman-lessons", order: 159, text: lessons::wording::GUIDANCE });
    offer.commands.push(command(
        "steersman",
        commands::VERBS.trim_start_matches("/steersman "),
        text!("chat-about-steersman"),
    ));
    if config.skills.skills.enabled && config.skills.guidance {
        offer.sections.push(Section { name: "steersman-skills", order: 160, text: skills::wording::GUIDANCE });
    }
    if config.register_commands {
        offer.commands.extend([
            command("flywheel-search", "WORDS", text!("chat-about-search")),
            command("flywheel-remember", "[--project] TYPE NAME TEXT", text!("chat-about-remember")),
        ]);
    }
    if config.register_commands && config.gates.gates.enabled {
        offer.commands.extend([
            command("verify", "a;b:contains=word", text!("chat-about-verify")),
            command("plan-gate", "FILE", text!("chat-about-plan-gate")),
            command("close-gate", "-Acceptance FILE -Claims LIST", text!("chat-about-close-gate")),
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
