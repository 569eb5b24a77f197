-- Permits are in sessions.db.
DROP TABLE permits;

-- A lesson says itself which command would show its error to be gone.
DROP INDEX sightings_by_goal;
ALTER TABLE sightings DROP COLUMN goal;
ALTER TABLE sightings ADD COLUMN at INTEGER NOT NULL DEFAULT 0;
UPDATE sightings SET at = coalesce((SELECT seen FROM sessions WHERE id = session), 0);
