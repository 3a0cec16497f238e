//! The endless DJ: keeps the queue from running out, and hears skips and likes.

mod keeping;
mod source;

use segue_agent::{Reaction, Station};
use segue_domain::{Locale, RadioSeed, SignalKind, TrackId};
use serde::Serialize;
use specta::Type;
use tokio::sync::{Mutex, broadcast};

use self::source::Seed;
use crate::{
    Event, Result, Segue,
    playback::{EntryId, Listening, Repeat},
};

/// How many tracks the DJ keeps waiting.
const AHEAD: usize = 3;
/// How many of the queue's last tracks are not repeated.
const LAST_PLAYED: usize = 50;

#[derive(Default)]
pub(crate) struct Radio {
    on_air: Mutex<Option<OnAir>>,
    /// The edition of a queue that the listener has told the DJ to leave alone.
    silenced: std::sync::Mutex<Option<u32>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct RadioStatus {
    /// Whether the DJ will keep this queue from running out.
    pub on: bool,
    /// The request, artist, album or track that it is playing from, once it has begun.
    pub following: Option<String>,
}

struct OnAir {
    station: Station,
    /// The queue that it plays in. It goes off air when that is replaced.
    edition: u32,
    /// What the listener started it from. It then goes on whatever `playback.endless` says.
    seed: Option<Seed>,
    picks: Vec<EntryId>,
}

impl Segue {
    /// Replaces the queue with music around a track, an artist or an album, without end.
    pub async fn start_radio(&self, seed: RadioSeed, locale: Locale) -> Result<()> {
        self.go_on_air(Seed::Music { seed, locale }).await
    }

    /// Replaces the queue with music for a request, without end. If the words are only a command,
    /// carries that out instead, and returns its reply.
    pub async fn quick_play(&self, text: &str) -> Result<Option<String>> {
        let reply = self.run_commands_in(text).await?;
        if reply.is_none() {
            self.go_on_air(Seed::Words { text: text.into() }).await?;
        }
        Ok(reply)
    }

    pub async fn radio(&self) -> RadioStatus {
        let on_air = self.on_air().await.as_ref().map(|on_air| on_air.station.name.clone());
        let following = match on_air {
            Some(name) => Some(name),
            None => self.kept_radio().await.and_then(|kept| kept.name),
        };
        RadioStatus { on: following.is_some() || self.may_carry_on(), following }
    }

    /// Takes the DJ's waiting picks out of this queue, and lets it end.
    async fn stop_radio(&self) -> Result<()> {
        let mut on_air = self.on_air().await;
        *self.silenced() = Some(self.queue_edition());
        let picks = match on_air.take() {
            Some(on_air) => on_air.picks,
            None => self.kept_radio().await.map(|kept| kept.entries()).unwrap_or_default(),
        };
        self.player().remove(&self.waiting(&picks));
        self.announce(Event::Queue);
        self.keep_radio(None).await
    }

    /// Sets `playback.endless`, and starts or stops the DJ in this queue.
    pub async fn set_endless(&self, endless: bool) -> Result<()> {
        if !endless {
            self.stop_radio().await?;
        }
        self.set_setting("playback.endless", &endless.to_string()).await?;
        if endless {
            *self.silenced() = None;
            self.top_up().await?;
        }
        self.announce(Event::Queue);
        Ok(())
    }

    /// Drops a station that follows the listener's last request. The next pick makes one afresh.
    pub(crate) async fn forget_request_on_air(&self) {
        self.on_air().await.take_if(|on_air| on_air.seed.is_none());
        self.announce(Event::Queue);
    }

    /// Runs until playback closes.
    pub(crate) async fn keep_playing(&self, mut listening: broadcast::Receiver<Listening>) {
        loop {
            let done = match listening.recv().await {
                Ok(Listening::RunningLow) | Err(broadcast::error::RecvError::Lagged(_)) => {
                    self.top_up().await
                }
                Ok(Listening::Left { track, skipped: true }) => {
                    self.steer(track, Reaction::Skipped).await
                }
                Ok(Listening::Left { track, .. }) => self.steer(track, Reaction::Heard).await,
                Ok(Listening::Rated { track, kind: SignalKind::Like }) => {
                    self.steer(track, Reaction::Liked).await
                }
                Ok(_) => Ok(()),
                Err(broadcast::error::RecvError::Closed) => return,
            };
            if let Err(error) = done {
                tracing::warn!(%error, "the DJ cannot pick");
            }
        }
    }

