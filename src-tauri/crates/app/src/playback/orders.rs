//! Orders for the player, which go to the desktop app's when it is running.

use std::{
    fs, io,
    sync::atomic::Ordering,
    time::{Duration, SystemTime},
};

use interprocess::local_socket::{
    GenericFilePath, ListenerOptions,
    tokio::{Stream, prelude::*},
};
use segue_domain::{Action, Command, JourneyId, Locale, RankedTrack, SleepTime, TrackId};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use specta::Type;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};

use super::{PlayerStatus, Repeat, SleepTimer, Start};
use crate::{Error, ErrorCode, Result, Segue};

/// In the data folder. It names the socket, whose own path has to be short.
const SOCKET_NAME: &str = "player-socket";
const LONGEST_LINE: u64 = 16 << 20;
const PATIENCE: Duration = Duration::from_secs(10);
/// For a request, which can be answered without the desktop app.
const SHORT_PATIENCE: Duration = Duration::from_secs(2);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Order {
    /// Changes nothing.
    Status,
    Play {
        tracks: Vec<TrackId>,
    },
    Append {
        tracks: Vec<TrackId>,
    },
    /// Takes them out of the queue. If one is playing, the music moves on.
    Remove {
        tracks: Vec<TrackId>,
    },
    PlayJourney {
        journey: JourneyId,
    },
    Resume,
    Pause,
    Toggle,
    Next,
    /// The start of this track, or in its first seconds the one before.
    Previous,
    /// The track before, however far into this one it is.
    Back,
    Seek {
        position_s: f64,
    },
    /// From 0 to 1.
    Volume {
        volume: f32,
    },
    Mute {
        on: bool,
    },
    Sleep {
        when: SleepTime,
    },
    Shuffle {
        on: bool,
    },
    Repeat {
        mode: Repeat,
    },
}

#[derive(Debug, Clone, Serialize, Deserialize, Type)]
pub struct Playing {
    pub status: PlayerStatus,
    pub queue: Vec<TrackId>,
    /// It is the desktop app's player.
    pub in_window: bool,
}

impl Segue {
    pub async fn order(&self, order: Order) -> Result<Playing> {
        let Some(mut window) = self.reach_window().await else { return self.obey(order).await };
        let exchange = async {
            send(&mut window, &order).await?;
            receive(&mut window).await
        };
        let reply =
            tokio::time::timeout(PATIENCE, exchange).await.map_err(io::Error::from).flatten();
        reply.map_err(|cause| {
            Error::new(ErrorCode::Busy, format!("the desktop app did not answer: {cause}"))
        })?
    }

    /// Keeps this process's commands for its own player, even while the desktop app runs.
    pub fn play_here(&self) {
        self.0.playback.plays_here.store(true, Ordering::Relaxed);
        self.stay_open();
    }

    pub(crate) fn stay_open(&self) {
        self.0.playback.stays_open.store(true, Ordering::Relaxed);
    }

    /// The player that orders go to. `None` if that would be one which ends with this request.
    pub(crate) async fn running_player(&self) -> Result<Option<Playing>> {
        let playing = self.order(Order::Status).await?;
        let stays_open = self.0.playback.stays_open.load(Ordering::Relaxed);
        Ok(Some(playing).filter(|playing| playing.in_window || stays_open))
    }

    /// The state of the desktop app's player, if that is another process's and answers at once.
    pub(super) async fn window_status(&self) -> Option<PlayerStatus> {
        let exchange = async {
            let mut window = self.reach_window().await?;
            send(&mut window, &Order::Status).await.ok()?;
            receive::<Result<Playing>>(&mut window).await.ok()?.ok()
        };
        Some(tokio::time::timeout(SHORT_PATIENCE, exchange).await.ok()??.status)
    }

    /// Takes other processes' orders until Segue closes, on a socket that only this account can open.
    pub fn take_orders(&self) {
        self.0.playback.takes_orders.store(true, Ordering::Relaxed);
        self.play_here();
        self.in_background("taking orders", Self::listen_for_orders);
    }

    async fn listen_for_orders(self) -> Result<()> {
        let home =
            dirs::runtime_dir().filter(|dir| dir.is_dir()).unwrap_or_else(std::env::temp_dir);
        let (_folder, name) = private_name(&home).map_err(Error::at(&home))?;
        let listen = || {
            ListenerOptions::new()
                .name(name.as_str().to_fs_name::<GenericFilePath>()?)
                .create_tokio()
        };
        let listener = listen().map_err(Error::at(name.as_ref()))?;
        self.write_privately(SOCKET_NAME, &name)?;
        loop {
            let mut caller = listener.accept().await.map_err(Error::at(name.as_ref()))?;
            let answer = async {
                let reply = self.obey(receive(&mut caller).await?).await;
                send(&mut caller, &reply).await
            };
            if let Err(error) =
                tokio::time::timeout(PATIENCE, answer).await.map_err(io::Error::from).flatten()
            {
                tracing::warn!(%error, "an order was not answered");
            }
        }
    }

