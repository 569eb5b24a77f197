CREATE TABLE sessions(
    id TEXT PRIMARY KEY, project TEXT NOT NULL, title TEXT NOT NULL, started INTEGER NOT NULL, seen INTEGER NOT NULL);

CREATE TABLE calls(
    id INTEGER PRIMARY KEY, session TEXT NOT NULL, number INTEGER NOT NULL, at INTEGER NOT NULL,
    summary TEXT NOT NULL, outcome TEXT NOT NULL, error TEXT, signature TEXT, p_hat REAL NOT NULL, mode TEXT NOT NULL);
CREATE INDEX calls_by_session ON calls(session, number);

CREATE TABLE decisions(
    id INTEGER PRIMARY KEY, session TEXT NOT NULL, at INTEGER NOT NULL, call INTEGER, next_call INTEGER NOT NULL,
    kind TEXT NOT NULL, reason TEXT NOT NULL, text TEXT NOT NULL);
CREATE INDEX decisions_by_session ON decisions(session);

CREATE TABLE hooks(name TEXT PRIMARY KEY, at INTEGER NOT NULL);

CREATE TABLE problems(text TEXT PRIMARY KEY, at INTEGER NOT NULL);

CREATE TABLE permits(id TEXT PRIMARY KEY, call TEXT NOT NULL, at INTEGER NOT NULL, granted INTEGER NOT NULL);

CREATE TABLE deeds(
    session TEXT NOT NULL, project TEXT NOT NULL, deed INTEGER NOT NULL, at INTEGER NOT NULL,
    PRIMARY KEY(session, project, deed));

CREATE TABLE trials(
    id INTEGER PRIMARY KEY, subject TEXT NOT NULL, revision TEXT NOT NULL, session TEXT NOT NULL, at INTEGER NOT NULL,
    verdict INTEGER);
CREATE INDEX trials_by_subject ON trials(subject, revision);

CREATE TABLE sightings(
    project TEXT NOT NULL, signature TEXT NOT NULL, session TEXT NOT NULL, goal TEXT,
    PRIMARY KEY(project, signature, session));
CREATE INDEX sightings_by_goal ON sightings(goal, project);

CREATE TABLE recoveries(at INTEGER NOT NULL, calls INTEGER NOT NULL, advised INTEGER NOT NULL);
