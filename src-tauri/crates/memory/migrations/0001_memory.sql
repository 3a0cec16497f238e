-- Counts every write. Readers catch up from the number that they last saw.
CREATE TABLE clock (revision INTEGER NOT NULL) STRICT;
INSERT INTO clock VALUES (0);

CREATE TABLE spaces (
    no       INTEGER PRIMARY KEY,
    key      TEXT NOT NULL UNIQUE, -- JSON
    options  TEXT NOT NULL DEFAULT '{}', -- JSON
    revision INTEGER NOT NULL,
    -- When something was last removed or reworded, which makes a reader start again.
    erased   INTEGER NOT NULL
) STRICT;

-- Turns and nodes, in the order that they came.
CREATE TABLE items (
    no       INTEGER PRIMARY KEY AUTOINCREMENT,
    space    INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
    id       TEXT NOT NULL,
    revision INTEGER NOT NULL,
    -- How many more times upkeep may offer a turn to a chat model.
    tries    INTEGER NOT NULL,
    encoder  TEXT,
    vector   BLOB,
    body     TEXT NOT NULL, -- JSON
    UNIQUE (space, id)
) STRICT;
CREATE INDEX items_by_revision ON items (space, revision);
CREATE INDEX items_to_tend ON items (space, no) WHERE tries > 0;

CREATE TABLE edges (
    no       INTEGER PRIMARY KEY,
    space    INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
    key      TEXT NOT NULL, -- JSON
    revision INTEGER NOT NULL,
    body     TEXT NOT NULL, -- JSON
    UNIQUE (space, key)
) STRICT;
CREATE INDEX edges_by_revision ON edges (space, revision);

-- The requests whose turns are already here.
CREATE TABLE requests (
    space INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
    id    TEXT NOT NULL,
    PRIMARY KEY (space, id)
) STRICT;

CREATE TABLE operations (
    no      INTEGER PRIMARY KEY AUTOINCREMENT,
    space   INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
    at      INTEGER NOT NULL,
    actor   TEXT NOT NULL, -- JSON
    summary TEXT NOT NULL, -- JSON
    -- The edits that take it back; NULL once it cannot be.
    undo    TEXT -- JSON
) STRICT;
CREATE INDEX operations_by_space ON operations (space, no);
