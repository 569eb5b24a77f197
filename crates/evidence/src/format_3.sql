-- Permits are in sessions.db.
DROP TABLE permits;
