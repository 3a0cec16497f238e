-- Finds the entries of the log that say only that a track was shown, which are pruned.
CREATE INDEX shown_signals ON signals (profile_id, at) WHERE kind = 'shown';
