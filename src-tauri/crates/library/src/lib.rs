//! The record, in SQLite. Never reads audio, and never ranks.
