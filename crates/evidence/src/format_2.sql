-- `parent` is the session that the user talks to, and `root` the top of the working copy.
ALTER TABLE sessions ADD COLUMN parent TEXT;
ALTER TABLE sessions ADD COLUMN root TEXT;
ALTER TABLE sessions ADD COLUMN is_open INTEGER NOT NULL DEFAULT 0;
CREATE INDEX sessions_by_parent ON sessions(parent, seen);
CREATE INDEX calls_that_failed ON calls(session, signature, at) WHERE signature IS NOT NULL;

CREATE TABLE places(root TEXT PRIMARY KEY, project TEXT NOT NULL, identity TEXT NOT NULL, seen INTEGER NOT NULL);

-- A moment stands before the call `next_call` and after the decision `decision`. `detail` is JSON. `help` names the
-- headline figure that it counts towards, once for each `subject` in a turn.
CREATE TABLE moments(
    id INTEGER PRIMARY KEY, session TEXT NOT NULL, at INTEGER NOT NULL, next_call INTEGER NOT NULL,
    decision INTEGER NOT NULL, detail TEXT NOT NULL, help TEXT, subject TEXT NOT NULL DEFAULT '',
    is_trouble INTEGER NOT NULL DEFAULT 0);
CREATE INDEX moments_by_session ON moments(session);
CREATE INDEX moments_that_helped ON moments(at, help) WHERE help IS NOT NULL;
CREATE INDEX moments_of_trouble ON moments(at, session) WHERE is_trouble;

-- What format 1 knows of its sessions' moments.
INSERT INTO moments(session, at, next_call, decision, detail)
SELECT id, started, 0, 0, json_object('kind', 'prompt', 'text', title) FROM sessions;

INSERT INTO moments(session, at, next_call, decision, detail, help, is_trouble)
SELECT calls.session, calls.at, number + 1, max(decisions.id),
    json_object('kind', 'answer', 'call', summary, 'answer', 'notGranted'), 'stopped', 1
FROM decisions JOIN calls ON calls.session = decisions.session AND number = call
WHERE kind = 'ask' AND outcome = 'refusal' GROUP BY calls.id;

INSERT INTO moments(session, at, next_call, decision, detail, help, is_trouble)
SELECT session, at, next_call, min(id), json_object('kind', 'claim', 'claim', '', 'evidence', reason), 'held', 1
FROM decisions WHERE kind = 'hold' AND instr(text, 'You said "') GROUP BY session, reason;

INSERT INTO moments(session, at, next_call, decision, detail, help)
SELECT trials.session, trials.at, next_call, max(decisions.id), json_object('kind', 'reused', 'fix', ''), 'reused'
FROM trials JOIN decisions ON decisions.session = trials.session AND decisions.at = trials.at
WHERE kind = 'recall' AND verdict = 1 AND subject LIKE '%.md' GROUP BY trials.session, trials.at;
