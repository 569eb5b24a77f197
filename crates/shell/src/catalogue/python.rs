//! Python.

use super::entry::Example::{Changes, Is};
use super::entry::{
    CHECKS_FORMAT, DOWNLOADS, Ecosystem, FORMATS, FORMATTER, INSTALLS, LOCKS, ONE_TASK, Program, SHOWS, Selector,
    UNKNOWN, Wrapper, Writes, interpreted, on, with,
};
use crate::Check;
use crate::Kind::{
    Configured, DryRun, Format, Install, Interpreter, Launcher, Lint, Lists, PreparesInstall, Server, Setup, Tests,
    Types, VersionManager,
};

const PROJECT_VALUED: &str = "--with --with-requirements --python -p --project --directory -C --package --group --extra \
    --env-file -e --editable -r --requirement -c -i --index-url";
const RUN: &[Wrapper] = &[Wrapper::AfterVerb("run")];

pub(super) const PYTHON: Ecosystem = interpreted("python", PYTHON_PROGRAMS);
const PYTHON_PROGRAMS: &[Program] = &[
    Program {
        names: "python pypy jython ipython",
        kinds: &[Interpreter, Launcher],
        valued: "-W -X",
        wraps: &[Wrapper::Module],
        writes: &[Writes::Code],
        code: "-c",
        example: Is("python3 -m pytest -q", Tests),
        ..UNKNOWN
    },
    Program {
        names: "pip",
        uses: &[INSTALLS, DOWNLOADS, SHOWS],
        valued: PROJECT_VALUED,
        family: "pip",
        example: Is("pip install -r a.txt", Install),
        ..UNKNOWN
    },
    Program {
        names: "uv",
        kinds: &[Launcher],
        uses: &[INSTALLS, DOWNLOADS, LOCKS, on("venv", &[PreparesInstall])],
        valued: PROJECT_VALUED,
        wraps: RUN,
        family: "pip",
        example: Is("uv run --with a ruff check .", Lint),
        ..UNKNOWN
    },
    Program {
        names: "uvx",
        valued: "-p --from --with",
        wraps: &[Wrapper::Prefix],
        example: Is("uvx --from a mypy", Types),
        ..UNKNOWN
    },
    Program {
        names: "poetry pipenv pipx rye pixi",
        uses: &[INSTALLS, DOWNLOADS, LOCKS],
        valued: PROJECT_VALUED,
        wraps: RUN,
        family: "pip",
        example: Is("poetry run pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "pdm",
        uses: &[INSTALLS],
        valued: PROJECT_VALUED,
        wraps: RUN,
        tasks: Some(ONE_TASK),
        family: "pip",
        example: Is("pdm test", Tests),
        ..UNKNOWN
    },
    Program { names: "poe", valued: "-d", tasks: Some(ONE_TASK), example: Is("poe test", Tests), ..UNKNOWN },
    Program {
        names: "hatch",
        uses: &[on("test", &[Tests])],
        valued: PROJECT_VALUED,
        wraps: RUN,
        output: "python",
        example: Is("hatch test", Tests),
        ..UNKNOWN
    },
    Program {
        names: "conda mamba micromamba",
        kinds: &[VersionManager],
        uses: &[INSTALLS, DOWNLOADS],
        valued: "-n -p -c --name --prefix",
        wraps: RUN,
        family: "pip",
        example: Is("conda run -n a pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "venv virtualenv",
        kinds: &[PreparesInstall],
        valued: "-p --python",
        writes: &[Writes::Creates],
        example: Changes("virtualenv -p python3 a", "a"),
        ..UNKNOWN
    },
    Program { names: "ensurepip", kinds: &[PreparesInstall, Install], example: Is("ensurepip", Install), ..UNKNOWN },
    Program {
        names: "pytest py.test unittest nose2 nosetests",
        kinds: &[Tests],
        output: "python",
        called: &[("pytest unittest", Check::Tests)],
        example: Is("pytest -q", Tests),
        ..UNKNOWN
    },
    Program {
        names: "tox nox",
        kinds: &[Tests, Configured],
        uses: &[with("-l", &[Lists])],
        selectors: &[("-e -s", Selector::Nothing)],
        output: "python",
        called: &[("tox nox", Check::Tests)],
        example: Is("tox -e py312", Tests),
        ..UNKNOWN
    },
    Program { names: "coverage", kinds: &[Launcher], example: Is("coverage run -m pytest", Tests), ..UNKNOWN },
    Program {
        names: "manage.py django django-admin",
        uses: &[on("test", &[Tests]), with("--plan --fake --check", &[DryRun])],
        valued: "--database --settings",
        verb_first: true,
        output: "python",
        example: Is("./manage.py test", Tests),
        ..UNKNOWN
    },
    Program {
        names: "mypy pyright basedpyright ty pyrefly",
        kinds: &[Types],
        output: "mypy",
        called: &[("mypy pyright", Check::Types)],
        example: Is("mypy src", Types),
        ..UNKNOWN
    },
    Program {
        names: "ruff",
        uses: &[on("check", &[Lint]), CHECKS_FORMAT, FORMATS],
        valued: "--config",
        output: "ruff",
        called: &[("ruff", Check::Lint)],
        example: Is("ruff format --check", Lint),
        ..UNKNOWN
    },
    Program {
        names: "flake8 pylint pyflakes pycodestyle",
        kinds: &[Lint],
        output: "ruff",
        called: &[("flake8 pylint", Check::Lint)],
        example: Is("flake8", Lint),
        ..UNKNOWN
    },
    Program { names: "black isort yapf autopep8", uses: FORMATTER, example: Is("black .", Format), ..UNKNOWN },
    Program { names: "cython", kinds: &[Setup], example: Is("cython a.pyx", Setup), ..UNKNOWN },
    Program {
        names: "uvicorn gunicorn http.server",
        kinds: &[Server],
        example: Is("uvicorn app:app", Server),
        ..UNKNOWN
    },
];
