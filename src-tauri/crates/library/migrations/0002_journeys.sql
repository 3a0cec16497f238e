CREATE TABLE journeys (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    profile_id INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    -- When it was last made, edited or played.
    used_at    INTEGER NOT NULL,
    itinerary  TEXT NOT NULL -- JSON
) STRICT;
