CREATE INDEX staging_by_source ON staging (source);

-- They stand in where a file has no lyrics of its own, and outlast a rescan.
CREATE TABLE fetched_lyrics (
    track_id INTEGER PRIMARY KEY REFERENCES tracks,
    lines    TEXT NOT NULL, -- JSON; empty where none were found
    at       INTEGER NOT NULL
) STRICT;
