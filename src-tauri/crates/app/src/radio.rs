//! The endless DJ: keeps the queue from running out, and hears skips and likes.

use segue_agent::{Reaction, Station};
use segue_domain::{Intent, Locale, RadioSeed, SignalKind, TrackId};
use segue_library::{Scope, TrackQuery};
use serde::Serialize;
use specta::Type;
use tokio::sync::{Mutex, broadcast};

use crate::{
    Error, Event, Result, Segue,
    playback::{EntryId, Listening, Repeat},
};

/// How many tracks the DJ keeps waiting.
const AHEAD: usize = 3;
/// How many of the queue's last tracks say what should follow, and are not repeated.
const LAST_SOUNDS: usize = 3;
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
    /// The listener started it, so it goes on whatever `playback.endless` says.
    asked_for: bool,
    picks: Vec<EntryId>,
}

impl Segue {
    /// Replaces the queue with music around a track, an artist or an album, without end.
    pub async fn start_radio(&self, seed: RadioSeed, locale: Locale) -> Result<()> {
        let within =
            async |scope| self.track_ids(&TrackQuery { scope, ..Default::default() }).await;
        let (name, tracks) = match seed {
            RadioSeed::Track(id) => (self.track(id).await?.title, vec![id]),
            RadioSeed::Artist(id) => {
                (self.artist(id).await?.name, within(Scope::Artist(id)).await?)
            }
            RadioSeed::Album(id) => (self.album(id).await?.title, within(Scope::Album(id)).await?),
        };
        self.go_on_air(Station::around(&name, &tracks, locale, rand::random())).await
    }

    /// Replaces the queue with music for a request, without end.
    pub async fn quick_play(&self, text: &str) -> Result<()> {
        let plan = self.plan_alone(text).await?;
        let station = Station::for_request(text, plan, rand::random());
        let unfit = || Error::invalid(format!("\"{text}\" names no kind of music to keep playing"));
        self.go_on_air(station.ok_or_else(unfit)?).await
    }

    pub async fn radio(&self) -> RadioStatus {
        let following = self.on_air().await.as_ref().map(|on_air| on_air.station.name.clone());
        RadioStatus { on: following.is_some() || self.may_carry_on(), following }
    }

    /// Takes the DJ's waiting picks out of this queue, and lets it end.
    async fn stop_radio(&self) {
        let mut on_air = self.on_air().await;
        *self.silenced() = Some(self.edition());
        if let Some(on_air) = on_air.take() {
            self.player().remove(&self.waiting_picks(&on_air));
        }
        self.announce(Event::Queue);
    }

    /// Sets `playback.endless`, and starts or stops the DJ in this queue.
    pub async fn set_endless(&self, endless: bool) -> Result<()> {
        if !endless {
            self.stop_radio().await;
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
        self.on_air().await.take_if(|on_air| !on_air.asked_for);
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
        let (edition, endless) = (self.edition(), self.settings().playback.endless);
        on_air.take_if(|on_air| on_air.edition != edition || !(endless || on_air.asked_for));
        on_air
    }

    fn silenced(&self) -> std::sync::MutexGuard<'_, Option<u32>> {
        self.0.radio.silenced.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    fn may_carry_on(&self) -> bool {
        self.settings().playback.endless && Some(self.edition()) != *self.silenced()
    }

    fn edition(&self) -> u32 {
        self.player().with_queue(|queue| queue.edition())
    }

    async fn go_on_air(&self, mut station: Station) -> Result<()> {
        let tracks = station.open(&self.navigator().await?, 1 + AHEAD).await?;
        let mut on_air = self.on_air().await;
        self.player().set_shuffle(false);
        self.player().set_repeat(Repeat::Off);
        self.replace_queue(tracks.into_iter().map(Into::into).collect(), 0).await?;
        let picks = self.queue().iter().map(|entry| entry.id).collect();
        *on_air = Some(OnAir { station, edition: self.edition(), asked_for: true, picks });
        Ok(())
    }

    async fn top_up(&self) -> Result<()> {
        let mut on_air = self.on_air().await;
        let lacking =
            AHEAD.saturating_sub(self.player().with_queue(|queue| queue.upcoming().len()));
        if lacking > 0 && on_air.is_none() && self.may_carry_on() {
            *on_air = self.carry_on().await?;
        }
        match &mut *on_air {
            Some(on_air) if lacking > 0 => self.pick(on_air, lacking).await,
            _ => Ok(()),
        }
    }

    /// A station for a queue that the listener filled: the request behind it, or its last sounds.
    /// A journey has an end, and is left to reach it.
    async fn carry_on(&self) -> Result<Option<OnAir>> {
        let (edition, last) = self.player().with_queue(|queue| {
            let entries = queue.entries().iter().rev().take(LAST_PLAYED).rev();
            (queue.edition(), entries.map(|entry| entry.item).collect::<Vec<_>>())
        });
        let Some(end) = last.last().filter(|end| end.cut.is_none()).and_then(|end| end.track())
        else {
            return Ok(None);
        };
        let (navigator, end) = (self.navigator().await?, self.track(end).await?);
        let tracks: Vec<_> = last.iter().filter_map(|queued| queued.track()).collect();
        let sounds = &tracks[tracks.len().saturating_sub(LAST_SOUNDS)..];
        let mut station = match self.request_behind(sounds).await? {
            Some(station) => station,
            None if navigator.selector.pieces(sounds).await?.is_empty() => return Ok(None),
            None => Station::after(&end.title, sounds, Locale::default(), rand::random()),
        };
        station.follow(&navigator, &tracks).await?;
        Ok(Some(OnAir { station, edition, asked_for: false, picks: Vec::new() }))
    }

    /// The latest request, if its answer held all of `tracks`.
    async fn request_behind(&self, tracks: &[TrackId]) -> Result<Option<Station>> {
        let conversations = self.library().conversations(self.profile()).await?;
        let Some(latest) = conversations.first() else { return Ok(None) };
        let turn =
            self.library().last_turns(self.profile(), latest.id, 1).await?.pop().filter(|turn| {
                let offered =
                    |id: &TrackId| turn.answer.tracks.iter().any(|each| each.track.id == *id);
                turn.answer.intent != Intent::Journey && tracks.iter().all(offered)
            });
        Ok(turn
            .and_then(|turn| Station::for_request(&turn.request, turn.answer.plan, rand::random())))
    }

    async fn steer(&self, track: TrackId, reaction: Reaction) -> Result<()> {
        let mut on_air = self.on_air().await;
        let is_queued = self.queue().iter().any(|entry| entry.track == Some(track));
        let Some(on_air) = on_air.as_mut().filter(|_| is_queued) else { return Ok(()) };
        let turned = on_air.station.heed(&self.navigator().await?, track, reaction).await?;
        if !turned && reaction != Reaction::Liked {
            return Ok(());
        }
        let (stale, current) = (self.waiting_picks(on_air), self.player_status().entry);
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
        if !tracks.is_empty() && self.edition() == on_air.edition {
            on_air.picks.extend(self.player().append(tracks.into_iter().map(Into::into).collect()));
        }
        Ok(())
    }

    fn waiting_picks(&self, on_air: &OnAir) -> Vec<EntryId> {
        self.player().with_queue(|queue| {
            let waiting = queue.upcoming().iter().map(|entry| entry.id);
            waiting.filter(|entry| on_air.picks.contains(entry)).collect()
        })
    }
}
