//! `segue play` and `segue devices`.

use std::{ffi::OsString, path::Path};

use clap::Args;
use segue_app::{Asking, Error, ErrorCode, Event, PlayState, PlayerStatus, Repeat, Result, Segue};
use segue_domain::{Track, TrackId};
use serde_json::{Value, json};
use tokio::sync::broadcast::{Receiver, error::RecvError};

use crate::output::{Report, printable, table};

#[derive(Args)]
pub struct Play {
    /// A request in words, or tracks by id or path. Without any, goes on from where it last stopped
    #[arg(value_name = "TEXT_OR_TRACK")]
    what: Vec<OsString>,
    /// Play in any order
    #[arg(long)]
    shuffle: bool,
    /// Start again after the last track
    #[arg(long)]
    repeat: bool,
}

impl Play {
    pub async fn run(self, segue: &Segue) -> Result<Report> {
        segue.play_here();
        let tracks = if self.what.is_empty() { None } else { Some(self.choose(segue).await?) };
        // The words may have said to repeat or to shuffle.
        let said = segue.player_status();
        let shuffle = self.shuffle || said.shuffle;
        segue.restore_playback("cli").await;
        if tracks.is_none() && segue.queue().is_empty() {
            return Err(Error::invalid("there is nothing to go on with; say what to play"));
        }
        segue.set_repeat(if self.repeat { Repeat::All } else { said.repeat });
        if shuffle || tracks.is_some() {
            segue.set_shuffle(shuffle);
        }
        let events = segue.subscribe();
        match tracks {
            Some(tracks) => {
                let start = if shuffle { rand::random_range(..tracks.len()) } else { 0 };
                segue.play(tracks, start).await?;
            }
            None => segue.resume(),
        }
        follow(segue, events).await
    }

    /// Never empty.
    async fn choose(&self, segue: &Segue) -> Result<Vec<TrackId>> {
        let mut tracks = Vec::new();
        for name in &self.what {
            let named = segue.tracks_named(name).await?;
            if named.is_empty() && Path::new(name).is_file() {
                let message =
                    format!("{} is not in the library; `segue import` adds it", name.display());
                return Err(Error::new(ErrorCode::NotFound, message));
            } else if named.is_empty() {
                return asked_for(segue, &self.what.join(" ".as_ref()).to_string_lossy()).await;
            }
            tracks.extend(named);
        }
        Ok(tracks)
    }
}

async fn asked_for(segue: &Segue, text: &str) -> Result<Vec<TrackId>> {
    let answer = segue.ask(text, Asking::default(), &|_| {}).await?;
    let said = [answer.reply].into_iter().chain(answer.notices).collect::<Vec<_>>().join(" ");
    if answer.tracks.is_empty() {
        return Err(Error::new(
            ErrorCode::NotFound,
            format!("nothing to play for \"{text}\". {said}"),
        ));
    }
    eprintln!("{}", printable(&said));
    let tracks = answer.tracks.iter().map(|ranked| ranked.track.id).collect();
    Ok(segue.welcome_among(tracks, None).await?.0)
}

/// Names each track as it comes, until the queue or a sleep timer ends.
async fn follow(segue: &Segue, mut events: Receiver<Event>) -> Result<Report> {
    let mut before: Option<PlayerStatus> = None;
    let (mut has_sounded, mut unplayable) = (false, Vec::<Value>::new());
    let dropouts = loop {
        let status = match events.recv().await {
            Ok(Event::Player { status }) => status,
            Ok(Event::Unplayable { track: Some(track), reason }) => {
                let track = segue.track(track).await?;
                eprintln!("Skipped {}: {}", name(&track), printable(&reason));
                unplayable.push(json!({ "path": track.path.to_string_lossy(), "reason": reason }));
                continue;
            }
            Ok(_) | Err(RecvError::Lagged(_)) => continue,
            Err(error) => return Err(Error::new(ErrorCode::Internal, error)),
        };
        // A length is known once a file has opened.
        has_sounded |= status.duration_s.is_some() || status.position_s > 0.0;
        let has_slept =
            status.sleep.is_none() && before.as_ref().is_some_and(|told| told.sleep.is_some());
        let is_news =
            before.is_none_or(|told| (told.state, told.entry) != (status.state, status.entry));
        match (status.state, status.track) {
            (PlayState::Stopped, _) => break status.dropouts,
            (PlayState::Paused, _) if has_slept => break status.dropouts,
            (PlayState::Paused, _) => return Err(silenced(status.output_problem)),
            (PlayState::Reconnecting, _) if is_news => {
                eprintln!("The sound output was lost; waiting for it to come back");
            }
            (PlayState::Playing, Some(track)) if is_news => {
                eprintln!("Playing {}", name(&segue.track(track).await?));
            }
            _ => {}
        }
        before = Some(status);
    };
    if !has_sounded
        && let Some(Value::String(reason)) = unplayable.first().map(|first| &first["reason"])
    {
        return Err(Error::new(
            ErrorCode::Inaccessible,
            format!("nothing could be played: {reason}"),
        ));
    }
    let queue: Vec<_> = segue.queue().iter().filter_map(|entry| entry.track).collect();
    let tracks = segue.tracks(&queue).await?;
    let report = json!({ "tracks": tracks, "unplayable": unplayable, "dropouts": dropouts });
    Ok(Report::new(report, |_| String::new()))
}

/// The player pauses by itself only when it has no device, or is given another one.
fn silenced(problem: Option<String>) -> Error {
    let message = match problem {
        Some(problem) => {
            format!("{problem}; connect speakers or headphones, then `segue play` goes on")
        }
        None => "the sound output has changed; `segue play` goes on through the new one".into(),
    };
    Error::new(ErrorCode::NoOutput, message)
}

fn name(track: &Track) -> String {
    let by = track.credit.as_ref().map(|credit| format!(" by {credit}"));
    printable(&format!("{}{}", track.title, by.unwrap_or_default()))
}

pub async fn devices(segue: &Segue) -> Result<Report> {
    let devices = segue.output_devices().await?;
    let report = json!({ "devices": devices });
    let rows = devices.into_iter().map(|device| [device.id, device.name]);
    Ok(Report::new(report, |_| table(["Id", "Name"], rows)))
}
