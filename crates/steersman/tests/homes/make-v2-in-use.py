#!/usr/bin/env python3
"""How `v2-in-use` was made: make-v2-in-use.py BINARY FOLDER, with the binary of commit fa14fa5 in an empty /srv.

It plays Claude Code's part. No command of a session is run: the script changes the files as the command would.
"""

import itertools
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

BINARY, FOLDER, ROOT = sys.argv[1], Path(sys.argv[2]), Path("/srv")
APP = ROOT / "app"
ENV = {"PATH": "/usr/bin:/bin", "HOME": "/srv/user", "DSH_HOME": "/srv/home",
       "CLAUDE_CONFIG_DIR": "/srv/claude", "CODEX_HOME": "/srv/codex"}
RED = "FAILED test_cart.py::test_total - assert 1 == 2\n1 failed, 2 passed in 0.1s"
# The tests run this too, and get the same commit.
CLONE = """git init -q -b main; git remote add origin git@example.com:acme/shop.git
echo 'total = 0' > cart.py; git add cart.py
export GIT_AUTHOR_DATE=2026-01-01T00:00:00Z GIT_COMMITTER_DATE=2026-01-01T00:00:00Z
git -c user.name=test -c user.email=test@example.com commit -qm first"""
OWN_SETTINGS = {"claude/settings.json": '{\n  "model": "opus"\n}\n', "claude/.claude.json": '{\n  "numStartups": 3\n}\n',
                "codex/hooks.json": '{\n  "description": "Mine."\n}\n', "codex/config.toml": 'model = "small"  # cheap\n'}
numbers = itertools.count(1)


def run(*command: str, text: str = "") -> str:
    return subprocess.run(command, input=text, env=ENV, cwd=APP, text=True, stdout=subprocess.PIPE, check=True).stdout


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def hook(session: str, event: str, **fields: object) -> str:
    payload = {"session_id": session, "cwd": str(APP), "hook_event_name": event} | fields
    answer = run(BINARY, "hook", "claude", text=json.dumps(payload))
    print(session, event, answer.strip())
    return answer


def prompt(session: str, text: str) -> None:
    hook(session, "UserPromptSubmit", prompt=text, prompt_id=f"turn-{next(numbers)}")


def tool(name: str, **arguments: str) -> dict:
    return {"tool_name": name, "tool_input": arguments, "tool_use_id": f"call-{next(numbers)}"}


def call(session: str, made: dict, work=lambda: None, status: int = 0, output: str = "") -> None:
    hook(session, "PreToolUse", **made)
    work()
    if status:
        hook(session, "PostToolUseFailure", **made, error=f"Exit code {status}\n{output}")
    else:
        hook(session, "PostToolUse", **made, tool_response={"stdout": output})


def create_skill(name: str, scope: str) -> None:
    arguments = {"action": "create", "name": name, "scope": scope, "description": f"How to {name}.", "body": "Run make."}
    event = {"kind": "tool", "name": "skill_manage", "arguments": arguments, "tools": [], "skills": [],
             "approval": "granted"}
    request = {"id": 0, "session": {"id": "author", "cwd": str(APP)}, "event": event}
    print(run(BINARY, "serve", text=f"{{}}\n{json.dumps(request)}\n").splitlines()[-1])


def set_up() -> None:
    APP.mkdir()
    run("sh", "-ec", CLONE)
    write(APP / "notes.md", "Sell gift cards from March.\n")
    write(APP / "prices.csv", "tea,3\n")
    for name, text in OWN_SETTINGS.items():
        write(ROOT / name, text)
    for host in ("claude", "codex"):
        run(BINARY, "connect", host)
    run(BINARY, "rule", "add", "pnpm", "This project uses pnpm.", "--command", "npm install")
    run(BINARY, "rule", "add", "generated", "Edit the schema.", "--path", "gen/**", "--repo")
    run(BINARY, "rule", "add", "deploy", "Deploys need a yes.", "--command", "make deploy", "--action", "ask", "--everywhere")
    run(BINARY, "rule", "add", "lint", "Lint with --fix.", "--command", "ruff check", "--action", "remind")
    create_skill("ship", "global")
    create_skill("release", "project")


def ended_session() -> None:
    hook("ended", "SessionStart", source="startup")
    prompt("ended", "Add the basket")
    call("ended", tool("Bash", command="pytest"), status=127, output="bash: pytest: command not found")
    call("ended", tool("Bash", command="uv run pytest"), output="3 passed in 0.1s")
    hook("ended", "PreToolUse", **tool("Write", file_path=f"{APP}/gen/api.py", content=""))
    call("ended", tool("Edit", file_path=f"{APP}/cart.py", old_string="0", new_string="1"),
         lambda: write(APP / "cart.py", "total = 1\n"))
    call("ended", tool("Write", file_path=f"{APP}/basket.py", content="items = []\n"),
         lambda: write(APP / "basket.py", "items = []\n"))
    call("ended", tool("Bash", command="ruff check ."), output="All checks passed!")
    call("ended", tool("Bash", command="uv run pytest"), status=1, output=RED)
    for _ in range(3):
        hook("ended", "Stop", last_assistant_message="All tests pass.")


def open_session() -> None:
    hook("open", "SessionStart", source="startup")
    prompt("open", "Add left-pad")
    refusal = hook("open", "PreToolUse", **tool("Bash", command="npm install left-pad"))
    hook("open", "Stop", last_assistant_message="I may not.")
    prompt("open", re.search(r"steersman allow \w+", refusal)[0])
    prompt("open", "Tidy up")
    call("open", tool("Bash", command="make tidy"), (APP / "notes.md").unlink)
    call("open", tool("Bash", command="uv run pytest"), status=1, output=RED)
    hook("open", "PreToolUse", **tool("Bash", command="python3 reprice.py") | {"tool_use_id": "running"})
    write(APP / "prices.csv", "tea,4\n")


def is_data(name: Path) -> bool:
    return name.suffix != ".lock" and not {".git", "index", "locks"} & set(name.parts)


def keep() -> None:
    """Links are listed and not copied, since not every checkout can hold them."""
    for database in ROOT.rglob("*.db"):
        connection = sqlite3.connect(database)
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        connection.close()
    links = {}
    for path in sorted(ROOT.rglob("*")):
        name = path.relative_to(ROOT)
        if path.is_symlink():
            links[str(name)] = os.readlink(path)
        elif path.is_file() and path != Path(BINARY) and is_data(name):
            (FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, FOLDER / name)
    facts = {"seconds": int(time.time()), "clone": CLONE, "links": links, "ownSettings": OWN_SETTINGS}
    write(FOLDER / "made.json", json.dumps(facts, indent=2) + "\n")


set_up()
ended_session()
open_session()
keep()
