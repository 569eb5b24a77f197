//! PowerShell's cmdlets with their aliases, and the tools of Windows.

use super::entry::Example::{Changes, Is, Verb};
use super::entry::{Ecosystem, Program, Style, UNKNOWN, Wrapper, Writes, any_language};
use crate::Kind::{
    ChangesFolder, Chore, Condition, Copy, Display, HttpClient, Install, Interpreter, Network, PassThrough, Poll,
    Predicate, PrintsFiles, Read, RendersFiles, Searches, Sleep, Tests,
};

pub(super) const POWERSHELL: Ecosystem = any_language(Style::System, POWERSHELL_PROGRAMS);
const POWERSHELL_PROGRAMS: &[Program] = &[
    Program {
        names: "pwsh powershell",
        kinds: &[Interpreter],
        code: "-c",
        wraps: &[Wrapper::PowerShell("-c -command")],
        example: Changes("pwsh -Command Remove-Item a", "a"),
        ..UNKNOWN
    },
    Program { names: "cmd", wraps: &[Wrapper::PowerShell("/c")], example: Changes("cmd /c del a", "a"), ..UNKNOWN },
    Program {
        names: "invoke-expression iex",
        wraps: &[Wrapper::PowerShell("")],
        example: Changes("iex 'del a'", "a"),
        ..UNKNOWN
    },
    Program {
        names: "set-location sl push-location pop-location",
        kinds: &[Read, ChangesFolder],
        valued: "-ErrorAction -erroraction -EA -ea",
        example: Verb("sl -EA Stop src", "src"),
        ..UNKNOWN
    },
    Program {
        names: "get-content gc",
        kinds: &[Read, PrintsFiles],
        example: Is("Get-Content a", PrintsFiles),
        ..UNKNOWN
    },
    Program { names: "where", kinds: &[Read, Predicate], example: Is("where go", Predicate), ..UNKNOWN },
    Program {
        names: "select-string findstr",
        kinds: &[Read, RendersFiles, Searches, Predicate],
        example: Is("findstr a b", Predicate),
        ..UNKNOWN
    },
    Program { names: "test-path", kinds: &[Read, Condition], example: Is("Test-Path a", Condition), ..UNKNOWN },
    Program {
        names: "get-childitem gci get-item get-command get-location write-host write-output select-object where-object \
            measure-object format-table format-list",
        kinds: &[Read],
        example: Is("gci src", Read),
        ..UNKNOWN
    },
    Program { names: "out-string", kinds: &[Read, PassThrough], example: Is("Out-String", PassThrough), ..UNKNOWN },
    Program { names: "tee-object", kinds: &[PassThrough], example: Is("Tee-Object a", PassThrough), ..UNKNOWN },
    Program { names: "start-sleep", kinds: &[Read, Poll, Sleep], example: Is("Start-Sleep 1", Sleep), ..UNKNOWN },
    Program { names: "wait-job wait-process", kinds: &[Poll], example: Is("Wait-Job 1", Poll), ..UNKNOWN },
    Program {
        names: "remove-item ri del erase rd rmdir",
        kinds: &[Chore],
        writes: &[Writes::RemovesItems],
        example: Changes("rd /s a", "a"),
        ..UNKNOWN
    },
    Program {
        names: "copy-item cpi copy",
        kinds: &[Chore, Copy],
        writes: &[Writes::Copies],
        example: Changes("Copy-Item a b", "b"),
        ..UNKNOWN
    },
    Program {
        names: "move-item mi move",
        kinds: &[Chore, Copy],
        writes: &[Writes::Moves],
        example: Changes("Move-Item a b", "b"),
        ..UNKNOWN
    },
    Program { names: "md", kinds: &[Chore], writes: &[Writes::Creates], example: Changes("md a", "a"), ..UNKNOWN },
    Program {
        names: "new-item ni set-content export-csv clear-content clc out-file add-content ac robocopy",
        kinds: &[Chore],
        writes: &[Writes::Special],
        example: Changes("Set-Content -Value b -Path a", "a"),
        ..UNKNOWN
    },
    Program {
        names: "invoke-webrequest iwr invoke-restmethod irm",
        kinds: &[HttpClient, Network, Display],
        valued: "-Body",
        example: Is("irm localhost", HttpClient),
        ..UNKNOWN
    },
    Program { names: "install-module", kinds: &[Install], example: Is("Install-Module Pester", Install), ..UNKNOWN },
    Program { names: "invoke-pester", kinds: &[Tests], example: Is("Invoke-Pester", Tests), ..UNKNOWN },
];
