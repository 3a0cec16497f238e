-- Times are milliseconds since the Unix epoch. Paths are absolute, as `store/paths.rs` writes them.
-- AUTOINCREMENT keeps an id from being reused.

PRAGMA application_id = 0x53656775; -- "Segu"

-- The catalogue ----------------------------------------------------------------------------------

-- Roots never nest. A file belongs to the root that its path begins with, or to none.
CREATE TABLE roots (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    path   TEXT NOT NULL UNIQUE,
    online INTEGER NOT NULL DEFAULT TRUE
) STRICT;

CREATE TABLE folder_encodings (
    path     TEXT PRIMARY KEY,
    encoding TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- Files, tracks, recordings, artists and albums are never deleted: what hangs on them is safe.
CREATE TABLE files (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    path        TEXT NOT NULL,
    hash        TEXT NOT NULL,
    size        INTEGER NOT NULL,
    modified_ns INTEGER NOT NULL,
    sidecars    INTEGER NOT NULL,
    format      TEXT NOT NULL,
    -- present; missing; offline, with its root; detached, when its root was removed; or displaced,
    -- when another file took its path.
    presence    TEXT NOT NULL DEFAULT 'present'
) STRICT;
CREATE INDEX files_by_path ON files (path);
CREATE INDEX files_by_hash ON files (hash);

CREATE TABLE problems (
    path        TEXT PRIMARY KEY,
    size        INTEGER NOT NULL,
    modified_ns INTEGER NOT NULL,
    sidecars    INTEGER NOT NULL,
    code        TEXT NOT NULL,
    detail      TEXT NOT NULL
) STRICT;

CREATE TABLE recordings (
    id INTEGER PRIMARY KEY AUTOINCREMENT
) STRICT;

CREATE TABLE artists (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    identity    TEXT NOT NULL UNIQUE,
    name        TEXT NOT NULL,
    -- Always an artist who is not merged in turn.
    merged_into INTEGER REFERENCES artists
) STRICT;

CREATE TABLE albums (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    -- The album's folder, above any disc subfolders.
    path      TEXT NOT NULL,
    identity  TEXT NOT NULL,
    artist_id INTEGER REFERENCES artists
) STRICT;
CREATE INDEX albums_by_place ON albums (path, identity);

CREATE TABLE tracks (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    file_id      INTEGER NOT NULL REFERENCES files,
    -- 0 for a whole file, else the place in its cue sheet.
    part         INTEGER NOT NULL,
    recording_id INTEGER NOT NULL REFERENCES recordings,
    start_s      REAL NOT NULL,
    end_s        REAL,
    stated_s     REAL,
    decoded_s    REAL,
    added_at     INTEGER NOT NULL,
    -- By the listener.
    removed      INTEGER NOT NULL DEFAULT FALSE,
    -- The file is no longer cut this way.
    retired      INTEGER NOT NULL DEFAULT FALSE,
    disc_no      INTEGER,
    track_no     INTEGER,
    -- From here to `search_text`: derived from `tags` and `edit`.
    title        TEXT NOT NULL,
    credit       TEXT,
    artists      TEXT NOT NULL, -- JSON: [[id, name]]
    album        TEXT,
    album_id     INTEGER REFERENCES albums,
    year         INTEGER,
    labels       TEXT NOT NULL, -- JSON: {facet: [name]}
    search_text  TEXT NOT NULL,
    edit         TEXT,          -- JSON: what the listener changed
    tags         TEXT NOT NULL, -- JSON: what the file says
    UNIQUE (file_id, part)
) STRICT;
CREATE INDEX tracks_by_recording ON tracks (recording_id);
CREATE INDEX tracks_by_album ON tracks (album_id);

CREATE TABLE artist_tracks (
    artist_id INTEGER NOT NULL REFERENCES artists,
    track_id  INTEGER NOT NULL REFERENCES tracks,
    PRIMARY KEY (artist_id, track_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE lyrics (
    track_id INTEGER PRIMARY KEY REFERENCES tracks,
    excerpt  TEXT NOT NULL,
    lines    TEXT NOT NULL -- JSON
) STRICT;

-- The rowid is the track's id. The words arrive folded and already split.
CREATE VIRTUAL TABLE lyrics_search USING fts5 (
    words, content = '', contentless_delete = 1, tokenize = 'ascii'
);

-- The library as the listener sees it.
CREATE VIEW listed_tracks AS
SELECT t.*, coalesce(t.decoded_s, t.stated_s) AS duration_s, f.path, f.presence = 'present' AS available
FROM tracks t CROSS JOIN files f ON f.id = t.file_id
WHERE NOT t.removed AND NOT t.retired AND f.presence NOT IN ('detached', 'displaced');

-- The listed track that stands for each track: itself, unless only a copy of its recording can play.
CREATE VIEW stand_ins AS
SELECT t.id AS track_id, coalesce(
    (SELECT id FROM listed_tracks WHERE id = t.id AND available),
    (SELECT min(id) FROM listed_tracks WHERE recording_id = t.recording_id AND available),
    (SELECT id FROM listed_tracks WHERE id = t.id),
    (SELECT min(id) FROM listed_tracks WHERE recording_id = t.recording_id)
) AS stand_in
FROM tracks t;

-- Analysis: all of it can be rebuilt. Vectors are little-endian f32. ------------------------------

CREATE TABLE descriptors (
    track_id INTEGER PRIMARY KEY REFERENCES tracks,
    bpm      REAL,
    key      TEXT,
    energy   REAL NOT NULL
) STRICT;

CREATE TABLE embeddings (
    track_id INTEGER NOT NULL REFERENCES tracks,
    encoder  TEXT NOT NULL,
    version  INTEGER NOT NULL,
    vector   BLOB NOT NULL,
    tags     BLOB NOT NULL,
    PRIMARY KEY (track_id, encoder, version)
) STRICT;

CREATE TABLE fingerprints (
    track_id INTEGER PRIMARY KEY REFERENCES tracks,
    print    BLOB NOT NULL
) STRICT;

-- Copies of a recording share a key and a length. A stale row only costs a comparison of prints.
CREATE TABLE fingerprint_keys (
    key      INTEGER NOT NULL,
    seconds  INTEGER NOT NULL,
    track_id INTEGER NOT NULL,
    PRIMARY KEY (key, seconds, track_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE lyrics_vectors (
    track_id INTEGER NOT NULL REFERENCES tracks,
    encoder  TEXT NOT NULL,
    version  INTEGER NOT NULL,
    vector   BLOB NOT NULL,
    PRIMARY KEY (track_id, encoder, version)
) STRICT;

CREATE TABLE analysis_failures (
    track_id INTEGER NOT NULL REFERENCES tracks,
    encoder  TEXT NOT NULL,
    version  INTEGER NOT NULL,
    code     TEXT NOT NULL,
    detail   TEXT NOT NULL,
    PRIMARY KEY (track_id, encoder, version)
) STRICT;

CREATE TABLE measured_loudness (
    track_id INTEGER PRIMARY KEY REFERENCES tracks,
    lufs     REAL NOT NULL,
    peak     REAL
) STRICT;

CREATE TABLE inferred_labels (
    track_id INTEGER PRIMARY KEY REFERENCES tracks,
    labels   TEXT NOT NULL -- JSON
) STRICT;

-- Work. A holder names a file in `locks/`, and lives for as long as that file is locked. ----------

CREATE TABLE claims (
    track_id INTEGER NOT NULL REFERENCES tracks,
    encoder  TEXT NOT NULL,
    version  INTEGER NOT NULL,
    holder   TEXT NOT NULL,
    PRIMARY KEY (track_id, encoder, version)
) STRICT, WITHOUT ROWID;

CREATE TABLE jobs (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    kind         TEXT NOT NULL,
    state        TEXT NOT NULL,
    holder       TEXT NOT NULL,
    done         INTEGER NOT NULL DEFAULT 0,
    total        INTEGER,
    seconds_left INTEGER,
    cause        TEXT
) STRICT;

CREATE TABLE paused_jobs (
    kind TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;

-- Music that waits for a listen. It has no track until it is accepted, so nothing can rank it.
CREATE TABLE staging (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    source     TEXT NOT NULL,
    title      TEXT NOT NULL,
    state      TEXT NOT NULL,
    path       TEXT,
    details    TEXT NOT NULL DEFAULT '{}', -- JSON
    track_id   INTEGER REFERENCES tracks,
    created_at INTEGER NOT NULL
) STRICT;

-- The listener -----------------------------------------------------------------------------------

CREATE TABLE profiles (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    name     TEXT NOT NULL,
    identity TEXT NOT NULL UNIQUE
) STRICT;
INSERT INTO profiles (id, name, identity) VALUES (1, 'Default', 'default');

CREATE TABLE signals (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    profile_id INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    track_id   INTEGER NOT NULL REFERENCES tracks,
    kind       TEXT NOT NULL,
    at         INTEGER NOT NULL,
    -- An imported play count is one row.
    times      INTEGER NOT NULL DEFAULT 1,
    imported   INTEGER NOT NULL DEFAULT FALSE
) STRICT;
CREATE INDEX signals_by_track ON signals (track_id, profile_id, kind, times);
CREATE INDEX signals_by_profile ON signals (profile_id);

CREATE TRIGGER signals_are_append_only BEFORE UPDATE ON signals
BEGIN
    SELECT raise(ABORT, 'the log is append-only');
END;

-- As another player had them, from 0 to 1.
CREATE TABLE imported_ratings (
    profile_id INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    track_id   INTEGER NOT NULL REFERENCES tracks,
    rating     REAL NOT NULL,
    PRIMARY KEY (profile_id, track_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE preferences (
    id         INTEGER PRIMARY KEY,
    profile_id INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    subject    TEXT NOT NULL, -- JSON
    value      TEXT NOT NULL,
    stance     TEXT NOT NULL,
    UNIQUE (profile_id, subject, value)
) STRICT;

CREATE TABLE excluded_folders (
    path TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;

CREATE TABLE excluded_genres (
    identity TEXT PRIMARY KEY,
    name     TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE playlists (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    profile_id INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    name       TEXT NOT NULL,
    position   INTEGER NOT NULL,
    is_default INTEGER NOT NULL DEFAULT FALSE,
    plan       TEXT, -- JSON, in a live collection
    created_at INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX one_default_playlist ON playlists (profile_id) WHERE is_default;

CREATE TABLE playlist_entries (
    playlist_id INTEGER NOT NULL REFERENCES playlists ON DELETE CASCADE,
    position    INTEGER NOT NULL,
    track_id    INTEGER NOT NULL REFERENCES tracks,
    PRIMARY KEY (playlist_id, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE conversations (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    profile_id INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    -- What a script calls it.
    name       TEXT,
    title      TEXT NOT NULL,
    updated_at INTEGER NOT NULL,
    UNIQUE (profile_id, name)
) STRICT;

CREATE TABLE turns (
    id              INTEGER PRIMARY KEY AUTOINCREMENT,
    conversation_id INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
    at              INTEGER NOT NULL,
    request         TEXT NOT NULL,
    answer          TEXT NOT NULL -- JSON
) STRICT;
CREATE INDEX turns_by_conversation ON turns (conversation_id);

-- Settings, the player's state and the change log ------------------------------------------------

CREATE TABLE stored_values (
    shelf TEXT NOT NULL, -- settings or state
    key   TEXT NOT NULL,
    value TEXT NOT NULL, -- JSON
    PRIMARY KEY (shelf, key)
) STRICT;

CREATE TABLE changes (
    no   INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    ids  TEXT NOT NULL -- JSON: the tracks or profiles concerned
) STRICT;

CREATE TRIGGER changes_are_bounded AFTER INSERT ON changes
BEGIN
    DELETE FROM changes WHERE no <= new.no - 10000;
END;
