//! What is made of an instruction file.

use instructions::{Loaded, Proposal, Reading};

fn rules(markdown: &str, folder: &str) -> String {
    let shown = |Proposal { terms, .. }: &Proposal| {
        let code = |lists: [&Vec<String>; 2]| {
            lists.into_iter().flatten().map(|it| format!("`{it}`")).collect::<Vec<_>>().join(", ")
        };
        let conditions =
            Some(code([&terms.branch, &terms.require])).filter(|it| !it.is_empty()).map(|it| format!(" ({it})"));
        format!("{} {}{}", terms.action.name(), code([&terms.commands, &terms.paths]), conditions.unwrap_or_default())
    };
    Reading::of(markdown, folder).proposals.iter().map(shown).collect::<Vec<_>>().join("; ")
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let outcomes = cases.iter().map(|(markdown, wanted)| (markdown, rules(markdown, ""), wanted));
    let wrong: Vec<_> = outcomes.filter(|(_, got, wanted)| got != **wanted).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_plain_prohibition_blocks() {
    check(&[
        ("**Never** run `npm install`; use `pnpm add`.", "block `npm install`"),
        ("Use pnpm, not npm or yarn.", "block `npm`, `yarn`"),
        ("Use `uv add` instead of\n`pip install <package>`.", "block `pip install`"),
        ("Do not edit files under `src/gen/` or `schema.sql` by hand.", "block `src/gen/`, `schema.sql`"),
        ("- `dist/` is built by CI. Don't edit it.", "block `dist/`"),
        ("- 🚫 **Never:** edit `.env` or any other settings", "block `.env`"),
        ("Tests: `just test` (not `cargo test`)", "block `cargo test`"),
        ("\x1b[32m-\u{a0}`a/`: do\u{a0}not edit\x1b[0m\n- `b/`: sources", "block `a/`"),
        ("Never use `--no-verify`.", "block `git commit --no-verify`, `git push --no-verify`"),
        ("Never push directly to `main`.", "block `git push` (`main`, `master`)"),
        ("Run `just check` before committing.", "block `git commit` (`just check`)"),
        ("Never run `tox`, `nox` is faster.", "block `tox`"),
        ("## Never\n\n- Run `make nuke`\n- Edit `go.sum`\n- Be rude", "block `make nuke`; block `go.sum`"),
        ("Do not modify these files:\n\n1. `LICENSE.md`\n2. `vendor/`", "block `LICENSE.md`; block `vendor/`"),
        ("| topic | rule |\n|---|---|\n| git | `git stash` is forbidden |", "block `git stash`"),
        ("使用 pnpm，不要用 npm。\n\n禁止手动修改 `api/gen/` 目录下的文件。", "block `npm`; block `api/gen/`"),
    ]);
}

#[test]
fn what_the_user_can_lift_asks_and_what_has_a_limit_reminds() {
    check(&[
        ("Never commit unless the user explicitly asks.", "ask `git commit`"),
        ("Never run dangerous commands (`git clean`) without approval.", "ask `git clean`"),
        ("Ask before running `make e2e`.", "ask `make e2e`"),
        ("Don't force-push to shared branches.", "ask `git push --force`"),
        ("Do not run `cargo clean` while a build is going.", "remind `cargo clean`"),
        ("Don't use `grep` in scripts.", "remind `grep`"),
        ("When releasing:\n\n- Never run `git pull`.", "remind `git pull`"),
        ("After changing `db/schema.rb`, run `bin/annotate`.", "remind `db/schema.rb`"),
    ]);
}

#[test]
fn what_no_trigger_can_tell_is_left_alone() {
    check(&[
        ("Never use `any` or `unwrap()`.", ""),
        ("Never commit secrets or `.env`.", ""),
        ("API keys: never commit", ""),
        ("`.env` holds our keys. Never commit.", ""),
        ("Credentials:\n\n- Never commit", ""),
        ("If you touch the parser, run `make fuzz` before committing.", ""),
        ("Do not modify `Config.defaults`.", ""),
        ("The hook does not run `cargo test`.", ""),
        ("Don't forget to run `go vet`.", ""),
        ("Run `cargo test -p app`, never `cargo test`.", ""),
        ("Never run `node <file>`.", ""),
        ("```\nNever run `make`.\n```\n\n<!-- Never run `make`. -->\n\n~~Never run `make`.~~", ""),
        ("Do not edit `~/.zshrc` or `../other/`.", ""),
    ]);
}

#[test]
fn a_command_that_the_file_itself_uses_is_not_blocked() {
    assert_eq!(rules("Never use npm.\n\n```sh\nnpm publish\n```", ""), "remind `npm`");
}

#[test]
fn the_file_of_a_folder_speaks_for_that_folder() {
    let markdown = "Never edit `src/gen/` or `*.snap`.\n\nNever run `jest`.";
    assert_eq!(rules(markdown, "web"), "block `web/src/gen/`, `web/**/*.snap`; remind `jest`");
}

#[test]
fn loaded_text_is_known_whatever_its_markup() {
    let mut loaded = Loaded::default();
    loaded.add("# Notes\n\n- **Use tabs.** Keep lines\n  short\n\n```sh\n$ bin/test --fast # quick\n```");
    assert!(loaded.says("keep lines short. Use tabs.") && loaded.shows("bin/test --fast"));
    assert!(!loaded.says("Use tabs. Sort imports.") && !loaded.says("Never use tabs.") && !loaded.shows("bin/test"));
}
