//! Which command printed which line. All of a call's commands share one output, so this goes by what fits.

use std::collections::BTreeMap;

use crate::output::{Line, Meaning, Sign};
use shell::{Check, Command, Kind, Link};

/// A command, with what is known of it.
pub(super) struct Execution<'c> {
    pub(super) command: &'c Command,
    pub(super) kinds: Vec<Check>,
    pub(super) format: Option<&'static str>,
    pub(super) displays: bool,
    pub(super) runs_code: bool,
    /// The signs that it printed.
    pub(super) signs: Vec<Sign>,
    /// The output shows that it started.
    pub(super) ran: bool,
    /// A failure that went to a like command may have been this one's.
    pub(super) is_suspect: bool,
}

impl<'c> Execution<'c> {
    pub(super) fn new(command: &'c Command) -> Self {
        Self {
            command,
            kinds: command.checks(),
            format: command.output_format(),
            displays: command.displays(),
            runs_code: command.may_run_code(),
            signs: Vec::new(),
            ran: false,
            is_suspect: false,
        }
    }

    pub(super) fn is_check(&self) -> bool {
        !self.kinds.is_empty()
    }

    /// Whether what it prints may be news of itself. A chore speaks only to complain in its own name.
    pub(super) fn reports(&self) -> bool {
        !self.displays && !self.command.is_a(Kind::Chore)
    }

    /// How well a sign fits it. The fields are compared in order.
    fn fit(&self, sign: &Sign) -> Fit {
        let is_task = self.format.is_none() && self.command.runs_tasks() && self.runs_code;
        let is_asked_for = |task: &String| self.command.tasks().contains(&task.as_str());
        let may_print = sign.format.is_none() || self.format.is_none() || sign.format == self.format;
        Fit {
            task: sign.task.as_ref().is_some_and(is_asked_for),
            kind: match sign.kind {
                Some(kind) if self.kinds.contains(&kind) => 2,
                Some(Check::Tests) if self.is_check() => 0,
                Some(_) if self.is_check() && self.format.is_some() && sign.format != self.format => 0,
                _ => 1,
            },
            format: may_print,
            role: match self.format {
                // A format check has little to say but its own findings.
                Some("rustfmt" | "gofmt" | "formatter") if sign.format != self.format => 0,
                _ if self.is_check() || is_task => 2,
                _ => self.runs_code.into(),
            },
            own_format: sign.kind.is_some() && sign.format.is_some() && sign.format == self.format,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    task: bool,
    kind: u8,
    format: bool,
    role: u8,
    own_format: bool,
}

/// Hands each sign to the command that it fits best. Commands that it fits equally take turns, in order.
pub(super) fn attribute(executions: &mut [Execution], signs: &[Sign], lines: &[Line]) {
    let mut groups: BTreeMap<Vec<usize>, Vec<&Sign>> = BTreeMap::new();
    let reporters: Vec<_> = (0..executions.len()).filter(|at| executions[*at].reports()).collect();
    for sign in signs {
        let fits: Vec<_> = reporters.iter().map(|at| executions[*at].fit(sign)).collect();
        let best = fits.iter().max();
        let owners = reporters.iter().zip(&fits).filter(|(_, fit)| Some(*fit) == best).map(|(at, _)| *at);
        groups.entry(owners.collect()).or_default().push(sign);
    }
    for execution in executions.iter_mut() {
        execution.ran = echoed(execution.command, lines);
    }
    for (owners, signs) in &groups {
        if let [only] = owners[..] {
            executions[only].ran |= signs.iter().any(|sign| sign.kind.is_some() || sign.format.is_some());
        }
    }
    // The surest signs go first, since they help to place the rest.
    let mut groups: Vec<_> = groups.into_iter().filter(|(owners, _)| !owners.is_empty()).collect();
    groups.sort_by_key(|(owners, _)| owners.len());
    for (owners, signs) in &groups {
        let first = first_turn(executions, owners, signs, lines);
        share(executions, &owners[first..], signs);
    }
    for execution in executions {
        execution.signs.sort_by_key(|sign| sign.at);
    }
}

/// Where no tally marks the turns of scripts or tools, an error goes to the last that the output names.
fn first_turn(executions: &[Execution], owners: &[usize], signs: &[&Sign], lines: &[Line]) -> usize {
    if signs.iter().any(|sign| sign.closes()) || owners.iter().any(|owner| executions[*owner].is_check()) {
        return 0;
    }
    let is_named = |owner: &usize| {
        let name = crate::path::name(executions[*owner].command.verb());
        name.len() > 3 && lines.iter().any(|line| line.text.contains(name))
    };
    owners.iter().rposition(is_named).unwrap_or(owners.len() - 1)
}

/// The stretch of the output that belongs to one of several like commands.
#[derive(Default)]
struct Turn {
    /// Which of them it belongs to.
    number: usize,
    has_closed: bool,
    is_red: bool,
}

impl Turn {
    fn pass_on(&mut self) {
        *self = Self { number: self.number + 1, ..Self::default() };
    }
}

/// Deals `signs` out to `owners`. A turn ends with the last word of a run, unless what follows still belongs to it.
fn share(executions: &mut [Execution], owners: &[usize], signs: &[&Sign]) {
    let is_last = |turn: &Turn| turn.number + 1 == owners.len();
    let mut turn = Turn::default();
    for sign in signs {
        let trails =
            (sign.meaning == Meaning::Failed && !sign.closes()) || (turn.is_red && sign.meaning == Meaning::GaveUp);
        let stops_the_rest = turn.is_red && executions[owners[turn.number]].command.link == Link::And;
        if turn.has_closed && !trails && !stops_the_rest && !is_last(&turn) && sign.meaning != Meaning::Nothing {
            turn.pass_on();
        }
        let is_bad_news = sign.is_red() || sign.is_error();
        while is_bad_news && !is_last(&turn) && is_cleared(executions, owners[turn.number], sign) {
            turn.pass_on();
        }
        turn.has_closed |= sign.closes();
        turn.is_red |= sign.is_red();
        let owner = &mut executions[owners[turn.number]];
        owner.ran |= sign.closes();
        owner.signs.push((*sign).clone());
    }
    // With more suites than commands, there is no telling where one command's end.
    if signs.iter().filter(|sign| sign.closes()).count() > owners.len() && signs.iter().any(|sign| sign.is_red()) {
        for owner in &owners[..turn.number] {
            executions[*owner].is_suspect = true;
        }
    }
}

/// Whether the command `at` had ended well before `sign` was printed.
fn is_cleared(executions: &[Execution], at: usize, sign: &Sign) -> bool {
    let execution = &executions[at];
    let is_last_word =
        |own: &Sign| own.closes() && (own.meaning != Meaning::Compiled || !execution.kinds.contains(&Check::Tests));
    let ended_well = execution.signs.last().is_some_and(|own| own.at < sign.at && own.is_green() && is_last_word(own));
    let_the_next_run(executions, at) || (sign.is_error() && ended_well)
}

/// Whether a command that runs only if the one `at` succeeds is known to have run.
pub(super) fn let_the_next_run(executions: &[Execution], at: usize) -> bool {
    let mut chained =
        executions[at..].windows(2).take_while(|pair| matches!(pair[0].command.link, Link::And | Link::Pipe));
    executions[at].command.link == Link::And && chained.any(|pair| pair[1].ran)
}

/// Whether it is an `echo` whose words stand in the output.
fn echoed(command: &Command, lines: &[Line]) -> bool {
    command.echoes().is_some_and(|words| !words.is_empty() && lines.iter().any(|line| line.text == words))
}
