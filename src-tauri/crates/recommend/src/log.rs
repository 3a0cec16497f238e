//! How much each thing that a listener did weighs, at one moment.

use std::collections::HashMap;

use segue_domain::{Opinion, Signal, SignalKind, Timestamp, TrackId};

const TASTE_HALF_LIFE_DAYS: f32 = 120.0;
/// A verdict that still stands never fades below this.
const STANDING: f32 = 0.35;
const SHOWING: f32 = 0.3;
const SHOWING_HALF_LIFE_DAYS: f32 = 7.0;
const FATIGUE_HALF_LIFE_DAYS: f32 = 1.0;
/// Taste is drawn from this many tracks, those that say most.
const TELLING: usize = 400;

#[derive(Debug, Default, Clone)]
pub struct Log(HashMap<TrackId, Entry>);

#[derive(Debug, Default, Clone, Copy)]
struct Entry {
    /// The last like, above zero, or dislike.
    verdict: f32,
    saved: bool,
    /// From saves, plays, repeats and skips.
    habit: f32,
    shown: f32,
    resting: bool,
    days_since_played: Option<f32>,
}

impl Log {
    /// `opinions` say what stands. `signals` add the plays, skips and showings, which pile up.
    pub fn read(opinions: &[Opinion], signals: &[Signal], now: Timestamp) -> Self {
        let age = |at| now.days_since(at).max(0.0);
        let lasting = |at| faded(age(at), TASTE_HALF_LIFE_DAYS).max(STANDING);
        let weight = |at: Option<Timestamp>| at.map_or(0.0, lasting);
        let mut entries = HashMap::<_, Entry>::new();
        for opinion in opinions {
            let entry = entries.entry(opinion.track).or_default();
            entry.verdict = weight(opinion.liked_at) - weight(opinion.disliked_at);
            entry.saved = opinion.saved_at.is_some();
            entry.habit = 0.8 * weight(opinion.saved_at);
            entry.resting = opinion.rests_until.is_some_and(|until| until.0 > now.0);
        }
        for signal in signals {
            let entry = entries.entry(signal.track).or_default();
            let days = age(signal.at);
            match signal.kind {
                SignalKind::Skip => entry.habit -= 0.4 * faded(days, TASTE_HALF_LIFE_DAYS),
                SignalKind::Shown => entry.shown += SHOWING * faded(days, SHOWING_HALF_LIFE_DAYS),
                SignalKind::Play | SignalKind::Repeat => {
                    let share = if signal.kind == SignalKind::Repeat { 0.2 } else { 0.1 };
                    entry.habit += share * lasting(signal.at);
                    entry.days_since_played =
                        Some(entry.days_since_played.map_or(days, |known| known.min(days)));
                }
                SignalKind::Like
                | SignalKind::Dislike
                | SignalKind::Clear
                | SignalKind::Save
                | SignalKind::Later => {}
            }
        }
        Self(entries)
    }

    /// The tracks that say most of the listener's taste.
    pub fn telling(&self) -> Vec<TrackId> {
        let mut tracks: Vec<_> =
            self.0.iter().map(|(&track, entry)| (entry.regard().abs(), track)).collect();
        tracks.retain(|&(weight, _)| weight > 0.02);
        tracks.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        tracks.into_iter().take(TELLING).map(|(_, track)| track).collect()
    }

    /// From -1 to 1. No reaction is 0.
    pub(crate) fn regard(&self, track: TrackId) -> f32 {
        self.entry(track).regard()
    }

    pub(crate) fn showings(&self, track: TrackId) -> f32 {
        self.entry(track).shown
    }

    /// From 0, rested, to 1, only just played.
    pub(crate) fn fatigue(&self, track: TrackId) -> f32 {
        self.entry(track).days_since_played.map_or(0.0, |days| faded(days, FATIGUE_HALF_LIFE_DAYS))
    }

    pub(crate) fn is_favourite(&self, track: TrackId) -> bool {
        self.entry(track).is_favourite()
    }

    pub(crate) fn favourites(&self) -> impl Iterator<Item = TrackId> {
        self.tracks(Entry::is_favourite)
    }

    /// Disliked, or resting.
    pub fn unwelcome(&self) -> impl Iterator<Item = TrackId> {
        self.tracks(|entry| entry.verdict < 0.0 || entry.resting)
    }

    pub(crate) fn played_within(&self, days: u32) -> impl Iterator<Item = TrackId> {
        self.tracks(move |entry| entry.days_since_played.is_some_and(|since| since <= days as f32))
    }

    fn tracks(&self, is: impl Fn(&Entry) -> bool) -> impl Iterator<Item = TrackId> {
        self.0.iter().filter(move |(_, entry)| is(entry)).map(|(&track, _)| track)
    }

    fn entry(&self, track: TrackId) -> Entry {
        self.0.get(&track).copied().unwrap_or_default()
    }
}

impl Entry {
    fn regard(&self) -> f32 {
        if self.verdict < 0.0 { self.verdict } else { (self.verdict + self.habit).clamp(-0.8, 1.0) }
    }

    fn is_favourite(&self) -> bool {
        self.verdict > 0.0 || (self.saved && self.verdict == 0.0)
    }
}

fn faded(days: f32, half_life: f32) -> f32 {
    (-days / half_life).exp2()
}
