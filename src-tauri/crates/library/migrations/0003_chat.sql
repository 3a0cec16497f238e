-- What a chat model read in lyrics. Keyed by their opening, so copies of a song are read once, and
-- new lyrics are read afresh.
CREATE TABLE lyrics_labels (
    excerpt TEXT PRIMARY KEY,
    labels  TEXT NOT NULL -- JSON
) STRICT;

CREATE INDEX lyrics_by_excerpt ON lyrics (excerpt);

CREATE TABLE conversation_summaries (
    conversation_id INTEGER PRIMARY KEY REFERENCES conversations ON DELETE CASCADE,
    -- How many of its first turns the summary stands for.
    turns           INTEGER NOT NULL,
    summary         TEXT NOT NULL
) STRICT;

-- A row goes once it is used, so nothing is undone twice.
CREATE TABLE undo (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    profile_id INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    reversal   TEXT NOT NULL -- JSON
) STRICT;
