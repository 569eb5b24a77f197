//! What a command can be.

/// A command whose outcome says whether the work is sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub enum Check {
    /// It runs tests.
    Tests,
    /// It runs a linter, or checks the format.
    Lint,
    /// It checks types.
    Types,
    /// It compiles.
    Build,
}

impl Check {
    /// Every kind, the most telling first.
    pub const ALL: [Self; 4] = [Self::Tests, Self::Lint, Self::Types, Self::Build];
}

/// Something that a command is or does. One command may be of several kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It runs tests.
    Tests,
    /// It runs a linter, or checks the format.
    Lint,
    /// It checks types.
    Types,
    /// It compiles.
    Build,
    /// It rewrites source to format it.
    Format,
    /// It builds the tests, and does not run them.
    SkipsTests,
    /// It lists the checks that it would run.
    Lists,
    /// It says what it would change, and changes nothing.
    DryRun,

    /// It writes nothing, unless it is redirected or told to edit in place.
    Read,
    /// It prints the files that it is given, or parts of them.
    PrintsFiles,
    /// It prints the text of files in a form of its own, such as a dump or a comparison.
    RendersFiles,
    /// Its first operand says what to do with the files that follow.
    TakesAScript,
    /// It prints the lines that match a pattern.
    Searches,
    /// It searches folders without being told to, and leaves out hidden and ignored files.
    SearchesFolders,
    /// It prints text that is kept elsewhere, such as a log or a server's answer.
    Display,
    /// What it displays is about packages, and holds no log of another run.
    DescribesPackages,
    /// What ends its input also ends its output.
    PassThrough,
    /// Exit status 1 is its way of saying "no".
    Predicate,
    /// It is the shell's own test of a file or a value.
    Condition,
    /// It asks a CI service how its checks stand.
    CiStatus,
    /// It waits for something to happen, or asks whether it has.
    Poll,
    /// It only lets time pass.
    Sleep,
    /// It fails seldom, and never without a word.
    Reliable,
    /// It moves the shell to another folder.
    ChangesFolder,

    /// It moves files or processes about, and runs none of the project's code.
    Chore,
    /// It copies or moves files.
    Copy,
    /// It is a version control system, or a client of a forge.
    VersionControl,
    /// It reaches out over the network.
    Network,
    /// It sends an HTTP request.
    HttpClient,
    /// It installs software.
    Install,
    /// It rewrites the project's list of dependencies.
    EditsDependencies,
    /// It makes what an install needs: a virtual environment, or an index of packages.
    PreparesInstall,
    /// It configures or generates something that later commands need.
    Setup,
    /// It chooses among versions of a tool.
    VersionManager,
    /// It runs a service until it is stopped.
    Server,

    /// It runs a script, or code that it is handed.
    Interpreter,
    /// It may run a program that is named among its arguments, as in `yarn jest`.
    Launcher,
    /// It runs whatever the project has set it up to, as `tox` does.
    Configured,
    /// It builds or runs containers.
    Container,
    /// Its tests drive a browser.
    Browser,
    /// It runs its command with another user's rights.
    Elevates,
    /// It decides only when, or for how long, its command runs.
    Scheduler,
}

impl Kind {
    pub(crate) fn check(self) -> Option<Check> {
        match self {
            Self::Tests => Some(Check::Tests),
            Self::Lint => Some(Check::Lint),
            Self::Types => Some(Check::Types),
            Self::Build => Some(Check::Build),
            _ => None,
        }
    }
}
