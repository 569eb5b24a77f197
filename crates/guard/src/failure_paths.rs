//! What a script does if a step fails and it goes on regardless: after a `cd` that did not move, or a `mktemp` that
//! printed nothing.

use std::ops::Range;

use shell::{Command, Effect, Kind, Link, Script};
use trace::{listed, path};

const LEAVERS: &str = "exit return continue break throw die fail fatal abort";
const SYSTEM_FOLDERS: &str = "* .* ** bin boot data etc home lib opt root sbin srv usr var Users";

/// A script, with its landmarks found once, so that no command's question reads all of it again.
pub(crate) struct FailurePaths<'a> {
    commands: &'a [Command],
    moves: Positions,
    mktemps: Positions,
    tests: Positions,
    leavers: Positions,
    /// The commands that stand before `||`.
    before_or: Positions,
    /// The commands that the next one follows whether or not they worked.
    unchained: Positions,
    errexits: Positions,
    /// The folders that it makes, with the position of the command that does.
    folders_made: Vec<(usize, &'a str)>,
    /// The rest of the source after each `if` and `while`, sorted.
    conditions: Vec<&'a str>,
    /// PowerShell has been told to stop at any failure.
    prefers_to_stop: bool,
}

impl<'a> FailurePaths<'a> {
    pub(crate) fn of(Script { source, commands, .. }: &'a Script) -> Self {
        let find =
            |is_one: fn(&Command) -> bool| Positions((0..commands.len()).filter(|at| is_one(&commands[*at])).collect());
        let makers = commands.iter().enumerate().filter(|(_, command)| command.is("mkdir md new-item ni"));
        let keywords = ["if ", "if ! ", "while "].into_iter().flat_map(|word| source.match_indices(word));
        let mut conditions: Vec<_> = keywords.map(|(at, word)| &source[at + word.len()..]).collect();
        conditions.sort_unstable();
        let says_stop = |statement: &str| statement.contains("$erroractionpreference") && statement.contains("stop");
        Self {
            commands,
            moves: find(|command| command.is_a(Kind::ChangesFolder) && !command.is("popd pop-location")),
            mktemps: find(|command| command.is("mktemp")),
            tests: find(|command| command.is_a(Kind::Condition)),
            leavers: find(|command| command.is(LEAVERS)),
            before_or: find(|command| command.link == Link::Or),
            unchained: find(|command| !matches!(command.link, Link::And | Link::Pipe)),
            errexits: find(sets_errexit),
            folders_made: makers
                .flat_map(|(at, maker)| maker.effects.iter().map(move |made| (at, made.path())))
                .collect(),
            conditions,
            prefers_to_stop: source.to_lowercase().split([';', '\n']).any(says_stop),
        }
    }

    /// The command at `at` as it would run if the `cd` before it had failed, unless `is_there` rules that out.
    pub(crate) fn after_failed_cd(&self, at: usize, is_there: impl Fn(&str) -> bool) -> Option<Command> {
        let command = &self.commands[at];
        if !command.is("git") && !deletes(command) {
            return None;
        }
        let moved_at = *self.moves.within(0..at).last()?;
        let cd = &self.commands[moved_at];
        let target = cd.resolve(cd.operands().first()?);
        let names_its_folder = command.text.contains(&target) || command.text.contains('$');
        if command.cwd != target || names_its_folder || self.stops_short(moved_at, at) {
            return None;
        }
        let mut made = self.folders_made.iter().take_while(|(made_at, _)| *made_at < moved_at);
        let cannot_fail = listed("/tmp /var/tmp ~", &target)
            || path::below(&cd.cwd, &target).is_some()
            || made.any(|(_, folder)| path::below(folder, &target).is_some())
            || is_there(&target);
        (!cannot_fail).then(|| Command {
            cwd: cd.cwd.clone(),
            effects: removals_below(command, &target, &cd.cwd, |_| true),
            ..command.clone()
        })
    }

    /// The command at `at` as it would run if the variable that names its temporary folder were empty.
    pub(crate) fn with_empty_variable(&self, at: usize) -> Option<Command> {
        let command = &self.commands[at];
        if !deletes(command) || command.text.contains(":?") {
            return None;
        }
        let is_checked = |made_at: usize| self.tests.any(made_at..at) || self.stops_short(made_at, at);
        let made = self.mktemps.within(0..at).iter().copied().filter(|made_at| !is_checked(*made_at));
        let mut folders: Vec<_> = made.map(shell::temporary_name).collect();
        // Most Linux systems do not set it.
        if ["$TMPDIR", "${TMPDIR}"].iter().any(|name| command.text.contains(name)) {
            folders.push("/tmp".to_owned());
        }
        let hits_the_system = |rest: &str| rest.split('/').next().is_some_and(|top| listed(SYSTEM_FOLDERS, top));
        let effects: Vec<_> =
            folders.iter().flat_map(|folder| removals_below(command, folder, "/", hits_the_system)).collect();
        (!effects.is_empty()).then(|| Command { effects, ..command.clone() })
    }

    /// Whether the script never gets to the command at `to` if the one at `from` fails.
    fn stops_short(&self, from: usize, to: usize) -> bool {
        let step = &self.commands[from];
        let is_chained = step.link == Link::And && !self.unchained.any(from..to);
        let leaves = self.before_or.any(from..to) && self.leavers.any(from..to);
        // `set -e` overlooks a failure to the left of `&&` or `||`.
        let exits_on_error = !matches!(step.link, Link::And | Link::Or) && (!step.masked || self.errexits.any(0..from));
        let throws = self.prefers_to_stop || step.args.iter().skip(1).any(|arg| arg.eq_ignore_ascii_case("stop"));
        is_chained || leaves || exits_on_error || throws || self.is_condition(step)
    }

    fn is_condition(&self, step: &Command) -> bool {
        let nearest = self.conditions.partition_point(|rest| *rest < step.text.as_str());
        self.conditions.get(nearest).is_some_and(|rest| rest.starts_with(&step.text))
    }
}

/// Where the commands of one kind stand in a script, in order.
struct Positions(Vec<usize>);

impl Positions {
    fn within(&self, Range { start, end }: Range<usize>) -> &[usize] {
        &self.0[self.0.partition_point(|at| *at < start)..self.0.partition_point(|at| *at < end)]
    }

    fn any(&self, range: Range<usize>) -> bool {
        !self.within(range).is_empty()
    }
}

fn deletes(command: &Command) -> bool {
    command.effects.iter().any(|effect| matches!(effect, Effect::Delete { .. }))
}

/// The command's removals in `meant`, as they would fall in `actual`.
fn removals_below(command: &Command, meant: &str, actual: &str, counts: impl Fn(&str) -> bool) -> Vec<Effect> {
    let misplaced = |effect: &Effect| {
        let Effect::Delete { path, recursive } = effect else { return None };
        let rest = path::below(path, meant).filter(|rest| counts(rest))?;
        Some(Effect::Delete { path: path::resolve(actual, &format!("./{rest}")), recursive: *recursive })
    };
    command.effects.iter().filter_map(misplaced).collect()
}

fn sets_errexit(command: &Command) -> bool {
    command.is("set") && (command.has("-e") || command.value("-o") == Some("errexit"))
}
