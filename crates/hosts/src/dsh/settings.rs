//! What a scratch home needs of the user's, so that DSH talks to the same model there.

use std::path::{Path, PathBuf};

use serde_json::Value;
use store::yaml;

use crate::Error;

/// Credentials, and the settings as DSH 0.1.0 keeps them.
const WHOLE_FILES: [&str; 3] = ["settings.yaml", ".credentials.yaml", ".env"];
/// Later versions keep settings as rows of this file, in the home and in each profile.
const PATCH: &str = "cordis.patch.yml";
const MODEL_ROW: &str = "agent-default-model";
const MAX_BYTES: u64 = 1 << 20;

/// The files that give the DSH which `command` starts the model of the one in `home`, by their paths from the home.
pub fn model_settings(home: &Path, command: &[String]) -> Result<Vec<(PathBuf, String)>, Error> {
    let mut files = Vec::new();
    for name in WHOLE_FILES.into_iter().filter(|name| home.join(name).is_file()) {
        files.push((name.into(), store::read_text(&home.join(name), MAX_BYTES)?));
    }
    files.extend(Patch::read(&home.join(PATCH))?.map(|patch| (PATCH.into(), patch.text)));

    let of_profile = |profile: &str| Path::new("profiles").join(profile).join(PATCH);
    let own_file = of_profile(profile_of(command));
    let mut patch = Patch::read(&home.join(&own_file))?;
    // People choose their model in the web interface, which saves it for that profile alone.
    if !patch.as_ref().is_some_and(|own| own.chooses_a_model) {
        patch = Patch::read(&home.join(of_profile("web")))?.filter(|web| web.chooses_a_model).or(patch);
    }
    files.extend(patch.map(|patch| (own_file, patch.text)));
    Ok(files)
}

fn profile_of(command: &[String]) -> &str {
    let apart = command.iter().skip_while(|word| *word != "--profile").nth(1).map(String::as_str);
    apart.or_else(|| command.iter().find_map(|word| word.strip_prefix("--profile="))).unwrap_or("headless")
}

/// The rows of a patch file that are about the model, or that switch something off. The others could name a plugin
/// that the scratch home lacks, or lead a rollout to the user's own data.
struct Patch {
    text: String,
    chooses_a_model: bool,
}

impl Patch {
    fn read(file: &Path) -> Result<Option<Self>, Error> {
        if !file.is_file() {
            return Ok(None);
        }
        let is_needed = |row: &Value| {
            let id = row["id"].as_str().unwrap_or_default();
            id == MODEL_ROW || id.starts_with("llm-") || row["disabled"] == true
        };
        let rows = yaml::items(&store::read_text(file, MAX_BYTES)?)
            .map_err(|problem| Error::Settings { path: file.to_owned(), problem })?;
        let (values, texts): (Vec<_>, Vec<_>) = rows.into_iter().filter(|(row, _)| is_needed(row)).unzip();
        let chooses_a_model = values.iter().any(|row| row["id"] == MODEL_ROW);
        Ok((!texts.is_empty()).then(|| Self { text: texts.concat(), chooses_a_model }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_rows_about_the_model_go_along_and_the_profiles_own_choice_wins() {
        let home = tempfile::tempdir().unwrap();
        let write = |profile: &str, text: &str| {
            store::write(&home.path().join("profiles").join(profile).join(PATCH), text).unwrap();
        };
        let taken = || model_settings(home.path(), &["dsh".into(), "--profile=batch".into()]).unwrap();
        let ours = "- id: steersman\n  config: { storePath: /data }\n";
        let model = "- id: agent-default-model\n  config:\n    model: !!js process.env.MODEL\n";
        write("web", &format!("# Mine\n{ours}{model}"));
        write("batch", "[]\n");
        assert_eq!(taken(), [(Path::new("profiles/batch").join(PATCH), model.to_owned())]);

        write("batch", r#"[{"id": "agent-default-model", "config": {"model": "small"}}, {"id": "jobs"}]"#);
        assert_eq!(taken()[0].1, "- {\"id\":\"agent-default-model\",\"config\":{\"model\":\"small\"}}\n");
    }
}
