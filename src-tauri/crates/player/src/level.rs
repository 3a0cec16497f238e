//! The gain that brings a track to the level of the others.

use segue_domain::Loudness;

use crate::limiter::CEILING;

/// ReplayGain's reference, which leaves room for the peaks of nearly all music.
const TARGET_LUFS: f32 = -18.0;
/// Anything quieter is meant to be, such as a minute of room tone.
const MOST_GAIN_DB: f32 = 20.0;

/// Never lifts the peak past full scale, and so lifts nothing whose peak is unknown.
pub fn levelling_gain_db(loudness: Loudness) -> f32 {
    let room_db = loudness.peak.map_or(0.0, |peak| 20.0 * (CEILING / peak).log10());
    (TARGET_LUFS - loudness.integrated.0).min(room_db).min(MOST_GAIN_DB)
}

#[cfg(test)]
mod tests {
    use segue_domain::Lufs;

    use super::*;

    #[test]
    fn the_gain_aims_at_the_target_and_stops_at_the_peak() {
        for (lufs, peak, expected_db) in [
            (-8.0, Some(1.0), -10.0),
            (-8.0, None, -10.0),
            (-24.0, Some(0.1), 6.0),
            (-30.0, Some(0.495), 6.0),
            (-30.0, None, 0.0),
            (-18.0, Some(1.98), -6.0),
            (-65.0, Some(0.001), 20.0),
        ] {
            let gain_db = levelling_gain_db(Loudness { integrated: Lufs(lufs), peak });
            assert!((gain_db - expected_db).abs() < 0.05, "{gain_db} for {lufs}, {peak:?}");
        }
    }
}
