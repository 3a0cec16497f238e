//! Joins items into one stream, without a gap or with a crossfade. Playing and exporting share it.

use std::f32::consts::FRAC_PI_2;

use segue_domain::{QueueItem, Source};

use crate::deck::{Deck, Voice};
use crate::limiter::Limiter;
use crate::{EntryId, Frame, frames};

pub const LONGEST_CROSSFADE_S: f32 = 12.0;
const BLOCK_FRAMES: usize = 1024;
/// So many failures in a row mean that a whole disk has gone, and the rest would fail too.
const MOST_FAILURES: usize = 100;

/// What there is to play. It may change at any time: the mixer asks again until it has committed.
pub(crate) trait Programme {
    /// What plays when `entry` finishes.
    fn following(&self, entry: EntryId) -> Option<EntryId>;
    /// What plays when `entry` cannot.
    fn instead_of(&self, entry: EntryId) -> Option<EntryId>;
    fn item(&self, entry: EntryId) -> Result<QueueItem, String>;
    /// For items that leave it open.
    fn crossfade_s(&self) -> f32;
}

/// A change of entry, at a frame of the mixer's output.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Mark {
    pub frame: u64,
    /// The entry that finishes here, if any, and what the programme said would follow it.
    pub after: Option<(EntryId, Option<EntryId>)>,
    pub failures: Vec<(EntryId, String)>,
    /// `None` is the end.
    pub start: Option<Start>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Start {
    pub entry: EntryId,
    pub from_s: f64,
    pub duration_s: Option<f64>,
}

pub(crate) struct Mixer<P> {
    programme: P,
    rate: u32,
    playing: Option<(Start, Voice)>,
    upcoming: Option<Upcoming>,
    fade: Option<Fade>,
    limiter: Limiter,
    /// Frames mixed so far.
    frame: u64,
    marks: Vec<Mark>,
    block: Vec<Frame>,
}

/// The first playable entry from `asked` on, opened before it is needed.
struct Upcoming {
    asked: Option<EntryId>,
    failures: Vec<(EntryId, String)>,
    found: Option<(Start, Voice)>,
}

/// What is left of the entry before, playing out under the present one.
struct Fade {
    voice: Voice,
    length: u64,
    done: u64,
}

impl<P: Programme> Mixer<P> {
    pub fn new(programme: P, rate: u32, first: EntryId, from_s: f64) -> Self {
        let Upcoming { failures, found, .. } =
            Upcoming::open(&programme, rate, Some(first), from_s);
        let start = found.as_ref().map(|&(start, _)| start);
        Self {
            programme,
            rate,
            playing: found,
            upcoming: None,
            fade: None,
            limiter: Limiter::new(rate),
            frame: 0,
            marks: vec![Mark { frame: 0, after: None, failures, start }],
            block: Vec::new(),
        }
    }

    /// Appends the next frames, if any are ready, and returns whether more will come.
    pub fn mix(&mut self, out: &mut Vec<Frame>) -> bool {
        self.block.clear();
        self.play_block();
        self.mix_in_fade();
        self.frame += self.block.len() as u64;
        self.limiter.process(&self.block, self.playing.is_none(), out);
        self.playing.is_some()
    }

    /// Each is here before the frames that it describes have been handed out.
    pub fn take_marks(&mut self) -> Vec<Mark> {
        std::mem::take(&mut self.marks)
    }

    fn play_block(&mut self) {
        let Some((start, voice)) = &mut self.playing else { return };
        voice.prepare(BLOCK_FRAMES);
        let Some(remaining) = voice.remaining() else {
            return voice.emit(BLOCK_FRAMES, &mut self.block);
        };
        let asked = self.programme.following(start.entry);
        let upcoming = (self.upcoming.take().filter(|upcoming| upcoming.asked == asked))
            .unwrap_or_else(|| Upcoming::open(&self.programme, self.rate, asked, 0.0));
        let overlap = upcoming.found.as_ref().map_or(0, |(_, next)| {
            frames(crossfade_s(&voice.deck, &next.deck, self.programme.crossfade_s()), self.rate)
        });
        let is_fading = self.fade.is_some();
        if overlap > 0 && remaining <= overlap && !is_fading {
            self.cross_to(upcoming, remaining);
        } else if voice.is_spent() && (remaining <= overlap || overlap == 0) {
            self.join(upcoming, remaining);
        } else {
            if voice.is_spent() {
                voice.flush();
            }
            let alone = remaining.saturating_sub(overlap).min(BLOCK_FRAMES as u64) as usize;
            voice.emit(if alone == 0 { BLOCK_FRAMES } else { alone }, &mut self.block);
            self.upcoming = Some(upcoming);
        }
    }

