//! Finds tracks by entity, tag and nearness. Never holds the only copy of anything.
