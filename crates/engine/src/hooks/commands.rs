//! `/steersman` and the slash commands for lessons. People read these replies, and the model does not.

use evidence::Deed;
use lessons::{Draft, Hit, LessonId, Scope};

use crate::Action;
use crate::exchange::{Exchange, Reply, first_word};

pub(crate) const VERBS: &str = "/steersman [off | on | allow ID | forget NAME]";

impl Exchange<'_> {
    pub(crate) fn steersman_command(&mut self, input: &str) -> Reply {
        let language = self.language();
        let (verb, rest) = first_word(input);
        match (verb.to_lowercase().as_str(), rest) {
            ("" | "status", "") => self.state(),
            ("off", "") => {
                self.act(Action::Switch { off: true });
                Ok(language
                    .pick(
                        "Recall, learning and notices are off for this session. The guard stays on.",
                        "本会话已关闭召回、学习和提醒，命令守卫仍然生效。",
                    )
                    .into())
            }
            ("on", "") => {
                self.act(Action::Switch { off: false });
                Ok(language.pick("Steersman is on for this session.", "本会话已开启 Steersman。").into())
            }
            ("allow", id) if !id.is_empty() => self.allow_command(id),
            ("forget", name) if !name.is_empty() => self.forget_command(name),
            _ => Err(self.usage(VERBS).into()),
        }
    }

    fn state(&self) -> Reply {
        let language = self.language();
        let switch = if self.who.off {
            language.pick("off for this session", "本会话已关闭")
        } else {
            language.pick("on", "已开启")
        };
        let listed = |names: Vec<&str>| if names.is_empty() { "-".into() } else { names.join(", ") };
        let gauges = self.session.monitor.gauges(&self.engine.config.control, self.now);
        let mut lines = vec![
            format!("Steersman {}: {switch}", env!("CARGO_PKG_VERSION")),
            format!("{}: {}", language.pick("Project", "项目"), self.session.project.identity),
            format!(
                "{}: {}, pHat {:.3}, {} {}",
                language.pick("Mode", "模式"),
                gauges.mode.name(),
                gauges.p_hat,
                language.pick("health", "健康度"),
                gauges.health
            ),
            format!(
                "{}: {} ({})",
                language.pick("Lessons", "经验"),
                self.engine.library.count()?,
                self.engine.library.root().display()
            ),
            format!(
                "{}: {}",
                language.pick("Recalled here", "本会话已召回"),
                listed(self.session.recall.given.iter().map(String::as_str).collect())
            ),
            format!(
                "{}: {}",
                language.pick("Learnt here", "本会话已学到"),
                listed(self.session.learning.taught.iter().map(LessonId::name).collect())
            ),
        ];
        lines.extend(
            self.engine
                .problems
                .lock()
                .iter()
                .map(|problem| format!("{}: {problem}", language.pick("Problem", "问题"))),
        );
        Ok(lines.join("\n"))
    }

    pub(crate) fn search_command(&mut self, words: &str) -> Reply {
        if words.is_empty() {
            return Err(self.usage("/flywheel-search WORDS").into());
        }
        let hits = self.engine.library.search(words, &self.session.place(), 5)?;
        self.did(Deed::Search);
        if hits.is_empty() {
            return Ok(self.language().pick("No lesson matches.", "没有匹配的经验。").into());
        }
        let line = |hit: &Hit| format!("{:.2}  {}/{}: {}", hit.score, hit.id.kind().name(), hit.id.label(), hit.title);
        Ok(hits.iter().map(line).collect::<Vec<_>>().join("\n"))
    }

    pub(crate) fn remember_command(&mut self, input: &str) -> Reply {
        let (kind, rest) = first_word(input);
        let (name, text) = first_word(rest);
        if text.is_empty() {
            return Err(self.usage("/flywheel-remember patterns|entities|preferences|experiences NAME TEXT").into());
        }
        let draft =
            Draft { id: LessonId::new(&Scope::Global, kind.parse()?, name)?, text: text.to_owned(), supersedes: None };
        let saved = self.engine.library.save(&draft, self.now)?;
        self.did(Deed::Save);
        let language = self.language();
        let verb =
            if saved.updated { language.pick("Updated", "已更新") } else { language.pick("Saved", "已保存") };
        let note = if saved.redacted {
            language.pick(" (a secret was redacted)", "（已隐去其中的密钥）")
        } else {
            ""
        };
        Ok(format!("{verb} {}{note}", self.engine.library.file(&draft.id).display()))
    }

    pub(crate) fn usage(&self, form: &str) -> String {
        format!("{}{form}", self.language().pick("Usage: ", "用法："))
    }
}
