-- What the last look at each working copy found besides its files, as JSON. `found` is in nanoseconds.
CREATE TABLE surveys(id INTEGER PRIMARY KEY, root BLOB NOT NULL UNIQUE, found INTEGER NOT NULL, survey TEXT NOT NULL);

-- A folder whose listing still has this fingerprint holds the files below as they are here.
CREATE TABLE folders(
    survey INTEGER NOT NULL, name BLOB NOT NULL, fingerprint INTEGER, mode INTEGER,
    PRIMARY KEY(survey, name)) WITHOUT ROWID;

-- `entry` is JSON. `rank` is null for a file that needs no room among the objects, and `object` for one that has none.
-- `claimant` is a call that has not returned, and whose file this is if it does.
CREATE TABLE files(
    survey INTEGER NOT NULL, folder BLOB NOT NULL, name BLOB NOT NULL, entry TEXT NOT NULL,
    rank INTEGER, size INTEGER NOT NULL, object TEXT, claimant INTEGER,
    PRIMARY KEY(survey, folder, name)) WITHOUT ROWID;
CREATE INDEX ranked_files ON files(survey, rank, size, object) WHERE rank IS NOT NULL;
CREATE INDEX kept_files ON files(object) WHERE object IS NOT NULL;
CREATE INDEX claimed_files ON files(claimant) WHERE claimant IS NOT NULL;

-- Format 1 knew only the files that differed from their commit, so the rest count as not looked at.
INSERT INTO surveys(root, found, survey)
SELECT root, found, '{"repositories":[],"unseen":[["","Unlisted"]]}' FROM copies WHERE json_valid(state);
INSERT INTO files(survey, folder, name, entry, rank, size, object)
SELECT id, CAST(rtrim(rtrim(name, replace(name, '/', '')), '/') AS BLOB), CAST(name AS BLOB),
    json_object('version', json(version), 'standing', 'Untracked', 'owner', iif(is_users, 'User', 'Agent')),
    2, version ->> '$.Kept.size', version ->> '$.Kept.object'
FROM (
    SELECT surveys.id, value ->> 0 AS name, value -> '$[1].version' AS version, value ->> '$[1].is_users' AS is_users
    FROM surveys JOIN copies USING (root), json_each(copies.state, '$.entries')
    WHERE json_type(value, '$[0]') = 'text' AND value -> '$[1].version.Kept' IS NOT NULL);
INSERT INTO folders(survey, name) SELECT DISTINCT survey, folder FROM files;
DROP TABLE copies;

-- `home` is the working copy that the session began in. `watch` is JSON, and `ended` in nanoseconds.
ALTER TABLE steps ADD COLUMN prompt TEXT NOT NULL DEFAULT '';
ALTER TABLE steps ADD COLUMN home BLOB;
ALTER TABLE steps ADD COLUMN watch TEXT;
ALTER TABLE steps ADD COLUMN ended INTEGER;
UPDATE steps SET home = root;
-- A call of the last hour may still be running. Format 1 did not say what sort it is, so what it changes is unsure.
UPDATE steps SET call = NULL WHERE author != 'agent' OR at < 1000 * (unixepoch() - 3600);
UPDATE steps SET watch = json_object(
    'agent', rtrim(rtrim(call, '0123456789'), '/'), 'project', '', 'reach', 'Idle', 'phase', 'Running',
    'began', 1000000 * at, 'beyond', json('[]'), 'unstashes', json('false'),
    'names', json('{"files":[],"trees":[],"guessed":[],"moves":[],"carried":[],"are_literal":true}'))
WHERE call IS NOT NULL;
CREATE INDEX steps_by_home ON steps(home);
CREATE INDEX ended_steps ON steps(ended) WHERE ended IS NOT NULL;

-- `seen` is in milliseconds. `departed` is the content that left the working copy, and `was_users` says whose it was.
-- `undone_by` is the undo that has dealt with the change, and `is_left` says that it left it as unsure.
ALTER TABLE changes ADD COLUMN cause TEXT NOT NULL DEFAULT 'call';
ALTER TABLE changes ADD COLUMN loss TEXT;
ALTER TABLE changes ADD COLUMN is_news INTEGER NOT NULL DEFAULT 0;
ALTER TABLE changes ADD COLUMN seen INTEGER NOT NULL DEFAULT 0;
ALTER TABLE changes ADD COLUMN departed TEXT;
ALTER TABLE changes ADD COLUMN was_users INTEGER NOT NULL DEFAULT 1;
ALTER TABLE changes ADD COLUMN undone_by INTEGER;
ALTER TABLE changes ADD COLUMN is_left INTEGER NOT NULL DEFAULT 0;
UPDATE changes SET (seen, undone_by) = (SELECT at, undone_by FROM steps WHERE id = step)
WHERE step IN (SELECT id FROM steps);
-- Format 1 did not say whose a removed file was.
UPDATE changes SET loss = 'wiped', departed = change ->> '$.before.Kept.object'
WHERE json_valid(change) AND change ->> '$.after' = 'Absent' AND change -> '$.before.Kept' IS NOT NULL
    AND step IN (SELECT id FROM steps WHERE author = 'agent');
ALTER TABLE steps DROP COLUMN undone_by;
CREATE INDEX untold_changes ON changes(step) WHERE is_news;
CREATE INDEX departures ON changes(departed) WHERE departed IS NOT NULL;
CREATE INDEX undone_changes ON changes(undone_by) WHERE undone_by IS NOT NULL;

-- The commits that only `tip` leads to, as a pack among the objects.
CREATE TABLE packs(tip TEXT PRIMARY KEY, object TEXT NOT NULL, size INTEGER NOT NULL);

-- Folders of build output that the user has agreed to lose, by their project.
CREATE TABLE given_up(project TEXT NOT NULL, folder TEXT NOT NULL, PRIMARY KEY(project, folder));

-- Objects that a damaged log accounted for, and what the user has yet to be told.
CREATE TABLE orphans(object TEXT PRIMARY KEY);
CREATE TABLE problems(text TEXT PRIMARY KEY);
