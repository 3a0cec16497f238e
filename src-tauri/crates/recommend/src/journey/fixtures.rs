//! Made-up tracks for the tests of journeys and the DJ.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use segue_domain::{ArtistId, Bpm, Descriptors, Key, Mode, RecordingId, TrackId};

use super::Piece;

/// Tracks of about `usual_s`, five to an artist, whose timbres lie on a half circle.
pub fn library(tracks: u32, usual_s: f64) -> Vec<Piece> {
    let mut rng = ChaCha8Rng::seed_from_u64(u64::from(tracks));
    let pieces = (0..tracks).map(|id| {
        let mode = if rng.random() { Mode::Major } else { Mode::Minor };
        let angle = rng.random_range(0.0..std::f32::consts::PI);
        Piece {
            id: TrackId(id),
            recording: RecordingId(id),
            artists: vec![ArtistId(id / 5)],
            duration_s: usual_s * rng.random_range(0.6..1.5),
            audible: None,
            descriptors: Descriptors {
                bpm: Some(Bpm(rng.random_range(70.0..170.0))),
                key: Some(Key::new(rng.random_range(0..12), mode)),
                energy: rng.random(),
            },
            valence: rng.random_range(-1.0..1.0),
            timbre: vec![angle.cos(), angle.sin()],
            taste: 0.5,
            fatigue: 0.0,
        }
    });
    pieces.collect()
}