    fn cross_to(&mut self, upcoming: Upcoming, length: u64) {
        let Some((voice, next)) = self.hand_over(upcoming, 0) else { return };
        self.playing = next;
        self.fade = (length > 0).then_some(Fade { voice, length, done: 0 });
    }

    fn join(&mut self, upcoming: Upcoming, remaining: u64) {
        let Some((mut voice, next)) = self.hand_over(upcoming, remaining) else { return };
        self.playing = match next {
            Some((start, next)) if next.deck.rate() == voice.deck.rate() => {
                voice.deck = next.deck;
                Some((start, voice))
            }
            next => {
                voice.flush();
                voice.emit(usize::MAX, &mut self.block);
                next
            }
        };
    }

    /// Commits to `upcoming`, `delay` frames from now. Returns the old voice, and what follows it.
    fn hand_over(
        &mut self,
        upcoming: Upcoming,
        delay: u64,
    ) -> Option<(Voice, Option<(Start, Voice)>)> {
        let (ending, mut voice) = self.playing.take()?;
        let Upcoming { asked, mut failures, found } = upcoming;
        if let Some(fault) = voice.deck.fault.take() {
            failures.insert(0, (ending.entry, fault.to_string()));
        }
        self.marks.push(Mark {
            frame: self.frame + delay,
            after: Some((ending.entry, asked)),
            failures,
            start: found.as_ref().map(|&(start, _)| start),
        });
        Some((voice, found))
    }

    /// Equal power: two unrelated signals keep their loudness all the way across.
    fn mix_in_fade(&mut self) {
        let Some(fade) = &mut self.fade else { return };
        let mut old = Vec::with_capacity(self.block.len());
        fade.voice.prepare(self.block.len());
        if fade.voice.is_spent() {
            fade.voice.flush();
        }
        fade.voice.emit(self.block.len(), &mut old);
        for (new, old) in self.block.iter_mut().zip(&old) {
            let (rising, falling) = (FRAC_PI_2 * fade.done as f32 / fade.length as f32).sin_cos();
            *new = [0, 1].map(|side| new[side] * rising + old[side] * falling);
            fade.done += 1;
        }
        if old.len() < self.block.len() || fade.done >= fade.length {
            self.fade = None;
        }
    }
}

impl Upcoming {
    fn open(
        programme: &impl Programme,
        rate: u32,
        asked: Option<EntryId>,
        mut from_s: f64,
    ) -> Self {
        let mut failures: Vec<(EntryId, String)> = Vec::new();
        let mut candidate = asked;
        while let Some(entry) = candidate
            && failures.len() < MOST_FAILURES
            && failures.iter().all(|&(failed, _)| failed != entry)
        {
            let deck = programme.item(entry).and_then(|item| Deck::open(item, from_s));
            match deck.and_then(|deck| Voice::new(deck, rate)) {
                Ok(voice) => {
                    let start = Start { entry, from_s, duration_s: voice.deck.duration_s() };
                    return Self { asked, failures, found: Some((start, voice)) };
                }
                Err(reason) => failures.push((entry, reason)),
            }
            (candidate, from_s) = (programme.instead_of(entry), 0.0);
        }
        Self { asked, failures, found: None }
    }
}

fn crossfade_s(from: &Deck, to: &Deck, setting_s: f32) -> f64 {
    let usual_s = if runs_on(&from.item, &to.item) { 0.0 } else { setting_s };
    let length_s = |deck: &Deck| deck.duration_s().unwrap_or(f64::INFINITY);
    fitting_crossfade_s(to.item.crossfade_s.unwrap_or(usual_s), length_s(from), length_s(to))
}

/// At most half of either item, so that no more than two ever sound at once.
pub(crate) fn fitting_crossfade_s(wanted_s: f32, from_s: f64, to_s: f64) -> f64 {
    f64::from(wanted_s.clamp(0.0, LONGEST_CROSSFADE_S)).min(from_s.min(to_s) / 2.0)
}

/// Whether `to` is the next stretch of the same file, as in a cue sheet.
fn runs_on(from: &QueueItem, to: &QueueItem) -> bool {
    matches!((&from.source, &to.source),
        (Source::Library { path: a, .. }, Source::Library { path: b, .. }) if a == b)
        && from.span.end_s == Some(to.span.start_s)
}
