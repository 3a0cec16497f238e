-- The language that a track was heard to be sung in.
CREATE TABLE heard_languages (
    track_id INTEGER PRIMARY KEY REFERENCES tracks,
    labels   TEXT NOT NULL -- JSON; empty where no language was clear
) STRICT;

-- What MusicBrainz says of an artist, under the name that the library credits.
CREATE TABLE artist_facts (
    name  TEXT PRIMARY KEY,
    facts TEXT, -- JSON; null where no one artist was found
    at    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
