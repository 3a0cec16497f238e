//! Plays a queue through a mixer to a sink: the speaker, or a WAV file. Never knows why a track
//! was chosen.
//!
//! ```text
//! Player -> Transport <- conductor -> take: Mixer -> ring -> Callback -> device
//! (anyone)  (one lock)   (a thread)   (a thread each)        (never waits)
//! ```

mod callback;
mod conductor;
mod deck;
mod device;
mod events;
mod level;
mod limiter;
mod mix;
mod mixer;
mod player;
mod queue;
mod sleep;
mod take;
#[cfg(test)]
mod tests;
mod transport;

pub use device::{OutputDevice, output_devices};
pub use events::{Ending, PlayState, PlayerEvent, Status};
pub use level::levelling_gain_db;
pub use mix::{Mix, MixError};
pub use mixer::LONGEST_CROSSFADE_S;
pub use player::{Item, Player};
pub use queue::{Entry, EntryId, Queue};
pub use segue_domain::Repeat;
pub use sleep::SleepTimer;
pub use transport::Removal;

/// Left and right. Everything between the decoder and the device is stereo.
type Frame = [f32; 2];

fn frames(seconds: f64, rate: u32) -> u64 {
    (seconds * f64::from(rate)).round() as u64
}
