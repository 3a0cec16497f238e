//! The tracks that a journey may be made of.

use std::collections::HashMap;

use segue_domain::{ArtistId, Audible, Descriptors, RecordingId, TrackId};

use super::MAX_STAGES;

/// An analysed track, as sequencing sees it.
#[derive(Debug, Clone, PartialEq)]
pub struct Piece {
    pub id: TrackId,
    pub recording: RecordingId,
    pub artists: Vec<ArtistId>,
    pub duration_s: f64,
    /// `None` until its file has been read.
    pub audible: Option<Audible>,
    pub descriptors: Descriptors,
    /// From -1, dark, to 1, bright.
    pub valence: f32,
    /// Of unit length.
    pub timbre: Vec<f32>,
    /// From 0 to 1; 0.5 where the listener has shown nothing.
    pub taste: f32,
    /// From 0, rested, to 1, only just played.
    pub fatigue: f32,
}

impl Piece {
    /// How long it sounds.
    pub fn play_s(&self) -> f64 {
        self.audible.map_or(self.duration_s, |audible| audible.end_s - audible.start_s)
    }

    /// The cosine of the two timbres.
    pub fn likeness(&self, other: &Piece) -> f32 {
        segue_domain::dot(&self.timbre, &other.timbre)
    }

    pub fn shares_artist(&self, other: &Piece) -> bool {
        self.artists.iter().any(|artist| other.artists.contains(artist))
    }
}

/// Each track once, with its fit for every stage that may play it.
#[derive(Debug, Default, Clone)]
pub struct Pool {
    entries: Vec<Entry>,
    by_track: HashMap<TrackId, usize>,
    by_recording: HashMap<RecordingId, usize>,
}

#[derive(Debug, Clone)]
pub(super) struct Entry {
    pub piece: Piece,
    pub fits: [Option<f32>; MAX_STAGES],
    /// Where on a route it belongs, from 0 to 1.
    pub place: Option<f32>,
}

impl Pool {
    /// Lets `stage` play `piece`, with a fit from 0 to 1, and gives its index. A second copy of a
    /// recording counts as the first, so no sequence can hold both.
    pub fn offer(&mut self, stage: usize, piece: Piece, fit: f32) -> usize {
        let index = *self.by_recording.entry(piece.recording).or_insert(self.entries.len());
        self.by_track.insert(piece.id, index);
        if index == self.entries.len() {
            self.entries.push(Entry { piece, fits: [None; MAX_STAGES], place: None });
        }
        let known = &mut self.entries[index].fits[stage];
        *known = Some(known.map_or(fit, |known| known.max(fit)));
        index
    }

    /// Keeps a track, and its copies, out of every stage.
    pub fn withdraw(&mut self, track: TrackId) {
        if let Some(&index) = self.by_track.get(&track) {
            self.entries[index].fits = [None; MAX_STAGES];
        }
    }

    /// Places every track on the way from one stop to the next, by its sound. Each stop is a
    /// piece's index and its time, from 0 to 1; stage `n` is the one around stop `n`.
    pub fn lay_along(&mut self, stops: &[(usize, f32)]) {
        let ends: Vec<Piece> = stops.iter().map(|&(stop, _)| self.piece(stop).clone()).collect();
        let apart: Vec<f32> = ends.windows(2).map(|leg| 1.0 - leg[0].likeness(&leg[1])).collect();
        for entry in &mut self.entries {
            let near: Vec<f32> = ends.iter().map(|end| entry.piece.likeness(end)).collect();
            let nearness = |leg: usize| near[leg] + near[leg + 1];
            let Some(leg) = (0..apart.len()).max_by(|&a, &b| nearness(a).total_cmp(&nearness(b)))
            else {
                return;
            };
            // The projection of a unit vector on the line between two others.
            let share = 0.5 + (near[leg + 1] - near[leg]) / (2.0 * apart[leg].max(0.01));
            let (from, to) = (stops[leg].1, stops[leg + 1].1);
            entry.place = Some(from + (to - from) * share.clamp(0.0, 1.0));
        }
        for &(stop, at) in stops {
            self.entries[stop].place = Some(at);
        }
    }

    pub fn piece(&self, index: usize) -> &Piece {
        &self.entries[index].piece
    }

    pub fn set_audible(&mut self, index: usize, audible: Audible) {
        self.entries[index].piece.audible = Some(audible);
    }

    /// Makes a track less welcome, as if it had just played.
    pub fn tire(&mut self, index: usize) {
        self.entries[index].piece.fatigue = 1.0;
    }

    pub fn fit(&self, index: usize, stage: usize) -> Option<f32> {
        self.entries[index].fits[stage]
    }

    /// The pieces that `stage` may play, the best fit first.
    pub fn offers(&self, stage: usize) -> Vec<usize> {
        let fits = self.entries.iter().enumerate();
        let mut offers: Vec<_> =
            fits.filter_map(|(index, entry)| Some((index, entry.fits[stage]?))).collect();
        offers.sort_by(|a, b| b.1.total_cmp(&a.1));
        offers.into_iter().map(|(index, _)| index).collect()
    }

    /// The median length of a track.
    pub fn typical_s(&self) -> f64 {
        let mut lengths: Vec<f64> = self.entries.iter().map(|e| e.piece.duration_s).collect();
        lengths.sort_by(f64::total_cmp);
        lengths.get(lengths.len() / 2).map_or(1.0, |median| median.max(1.0))
    }

    pub(super) fn entries(&self) -> &[Entry] {
        &self.entries
    }
}
