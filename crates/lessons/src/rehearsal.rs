//! Trying a prompt, for `steersman recall` and for the dashboard.

use words::{Text, text};

use crate::{Audience, Context, Lesson, Library, Recall, Result, Scope};

/// What a prompt would get at the start of a session.
#[derive(Debug)]
pub enum Rehearsal {
    /// These lessons.
    Recalled(Recall),
    /// Nothing, for this reason.
    Silent(Text),
}

impl Library {
    /// Tries `prompt` in `place`. `worth` is as in an [`Audience`].
    pub fn rehearse(&self, prompt: &str, place: &Scope, worth: &dyn Fn(&Lesson) -> f64) -> Result<Rehearsal> {
        Ok(match self.recall(prompt, &Audience { place, context: &Context::default(), worth })? {
            Some(recall) => Rehearsal::Recalled(recall),
            None => Rehearsal::Silent(self.why_silent(prompt, place)?),
        })
    }

    fn why_silent(&self, prompt: &str, place: &Scope) -> Result<Text> {
        let (config, best) = (&self.config, self.search(prompt, place, 1)?.into_iter().next());
        Ok(match (config.suppressor(prompt), best) {
            _ if !config.recall.enabled || config.inject_top_k == 0 => text!("page-silent-off"),
            (Some(keyword), _) => text!("page-silent-keyword", keyword = format!("{keyword:?}")),
            _ if terms::is_follow_up(prompt) => text!("page-silent-follow-up"),
            (None, Some(best)) if best.score >= config.recall.threshold => {
                text!("page-silent-unfit", name = best.id.name())
            }
            (None, Some(best)) => text!(
                "page-silent-weak",
                name = best.id.name(),
                score = format!("{:.2}", best.score),
                threshold = config.recall.threshold.to_string(),
            ),
            (None, None) => text!("page-silent-no-match"),
        })
    }
}
