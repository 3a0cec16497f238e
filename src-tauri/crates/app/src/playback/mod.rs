//! The player, wired to the library: what it plays, what that says of the listener, and where it
//! had got to.

mod controls;
mod filling;
mod following;
mod items;
mod keeping;
mod loudness;
mod orders;
mod preview;
mod settings;
mod verdicts;

use std::sync::{OnceLock, atomic::AtomicBool};

pub use filling::Start;
pub use orders::{Order, Playing};
use segue_domain::{SignalKind, StagedId, TrackId};
use segue_ingest::Staging;
use segue_player::{Entry, Player, PlayerEvent, Status};
pub use segue_player::{EntryId, OutputDevice, PlayState, Repeat, SleepTimer};
use serde::{Deserialize, Serialize};
pub use settings::{Levelling, PlaybackSettings};
use specta::Type;
use tokio::{
    runtime::Handle,
    sync::{Notify, broadcast, mpsc, oneshot, watch},
};

pub(crate) use self::{filling::FormerQueue, items::Queued};
use self::{following::Message, items::Music};
use crate::{Event, Segue, Settings, events::BACKLOG, worker::aside};

pub(crate) struct Playback {
    player: Player<Queued>,
    inbox: mpsc::UnboundedSender<Message>,
    listening: broadcast::Sender<Listening>,
    /// Wakes the measuring of what is about to play.
    look_ahead: Notify,
    /// The name that the queue is stored under, once a front end has asked for it to be.
    kept_as: OnceLock<&'static str>,
    takes_orders: AtomicBool,
    /// See [`Segue::hold_queue`].
    heeding: tokio::sync::Mutex<()>,
    /// This process lives on after a request, so its player can be given commands.
    stays_open: AtomicBool,
    /// Its orders go to its own player, even while the desktop app runs.
    plays_here: AtomicBool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct PlayerStatus {
    pub state: PlayState,
    pub entry: Option<EntryId>,
    pub track: Option<TrackId>,
    /// In place of `track`, during a preview.
    pub staged: Option<StagedId>,
    /// From the start of the track, even where a journey skips its opening silence.
    pub position_s: f64,
    /// The track's length as the player found it, when it is playing all of it.
    pub duration_s: Option<f64>,
    pub volume: f32,
    pub shuffle: bool,
    pub repeat: Repeat,
    pub sleep: Option<SleepTimer>,
    /// Why there is no sound, until a device opens again.
    pub output_problem: Option<String>,
    /// How often the device has been left without samples.
    pub dropouts: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Type)]
pub struct QueueEntry {
    pub id: EntryId,
    pub track: Option<TrackId>,
    pub staged: Option<StagedId>,
}

/// What the listener is doing in this process, for features that steer the queue.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Listening {
    Started(Entry<Queued>),
    /// `skipped` when it was left early enough to count against it.
    Left {
        track: TrackId,
        skipped: bool,
    },
    Rated {
        track: TrackId,
        kind: SignalKind,
    },
    QueueChanged,
    RunningLow,
}

impl Playback {
    /// The receiver goes to [`Segue::attend_to_player`].
    pub(crate) fn new(
        staging: Staging,
        settings: watch::Receiver<Settings>,
        events: broadcast::Sender<Event>,
    ) -> (Self, mpsc::UnboundedReceiver<Message>) {
        let (inbox, messages) = mpsc::unbounded_channel();
        let (runtime, later) = (Handle::current(), inbox.clone());
        let initial = settings.borrow().playback.clone();
        let resolve = move |queued: &Queued| {
            let levelling = queued.levelling(settings.borrow().playback.levelling);
            let item = match queued.music {
                Music::Track(track) => {
                    runtime.block_on(items::playable(&staging.library, track)).map(|playable| {
                        queued.item(&playable, loudness::gain_db(&playable, levelling))
                    })
                }
                Music::Preview { staged } => runtime
                    .block_on(preview::audio(&staging, staged))
                    .map(|path| preview::item(path, levelling)),
            };
            item.map_err(|error| error.message)
        };
        // Front ends are told from here, so that they never wait behind a write to the library.
        // Sending fails only when nobody is listening.
        let player = Player::new(resolve, move |event| {
            if let Some(announcement) = announcement(&event) {
                let _ = events.send(announcement);
            }
            let _ = later.send(Message::Player(event));
        });
        initial.apply(&player);
        let (listening, look_ahead) = (broadcast::Sender::new(BACKLOG), Notify::new());
        (
            Self {
                player,
                inbox,
                listening,
                look_ahead,
                takes_orders: AtomicBool::new(false),
                stays_open: AtomicBool::new(false),
                plays_here: AtomicBool::new(false),
                kept_as: OnceLock::new(),
                heeding: Default::default(),
            },
            messages,
        )
    }
}

fn announcement(event: &PlayerEvent<Queued>) -> Option<Event> {
    match event {
        PlayerEvent::Status(status) => Some(Event::Player { status: status.clone().into() }),
        PlayerEvent::QueueChanged => Some(Event::Queue),
        PlayerEvent::Unplayable { entry, reason } => {
            Some(Event::Unplayable { track: entry.item.track(), reason: reason.clone() })
        }
        _ => None,
    }
}

impl From<Status<Queued>> for PlayerStatus {
    fn from(status: Status<Queued>) -> Self {
        let cut = status.current.as_ref().and_then(|entry| entry.item.cut);
        Self {
            state: status.state,
            entry: status.current.as_ref().map(|entry| entry.id),
            track: status.current.as_ref().and_then(|entry| entry.item.track()),
            staged: status.current.and_then(|entry| entry.item.staged()),
            position_s: status.position_s + cut.map_or(0.0, |cut| cut.skip_s),
            duration_s: status.duration_s.filter(|_| cut.is_none()),
            volume: status.volume,
            shuffle: status.shuffle,
            repeat: status.repeat,
            sleep: status.sleep,
            output_problem: status.output_problem,
            dropouts: status.dropouts,
        }
    }
}

impl Segue {
    /// Both tasks sleep until something plays.
    pub(crate) fn attend_to_player(&self, messages: mpsc::UnboundedReceiver<Message>) {
        let (follower, measurer) = (self.clone(), self.clone());
        self.spawn(async move { follower.follow_player(messages).await });
        self.spawn(async move { measurer.measure_ahead().await });
    }

    pub(crate) fn player(&self) -> &Player<Queued> {
        &self.0.playback.player
    }

    pub(crate) fn listening(&self) -> broadcast::Receiver<Listening> {
        self.0.playback.listening.subscribe()
    }

    fn tell(&self, listening: Listening) {
        // Fails only when nobody is listening.
        let _ = self.0.playback.listening.send(listening);
    }

    /// Fades out, and returns once the log and the stored queue are up to date.
    pub(crate) async fn close_playback(&self) {
        let segue = self.clone();
        let _ = tokio::task::spawn_blocking(move || segue.player().close()).await;
        let (done, stored) = oneshot::channel();
        // Both fail only when playback was closed before.
        let _ = self.0.playback.inbox.send(Message::Close(done));
        let _ = stored.await;
    }
}
