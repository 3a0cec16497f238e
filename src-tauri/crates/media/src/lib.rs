//! Turns a file into tags, covers, lyrics, cue sheets, playlists and samples. Never opens a database.

pub mod audio;
