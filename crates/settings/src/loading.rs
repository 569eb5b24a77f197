//! Reading the sources of settings, in their order.

use serde_json::{Map, Value, json};
use store::{Home, yaml};

use crate::layers::{Settings, Source};
use crate::{fallback, remembered};

const FILE: &str = "config.yaml";
const MAX_CONFIG_BYTES: u64 = 1 << 20;
/// The command line reads no row, so it would look in the wrong place if one of these were set only there.
const STORE_KEYS: [&str; 6] = ["storePath", "stateLog", "skillsRoot", "stateDir", "openvikingUrl", "openvikingPeer"];

/// A file that gave no settings.
struct Unread {
    error: String,
    /// Empty, unless the file is at least text.
    text: String,
}

impl Settings {
    /// Reads `config.yaml`, then `row`, which may be null, then the environment.
    ///
    /// A file without errors is remembered in the home, and stands in when a later one has some.
    pub fn load(home: &Home, row: &Value) -> Self {
        // The settings hold in a home that cannot be written too, and each store there reports that itself.
        Self::read(home, row, |file| _ = remembered::keep(home, file))
    }

    /// As [`Self::load`] without a row, and writes nothing.
    pub fn peek(home: &Home) -> Self {
        Self::read(home, &Value::Null, |_| ())
    }

    fn read(home: &Home, row: &Value, remember: impl FnOnce(&Map<String, Value>)) -> Self {
        let mut settings = Self::default();
        let file = read_file(home);
        match &file {
            Ok(file) => settings.lay(Source::File, &file.clone().into()),
            Err(unread) => settings.errors.push(unread.error.clone()),
        }
        let is_sound = settings.errors.is_empty();
        if is_sound && let Ok(file) = &file {
            remember(file);
        }

        let mut in_force = Vec::new();
        let last_sound = if is_sound { None } else { remembered::read(home) };
        if let Some(last_sound) = &last_sound {
            settings.fill_from(last_sound);
            in_force.push("the last valid settings stand in, without their exemptions from the guard".to_owned());
        } else if let Err(unread) = &file {
            settings.fill_from(&fallback::legible_part(&unread.text));
            in_force.push("only legible keys hold, without exemptions from the guard".to_owned());
        } else {
            in_force.push("what is valid holds".to_owned());
        }

        settings.lay_row(home, row);
        if let Some(url) = std::env::var("OPENVIKING_URL").ok().filter(|url| !url.trim().is_empty()) {
            settings.lay(Source::Environment, &json!({ "openvikingUrl": url }));
        }
        settings.keep_sound_protections();
        let cautious = settings.be_cautious(file.is_err() && last_sound.is_none());
        in_force.extend(cautious.iter().map(|setting| format!("`{setting}` is assumed")));
        settings.in_force = in_force.join("; ");

        settings.errors.extend(settings.config.openviking.error());
        settings.warnings.extend(settings.config.guard.warnings());
        settings
    }

    /// The errors for a user whose work goes on in spite of them. The last one says what is in force.
    pub fn errors_with_outcome(&self) -> Vec<String> {
        let mut errors = self.errors.clone();
        if let Some(last) = errors.last_mut() {
            *last += &format!(" (until that is mended, nothing is tidied away or archived; {})", self.in_force);
        }
        errors
    }

    fn lay_row(&mut self, home: &Home, row: &Value) {
        let without_row = STORE_KEYS.map(|key| (key, self.value(key)));
        self.lay(Source::Row, row);
        for (key, before) in without_row {
            let value = self.value(key);
            if value != before {
                let file = home.own(FILE);
                self.warnings.push(format!(
                    "the command line cannot see the plugin's row: move `{key}: {value}` into {}",
                    file.display()
                ));
            }
        }
    }
}

fn read_file(home: &Home) -> Result<Map<String, Value>, Unread> {
    let path = home.own(FILE);
    match store::read_text(&path, MAX_CONFIG_BYTES) {
        Ok(text) => yaml::parse_map(&text)
            .map_err(|error| Unread { error: format!("{} is not valid YAML: {error}", path.display()), text }),
        // A link that leads nowhere, as to a disk that is not mounted, still says that there are settings.
        Err(error) if error.is_missing() && !path.is_symlink() => Ok(Map::new()),
        Err(error) => Err(Unread { error: error.to_string(), text: String::new() }),
    }
}
