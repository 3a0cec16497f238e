//! Plays a queue through a mixer into a speaker or a WAV file. Never knows why a track was chosen.
