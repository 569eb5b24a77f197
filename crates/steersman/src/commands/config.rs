use anyhow::Result;
use serde_json::json;

use crate::app::App;
use crate::exit::Exit;

pub(crate) fn run(app: &App) -> Result<Exit> {
    let (file, settings) = (app.home.own("config.yaml"), app.settings.list());
    let lines = settings.iter().map(|setting| format!("{}: {}  # {}", setting.key, setting.value, setting.source));
    app.print(
        &json!({ "file": file, "settings": settings }),
        [format!("# {}", file.display())].into_iter().chain(lines),
    )
}