    async fn on_air(&self) -> tokio::sync::MutexGuard<'_, Option<OnAir>> {
        let mut on_air = self.0.radio.on_air.lock().await;
        let (edition, endless) = (self.queue_edition(), self.settings().playback.endless);
        on_air.take_if(|on_air| on_air.edition != edition || !(endless || on_air.seed.is_some()));
        on_air
    }

    fn silenced(&self) -> std::sync::MutexGuard<'_, Option<u32>> {
        self.0.radio.silenced.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    fn may_carry_on(&self) -> bool {
        self.settings().playback.endless && Some(self.queue_edition()) != *self.silenced()
    }

    async fn go_on_air(&self, seed: Seed) -> Result<()> {
        let mut station = self.station_from(&seed).await?;
        let tracks = station.open(&self.navigator().await?, 1 + AHEAD).await?;
        let mut on_air = self.on_air().await;
        self.player().set_shuffle(false);
        self.player().set_repeat(Repeat::Off);
        self.replace_queue(tracks.into_iter().map(Into::into).collect(), 0).await?;
        let picks = self.queue().iter().map(|entry| entry.id).collect();
        *on_air = Some(OnAir { station, edition: self.queue_edition(), seed: Some(seed), picks });
        self.keep_radio(on_air.as_ref()).await
    }

    async fn top_up(&self) -> Result<()> {
        let mut on_air = self.on_air().await;
        let lacking =
            AHEAD.saturating_sub(self.player().with_queue(|queue| queue.upcoming().len()));
        if lacking > 0 && on_air.is_none() {
            *on_air = self.carry_on().await?;
        }
        match &mut *on_air {
            Some(on_air) if lacking > 0 => self.pick(on_air, lacking).await,
            _ => Ok(()),
        }
    }

    /// Puts the DJ on air in the queue as it stands: from the radio that played in it before a
    /// restart, or else from what the listener filled it with.
    async fn carry_on(&self) -> Result<Option<OnAir>> {
        let edition = self.queue_edition();
        let kept = self.kept_radio().await;
        let picks = kept.as_ref().map(|kept| kept.entries()).unwrap_or_default();
        let seed = kept.and_then(|kept| kept.seed);
        let station = match &seed {
            Some(seed) => Some(self.station_from(seed).await?),
            None if self.may_carry_on() => self.station_behind_queue(&picks).await?,
            None => None,
        };
        let Some(mut station) = station else { return Ok(None) };
        let played: Vec<_> = self.queue().iter().filter_map(|entry| entry.track).collect();
        let last_played = &played[played.len().saturating_sub(LAST_PLAYED)..];
        station.follow(&self.navigator().await?, last_played).await?;
        Ok(Some(OnAir { station, edition, seed, picks }))
    }

    async fn steer(&self, track: TrackId, reaction: Reaction) -> Result<()> {
        let mut on_air = self.on_air().await;
        if on_air.is_none() && self.kept_radio().await.is_some() {
            *on_air = self.carry_on().await?;
        }
        let is_queued = self.queue().iter().any(|entry| entry.track == Some(track));
        let Some(on_air) = on_air.as_mut().filter(|_| is_queued) else { return Ok(()) };
        let turned = on_air.station.heed(&self.navigator().await?, track, reaction).await?;
        if !turned && reaction != Reaction::Liked {
            return Ok(());
        }
        let (stale, current) = (self.waiting(&on_air.picks), self.player_status().entry);
        self.pick(on_air, stale.len()).await?;
        // The second skip has landed on a pick that was made before the turn.
        let landed = current.filter(|entry| turned && on_air.picks.contains(entry));
        self.player().remove(&stale);
        if let Some(landed) = landed.filter(|_| self.player_status().entry == current) {
            self.player().remove(&[landed]);
        }
        Ok(())
    }

    async fn pick(&self, on_air: &mut OnAir, count: usize) -> Result<()> {
        let tracks = on_air.station.pick(&self.navigator().await?, count).await?;
        if !tracks.is_empty() && self.queue_edition() == on_air.edition {
            on_air.picks.extend(self.player().append(tracks.into_iter().map(Into::into).collect()));
            self.keep_radio(Some(on_air)).await?;
        }
        Ok(())
    }

    /// Those of `picks` that are still to play.
    fn waiting(&self, picks: &[EntryId]) -> Vec<EntryId> {
        self.player().with_queue(|queue| {
            let waiting = queue.upcoming().iter().map(|entry| entry.id);
            waiting.filter(|entry| picks.contains(entry)).collect()
        })
    }
}
