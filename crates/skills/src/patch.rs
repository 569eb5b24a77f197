use crate::{Error, Lint, Result, Skill};

/// This much of `find` is compared when the nearest text is looked for.
const COMPARED_CHARS: usize = 400;

impl Skill {
    /// The skill with its one `find` replaced. The body is tried first, so a phrase that the description repeats works.
    pub(crate) fn patched(&self, find: &str, replace: &str) -> Result<Self> {
        let (find, replace) = (find.replace("\r\n", "\n"), replace.replace("\r\n", "\n"));
        if find.is_empty() {
            return Err(Error::Empty("find"));
        }
        if self.body().matches(&find).count() == 1 {
            return Ok(self.with_body(&self.body().replacen(&find, &replace, 1)));
        }
        let patched = match self.text.matches(&find).count() {
            0 => return Err(Error::NoMatch(trace::redact(&nearest(self.body(), &find)))),
            1 => Self::parse(self.text.replacen(&find, &trace::redact(&replace), 1)),
            many => return Err(Error::ManyMatches(many)),
        };
        patched.check_loadable()?;
        let identity = |skill: &Self| (skill.document.front.get("name").cloned(), skill.metadata().clone());
        if identity(&patched) == identity(self) { Ok(patched) } else { Err(Error::Stamp) }
    }

    pub(crate) fn check_loadable(&self) -> Result<()> {
        match Lint::of(self.text.as_bytes()).errors.into_iter().next() {
            Some(error) => Err(Error::Invalid(error)),
            None => Ok(()),
        }
    }
}

/// The lines of `text` that are most like `find`.
fn nearest(text: &str, find: &str) -> String {
    let find = trace::text::head(find, COMPARED_CHARS);
    let lines: Vec<_> = text.lines().collect();
    let height = find.lines().count().clamp(1, lines.len().max(1));
    let passages = lines.windows(height).map(|window| window.join("\n"));
    let scored = passages.map(|passage| (strsim::sorensen_dice(&passage, find), passage));
    scored.max_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, passage)| passage).unwrap_or_default()
}
