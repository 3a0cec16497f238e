//! Shuffles. Tracks stand in one fixed random ring, and a seed says where to cut it, so that a
//! backend can keep the order in an index.

use segue_domain::TrackId;
use xxhash_rust::xxh3::xxh3_64;

/// What a lot adds to a score: enough to shuffle equals, and too little to reorder anything else.
pub const TIE_BREAK: f32 = 0.01;
const RING: u32 = 1 << 24;

/// A track's place in the shuffle that `seed` names, from 0 to 1.
pub fn lot(track: TrackId, seed: u64) -> f32 {
    ((place(track) + turn(seed)) % RING) as f32 / RING as f32
}

pub fn place(track: TrackId) -> u32 {
    xxh3_64(&track.0.to_le_bytes()) as u32 % RING
}

pub fn turn(seed: u64) -> u32 {
    xxh3_64(&seed.to_le_bytes()) as u32 % RING
}
