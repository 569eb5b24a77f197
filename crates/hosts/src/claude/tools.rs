//! Claude Code's own tools.

use shell::Dialect;

use crate::tools::{Kind, Table};

pub(crate) const TOOLS: Table = &[
    (Kind::Shell(Dialect::Bash), "Bash Monitor"),
    (Kind::Shell(Dialect::PowerShell), "PowerShell"),
    (Kind::Read, "Read Glob Grep LS"),
    (Kind::Write, "Write Edit MultiEdit NotebookEdit"),
    (Kind::Wait, "BashOutput Sleep"),
    (Kind::HandOver, "Task Agent SendMessage Workflow"),
    (Kind::AwaitAgent, "TaskOutput AgentOutput"),
    (Kind::Bookkeeping, "TodoWrite TodoRead TaskCreate TaskUpdate TaskList TaskGet TaskStop KillShell ListAgents"),
    (Kind::Bookkeeping, "EnterPlanMode ExitPlanMode AskUserQuestion ScheduleWakeup ReportFindings"),
    (Kind::Bookkeeping, "WebFetch WebSearch Skill ToolSearch LSP"),
];
