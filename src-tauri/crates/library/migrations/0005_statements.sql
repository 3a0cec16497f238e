-- One record of what listeners said. All that is derived from a message names it.

-- `uid` names the profile's space in memory.db. Unlike the id, it means the same in every copy of
-- the library, and nothing in another library.
ALTER TABLE profiles ADD COLUMN uid TEXT NOT NULL DEFAULT '';
ALTER TABLE profiles ADD COLUMN paused INTEGER NOT NULL DEFAULT FALSE;
-- A random number that changes with the profile's statements.
ALTER TABLE profiles ADD COLUMN edition INTEGER NOT NULL DEFAULT 0;
-- False until the statements that memory.db and `earlier_preferences` held have become rows.
ALTER TABLE profiles ADD COLUMN adopted INTEGER NOT NULL DEFAULT TRUE;
UPDATE profiles SET adopted = FALSE, uid = printf('%d-%s', id, (
    SELECT printf('%x%x', unixepoch(installed_on), execution_time) FROM _sqlx_migrations WHERE version = 1));

ALTER TABLE preferences RENAME TO earlier_preferences;
DELETE FROM undo WHERE reversal->'preference' NOT NULL;

CREATE TABLE messages (
    id              INTEGER PRIMARY KEY AUTOINCREMENT,
    -- Random, and the same in the memory graph and in every backup.
    uid             TEXT NOT NULL UNIQUE,
    profile_id      INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    conversation_id INTEGER REFERENCES conversations ON DELETE SET NULL,
    -- The message that a tool was answering when it wrote this one.
    within          INTEGER REFERENCES messages ON DELETE CASCADE,
    -- talk, aside, added, profile, tool or note: see `Source`.
    source          TEXT NOT NULL,
    session         TEXT NOT NULL DEFAULT '',
    by_assistant    INTEGER NOT NULL DEFAULT FALSE,
    at              INTEGER NOT NULL,
    text            TEXT NOT NULL
) STRICT;
CREATE INDEX messages_by_profile ON messages (profile_id, source);
CREATE INDEX messages_by_conversation ON messages (conversation_id);
CREATE INDEX messages_within ON messages (within) WHERE within NOT NULL;

CREATE TABLE statements (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    profile_id INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    message_id INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    -- The node that shows it in the memory graph. One clause is one node, however often it is said.
    node       TEXT NOT NULL,
    -- Its subject, situation and person. Of the statements on one matter, the last holds.
    matter     TEXT NOT NULL,
    -- With the id, the order in which they were said. A clock may be wrong, so no time decides that.
    place      INTEGER NOT NULL,
    stance     TEXT,          -- NULL in a withdrawal
    is_musical INTEGER NOT NULL,
    body       TEXT NOT NULL, -- JSON: the whole `Statement`
    since      INTEGER NOT NULL,
    -- When it was ended by hand.
    ended_at   INTEGER,
    -- These two are derived from all the rows on the matter.
    until      INTEGER,
    holds      INTEGER NOT NULL DEFAULT FALSE
) STRICT;
CREATE INDEX statements_by_matter ON statements (profile_id, matter, place);
CREATE INDEX statements_by_node ON statements (profile_id, node);
CREATE INDEX statements_by_message ON statements (message_id);
CREATE INDEX statements_in_force ON statements (profile_id, place) WHERE holds AND is_musical;

-- What the memory graph has yet to be told.
CREATE TABLE unmirrored (
    no         INTEGER PRIMARY KEY AUTOINCREMENT,
    profile_id INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    kind       TEXT NOT NULL, -- message, old_message, node or gone
    uid        TEXT NOT NULL
) STRICT;
CREATE INDEX unmirrored_by_profile ON unmirrored (profile_id);

ALTER TABLE turns ADD COLUMN message_id INTEGER REFERENCES messages ON DELETE CASCADE;
-- JSON: the answer's tracks, as ids. NULL where the answer holds whole tracks itself.
ALTER TABLE turns ADD COLUMN ranking TEXT;
-- JSON: the memories that a chat model was told. NULL where that is not known.
ALTER TABLE turns ADD COLUMN told TEXT;
CREATE INDEX turns_by_message ON turns (message_id);

ALTER TABLE journeys ADD COLUMN message_id INTEGER REFERENCES messages ON DELETE SET NULL;
-- The title that the journey was given from its story, to tell it from one of the listener's.
ALTER TABLE journeys ADD COLUMN first_title TEXT;
ALTER TABLE playlists ADD COLUMN message_id INTEGER REFERENCES messages ON DELETE SET NULL;
CREATE INDEX journeys_by_message ON journeys (message_id);
CREATE INDEX playlists_by_message ON playlists (message_id);

-- Each request so far becomes a message. Adoption finds those that memory.db holds too.
INSERT INTO messages (id, uid, profile_id, conversation_id, source, at, text)
SELECT t.id, printf('turn:%x-%x', t.at, t.id), c.profile_id, c.id, 'aside', t.at, t.request
FROM turns t JOIN conversations c ON c.id = t.conversation_id;
UPDATE turns SET message_id = id;

UPDATE journeys SET first_title = itinerary->>'title';
UPDATE journeys SET message_id = made.id, first_title = iif(made.by_model OR instr(made.reply, first_title), first_title, NULL)
FROM (SELECT id, answer->>'journey' AS journey, answer->>'reply' AS reply, answer->>'markdown' AS by_model FROM turns) made
WHERE made.journey = journeys.id;

UPDATE playlists SET plan = json_remove(plan, '$.remembered') WHERE plan NOT NULL;
UPDATE playlists SET message_id = (
    SELECT max(t.id) FROM turns t JOIN conversations c ON c.id = t.conversation_id
    WHERE c.profile_id = playlists.profile_id AND t.at <= playlists.created_at AND (
        t.answer->'$.plan.parts' = playlists.plan->'parts'
        OR playlists.name = t.request
        OR playlists.name = (SELECT group_concat(value->>'label', ', ') FROM json_each(t.answer, '$.plan.parts'))))
WHERE NOT is_default;

ALTER TABLE turns DROP COLUMN request;
-- A conversation's title is its name, or else the start of its first message.
ALTER TABLE conversations DROP COLUMN title;
DELETE FROM conversations WHERE id NOT IN (SELECT conversation_id FROM turns);
