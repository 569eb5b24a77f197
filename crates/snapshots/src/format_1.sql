-- The latest state of each working copy, as JSON. `found` is in nanoseconds, and other times in milliseconds.
CREATE TABLE copies(root BLOB PRIMARY KEY, found INTEGER NOT NULL, state TEXT NOT NULL);

-- A call, an undo, or the time between them. `call` is null once it is over, and `undone_by` names a later step.
CREATE TABLE steps(
    id INTEGER PRIMARY KEY AUTOINCREMENT, root BLOB NOT NULL, at INTEGER NOT NULL, author TEXT NOT NULL,
    session TEXT NOT NULL, turn INTEGER NOT NULL, call TEXT, summary TEXT NOT NULL, head TEXT, undone_by INTEGER);
CREATE INDEX steps_by_author ON steps(root, author, at);
CREATE INDEX open_steps ON steps(root) WHERE call IS NOT NULL;

-- In the order in which they were seen. `change` is JSON.
CREATE TABLE changes(id INTEGER PRIMARY KEY, step INTEGER NOT NULL, change TEXT NOT NULL);
CREATE INDEX changes_by_step ON changes(step);
