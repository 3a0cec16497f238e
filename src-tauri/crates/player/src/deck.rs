//! One item, decoded some way ahead; and a voice, which brings decks to the output's rate.

use std::collections::VecDeque;

use segue_domain::{QueueItem, Source};
use segue_media::audio::{AudioError, Decoder, Resampler};

use crate::mixer::LONGEST_CROSSFADE_S;
use crate::{Frame, frames};

/// A deck decodes this much faster than it plays, until it is a whole crossfade ahead. So it starts
/// at once, and yet meets the item's real end with over half of it in hand.
const READ_AHEAD_PACE: usize = 3;
const BLOCK_FRAMES: usize = 1024;
/// An instant change of gain between two gapless tracks is heard as a click.
const GAIN_RAMP_S: f32 = 0.02;

pub(crate) struct Deck {
    pub item: QueueItem,
    decoder: Decoder,
    ahead: VecDeque<Frame>,
    is_decoded: bool,
    /// Why decoding stopped early, until someone takes it to report.
    pub fault: Option<AudioError>,
}

impl Deck {
    pub fn open(item: QueueItem, from_s: f64) -> Result<Self, String> {
        let mut decoder = open_decoder(&item)?;
        if from_s > 0.0 {
            decoder.seek(from_s).map_err(|error| error.to_string())?;
        }
        let mut deck =
            Self { item, decoder, ahead: VecDeque::new(), is_decoded: false, fault: None };
        deck.read_ahead(BLOCK_FRAMES);
        if deck.ahead.is_empty() && from_s == 0.0 {
            return Err(deck.fault.map_or("it holds no sound".into(), |fault| fault.to_string()));
        }
        Ok(deck)
    }

    pub fn rate(&self) -> u32 {
        self.decoder.rate()
    }

    /// Exact once the deck has met the end.
    pub fn duration_s(&self) -> Option<f64> {
        if self.is_decoded { Some(self.decoder.position_s()) } else { self.decoder.duration_s() }
    }

    fn read_ahead(&mut self, more: usize) {
        let most = frames(f64::from(LONGEST_CROSSFADE_S) + 1.0, self.rate()) as usize;
        let wanted = (self.ahead.len() + more).min(most);
        let is_mono = self.decoder.channels() == 1;
        while !self.is_decoded && self.ahead.len() < wanted {
            match self.decoder.next_block() {
                Ok(Some(block)) if is_mono => self.ahead.extend(block.iter().map(|&s| [s, s])),
                Ok(Some(block)) => self.ahead.extend(block.as_chunks().0),
                end => (self.is_decoded, self.fault) = (true, end.err()),
            }
        }
    }

    fn gain(&self) -> f32 {
        10f32.powf(self.item.gain_db / 20.0)
    }
}

pub(crate) fn open_decoder(item: &QueueItem) -> Result<Decoder, String> {
    match &item.source {
        Source::Library { path, .. } | Source::Staged { path } => {
            Decoder::open(path, item.span).map_err(|error| error.to_string())
        }
        Source::Remote { .. } => Err("it has to be downloaded before it can play".into()),
    }
}

/// Decks of one rate can follow each other through one voice. They then share a resampler, whose
/// filter would otherwise ring at the join.
pub(crate) struct Voice {
    pub deck: Deck,
    resampler: Resampler,
    gain: f32,
    /// Frames given to the resampler, and frames handed out.
    fed: u64,
    emitted: u64,
    block: Vec<f32>,
    ready: Vec<f32>,
}

impl Voice {
    pub fn new(deck: Deck, rate: u32) -> Result<Self, String> {
        let resampler = Resampler::new(deck.rate(), rate, 2).map_err(|error| error.to_string())?;
        let (block, ready) = Default::default();
        Ok(Self { gain: deck.gain(), deck, resampler, fed: 0, emitted: 0, block, ready })
    }

    /// Output frames to the end of the deck, once that is known.
    pub fn remaining(&self) -> Option<u64> {
        let end = self.resampler.frames_out(self.fed + self.deck.ahead.len() as u64);
        self.deck.is_decoded.then(|| end.saturating_sub(self.emitted))
    }

    /// Whether all of the deck has gone into the resampler, so that another can take its place.
    pub fn is_spent(&self) -> bool {
        self.deck.is_decoded && self.deck.ahead.is_empty()
    }

    /// Resamples another block of the deck.
    pub fn feed(&mut self) {
        self.deck.read_ahead(READ_AHEAD_PACE * BLOCK_FRAMES);
        let count = BLOCK_FRAMES.min(self.deck.ahead.len());
        let (target, step) = (self.deck.gain(), 1.0 / (GAIN_RAMP_S * self.deck.rate() as f32));
        self.block.clear();
        for [left, right] in self.deck.ahead.drain(..count) {
            self.gain = target.clamp(self.gain - step, self.gain + step);
            self.block.extend([left * self.gain, right * self.gain]);
        }
        self.fed += count as u64;
        self.resampler.process(&self.block, &mut self.ready);
    }

    /// Releases what the resampler holds back. Nothing may be fed after this.
    pub fn flush(&mut self) {
        self.resampler.finish(&mut self.ready);
    }

    /// Makes `count` frames ready, or as many as the deck has left.
    pub fn prepare(&mut self, count: usize) {
        while self.ready() < count && !self.is_spent() {
            self.feed();
        }
    }

    pub fn ready(&self) -> usize {
        self.ready.len() / 2
    }

    /// Hands out up to `count` of the frames that are ready.
    pub fn emit(&mut self, count: usize, out: &mut Vec<Frame>) {
        let count = count.min(self.ready());
        out.extend_from_slice(&self.ready.as_chunks().0[..count]);
        self.ready.drain(..count * 2);
        self.emitted += count as u64;
    }
}
