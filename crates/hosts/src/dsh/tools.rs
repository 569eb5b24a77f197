//! DSH's own tools. Those whose meaning depends on their arguments are read in `results`.

use shell::Dialect;

use crate::tools::{Kind, Table};

pub(crate) const TOOLS: Table = &[
    (Kind::Shell(Dialect::Bash), "bash"),
    (Kind::Shell(Dialect::PowerShell), "pwsh"),
    (Kind::Read, "read glob grep"),
    (Kind::Write, "write edit str_replace_editor"),
    (Kind::Wait, "job_output job_list bash_background_output bash_list_background"),
    (Kind::Wait, "list_agents terminal_read terminal_list"),
    (Kind::HandOver, "subagent subagent_fork spawn_agent send_message followup_task ralph workflow"),
    (Kind::AwaitAgent, "wait_agent task_output"),
    (Kind::Bookkeeping, "todo todo_write exit_plan_mode create_goal update_goal ask_user_question"),
    (Kind::Bookkeeping, "job_kill interrupt_agent list_agent_models working_directory"),
    (Kind::Bookkeeping, "terminal_open terminal_close terminal_signal web_fetch web_search skill lsp"),
];