    /// Returns whether there was anything to do.
    pub(crate) async fn carry_out(
        &self,
        action: Action,
        journey: Option<JourneyId>,
        tracks: &[RankedTrack],
    ) -> Result<bool> {
        let tracks = Vec::from_iter(tracks.iter().map(|ranked| ranked.track.id));
        let order = match (action, journey) {
            _ if tracks.is_empty() => return Ok(false),
            (Action::Show, _) => return Ok(false),
            (Action::Play, Some(journey)) => Order::PlayJourney { journey },
            (Action::Play, None) => Order::Play { tracks },
            (Action::Append, _) => Order::Append { tracks },
        };
        self.order(order).await.map(|_| true)
    }

    async fn reach_window(&self) -> Option<Stream> {
        let plays_here = self.0.playback.plays_here.load(Ordering::Relaxed);
        let name =
            fs::read_to_string(self.data_dir().join(SOCKET_NAME)).ok().filter(|_| !plays_here)?;
        Stream::connect(name.to_fs_name::<GenericFilePath>().ok()?).await.ok()
    }

    async fn obey(&self, order: Order) -> Result<Playing> {
        if let Order::Play { tracks } | Order::Append { tracks } = &order
            && self.tracks(tracks).await?.len() < tracks.len()
        {
            return Err(Error::new(
                ErrorCode::NotFound,
                "some of these tracks are not in the library",
            ));
        }
        match order {
            Order::Status => {}
            Order::Play { tracks } => self.play_list(tracks, Start::First).await.map(drop)?,
            Order::Append { tracks } => self.enqueue(tracks).await.map(drop)?,
            Order::Remove { tracks } => self.unqueue(&tracks),
            Order::PlayJourney { journey } => self.play_journey(journey, None).await?,
            Order::Resume => self.resume(),
            Order::Pause => self.pause(),
            Order::Toggle => self.toggle_playback(),
            Order::Next => self.next_track(),
            Order::Previous => self.previous_track(),
            Order::Back => self.player().back(),
            Order::Seek { position_s } => self.seek(position_s),
            Order::Volume { volume } => self.set_volume(volume),
            Order::Mute { on } => self.player().set_muted(on),
            Order::Sleep { when } => self.player().set_sleep_timer(sleep_timer(when)?),
            Order::Shuffle { on } => self.set_shuffle(on),
            Order::Repeat { mode } => self.set_repeat(mode),
        }
        Ok(Playing {
            status: self.player_status(),
            queue: self.queue().iter().filter_map(|entry| entry.track).collect(),
            in_window: self.0.playback.takes_orders.load(Ordering::Relaxed),
        })
    }
}

fn sleep_timer(when: SleepTime) -> Result<Option<SleepTimer>> {
    crate::commands::check(&Command::Sleep { when }, Locale::En)?;
    Ok(match when {
        SleepTime::Minutes(minutes) => {
            let at = SystemTime::now() + Duration::from_secs_f32(60.0 * minutes);
            Some(SleepTimer::Time { at: at.into() })
        }
        SleepTime::EndOfTrack => Some(SleepTimer::EndOfTrack),
        SleepTime::Cancel => None,
    })
}

/// In a new folder that no one else may enter, which goes when it is dropped.
#[cfg(unix)]
fn private_name(home: &std::path::Path) -> io::Result<(tempfile::TempDir, String)> {
    let owner_only = std::os::unix::fs::PermissionsExt::from_mode(0o700);
    let folder =
        tempfile::Builder::new().prefix("segue-").permissions(owner_only).tempdir_in(home)?;
    let name = folder.path().join("player").to_string_lossy().into();
    Ok((folder, name))
}

/// By default, only a pipe's owner and administrators may write to it.
#[cfg(windows)]
fn private_name(_: &std::path::Path) -> io::Result<((), String)> {
    Ok(((), format!(r"\\.\pipe\segue-{:032x}", rand::random::<u128>())))
}

async fn send(stream: &mut Stream, value: &impl Serialize) -> io::Result<()> {
    stream.write_all((serde_json::to_string(value)? + "\n").as_bytes()).await
}

async fn receive<T: DeserializeOwned>(stream: &mut Stream) -> io::Result<T> {
    let mut line = String::new();
    BufReader::new(stream.take(LONGEST_LINE)).read_line(&mut line).await?;
    Ok(serde_json::from_str(&line)?)
}
