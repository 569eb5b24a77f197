//! What a rule's own words allow.

use crate::Rule;

trace::patterns! {
    CODE = r"([^`]*)`([^`\n]+)`";
    COMMENDS = r"(?i)(?-u:\b)(?:use|run|through|via|with|by)\s*:?\s*$|(?:用|运行|执行|通过)\s*：?\s*$";
    DENIES = r"(?i)(?-u:\b)(?:not|never|no|avoid|stop|dont)(?-u:\b)|n['’]t|[不别禁勿]";
    BY_HAND = r"(?i)by hand|hand-edit|manually|directly|手动|手工|直接";
    GENERATED = r"(?i)generated|生成";
    GENERATES = r"(?-u:\b)(?:code)?gen(?:erate)?(?-u:\b)";
    /// A program that was written for the occasion is only another hand.
    IMPROVISES = r"(?:python3?|node|perl|ruby|php) +(?:-|<<)";
}

impl Rule {
    /// Whether the call `summary` is the way in which the files that it protects are meant to change.
    pub(crate) fn excuses(&self, summary: &str) -> bool {
        let is_about_generated = self.terms.paths.iter().chain([&self.text]).any(|text| GENERATED.is_match(text));
        self.commended().any(|command| summary.contains(command))
            || (is_about_generated && GENERATES.is_match(summary))
            || (BY_HAND.is_match(&self.text) && !IMPROVISES.is_match(summary))
    }

    /// The commands that its text tells the reader to run.
    pub(crate) fn commended(&self) -> impl Iterator<Item = &str> {
        CODE.captures_iter(&self.text).filter_map(|found| {
            let (_, [before, code]) = found.extract();
            let clause = before.trim_end_matches([':', '：', ' ']).rsplit(|c| ".,;:\n。，；：".contains(c)).next()?;
            (COMMENDS.is_match(before) && !DENIES.is_match(clause)).then_some(code)
        })
    }
}
