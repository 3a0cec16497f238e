//! The `control` tool. Its arguments are flat, since not every provider takes a union.

use schemars::JsonSchema;
use segue_domain::{Command, Rating, Repeat, SleepTime, TrackId, VolumeChange};
use segue_llm::{Access, Tool};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Desk, Result, refused};

#[derive(Deserialize, JsonSchema)]
pub struct Control {
    command: Kind,
    /// Seconds for seek_to and seek_by (negative goes back), 0 to 100 for volume, minutes for sleep_in.
    amount: Option<f64>,
    /// For save_as: the new collection's name.
    name: Option<String>,
    /// For like, dislike and later: ids. Leave it empty for the track that is playing.
    #[serde(default)]
    tracks: Vec<u32>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Pause,
    Resume,
    Next,
    Previous,
    SeekTo,
    SeekBy,
    Volume,
    VolumeUp,
    VolumeDown,
    Mute,
    Unmute,
    RepeatOff,
    RepeatOne,
    RepeatAll,
    ShuffleOn,
    ShuffleOff,
    SleepIn,
    SleepAfterTrack,
    SleepCancel,
    Like,
    Dislike,
    Later,
    SaveAs,
}

impl Tool<Desk> for Control {
    const NAME: &str = "control";
    const DESCRIPTION: &str = "Gives the player a command, rates the track that is playing, \
        or saves the list last shown (or else the queue) as a collection.";
    const ACCESS: Access = Access::Write;
    type Output = Value;

    async fn call(self, desk: &Desk) -> Result<Value> {
        let command = self.into_command()?;
        let told = json!({ "sent": command, "note": "Segue tells the listener what came of it" });
        desk.effects().commands.push(command);
        Ok(told)
    }
}

impl Control {
    fn into_command(self) -> Result<Command> {
        let amount = || self.amount.ok_or_else(|| refused("this command needs an amount"));
        let volume = |change| Command::Volume { change };
        let sleep = |when| Command::Sleep { when };
        let tracks = self.tracks.iter().copied().map(TrackId).collect();
        Ok(match self.command {
            Kind::Pause => Command::Pause,
            Kind::Resume => Command::Resume,
            Kind::Next => Command::Next,
            Kind::Previous => Command::Previous,
            Kind::SeekTo => Command::Seek { seconds: amount()?, relative: false },
            Kind::SeekBy => Command::Seek { seconds: amount()?, relative: true },
            Kind::Volume => volume(VolumeChange::To((amount()? / 100.0) as f32)),
            Kind::VolumeUp => volume(VolumeChange::Up),
            Kind::VolumeDown => volume(VolumeChange::Down),
            Kind::Mute => volume(VolumeChange::Mute),
            Kind::Unmute => volume(VolumeChange::Unmute),
            Kind::RepeatOff => Command::Repeat { mode: Repeat::Off },
            Kind::RepeatOne => Command::Repeat { mode: Repeat::One },
            Kind::RepeatAll => Command::Repeat { mode: Repeat::All },
            Kind::ShuffleOn => Command::Shuffle { on: true },
            Kind::ShuffleOff => Command::Shuffle { on: false },
            Kind::SleepIn => sleep(SleepTime::Minutes(amount()? as f32)),
            Kind::SleepAfterTrack => sleep(SleepTime::EndOfTrack),
            Kind::SleepCancel => sleep(SleepTime::Cancel),
            Kind::Like => Command::Rate { rating: Rating::Like, tracks },
            Kind::Dislike => Command::Rate { rating: Rating::Dislike, tracks },
            Kind::Later => Command::Rate { rating: Rating::Later, tracks },
            Kind::SaveAs => Command::Save { name: self.name },
        })
    }
}
