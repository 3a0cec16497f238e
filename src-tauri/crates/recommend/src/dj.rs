//! The endless DJ's next pick.
//!
//! Every pick is judged against the request that started the radio, never against the picks
//! before it, so the music cannot wander off. Likes and skips steer within the request, and fade.

use std::collections::{HashMap, VecDeque};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use segue_domain::RecordingId;

use crate::journey::{Piece, Transition};

const FIT: f32 = 5.0;
const TASTE: f32 = 1.0;
const TRANSITION: f32 = 1.5;
const FATIGUE: f32 = 1.0;
const LUCK: f32 = 0.6;
/// A repeat comes before a track that fits this much worse.
const REPEAT: f32 = 0.3 * FIT;
/// For an artist heard one, two and three picks ago.
const SAME_ARTIST: [f32; 3] = [1.5, 0.8, 0.4];
/// How far back no track repeats, where the offers are enough.
const NO_REPEAT: usize = 50;

/// Steers, in points for each standard deviation of likeness among the offers.
const LIKE: f32 = 1.0;
const SKIP: f32 = -0.25;
const TURN: f32 = -1.2;
/// What is left of a steer after each pick.
const FADE: f32 = 0.85;

pub struct Dj {
    rng: ChaCha8Rng,
    /// The latest first.
    recent: VecDeque<Piece>,
    /// The count of `played` at each recording's last turn.
    last_played: HashMap<RecordingId, usize>,
    played: usize,
    steers: Vec<(Piece, f32)>,
    /// The track before this one, if it was skipped.
    skipped: Option<Piece>,
}

impl Dj {
    pub fn new(seed: u64) -> Self {
        Self {
            rng: ChaCha8Rng::seed_from_u64(seed),
            recent: VecDeque::new(),
            last_played: HashMap::new(),
            played: 0,
            steers: Vec::new(),
            skipped: None,
        }
    }

    /// Notes a track in the queue, so that the next pick follows it and does not repeat it.
    pub fn follow(&mut self, piece: &Piece) {
        self.played += 1;
        self.last_played.insert(piece.recording, self.played);
        self.recent.push_front(piece.clone());
        self.recent.truncate(SAME_ARTIST.len());
    }

    pub fn liked(&mut self, piece: &Piece) {
        self.skipped = None;
        self.steers.push((piece.clone(), LIKE));
    }

    /// A track was heard for long enough not to count as skipped.
    pub fn heard(&mut self) {
        self.skipped = None;
    }

    /// Whether this is the second quick skip in a row, after which waiting picks should go.
    pub fn skipped(&mut self, piece: &Piece) -> bool {
        let Some(first) = self.skipped.take() else {
            self.skipped = Some(piece.clone());
            self.steers.push((piece.clone(), SKIP));
            return false;
        };
        self.steers.retain(|&(_, strength)| strength < 0.0);
        self.steers.extend([(first, TURN), (piece.clone(), TURN)]);
        // A smooth join with what was just refused would lead straight back to it.
        self.recent.clear();
        true
    }

    /// The next track among `offers`, each with its fit for the request. There is one whenever
    /// anything is offered: a small library goes round again.
    pub fn pick<'a>(&mut self, offers: &'a [(Piece, f32)]) -> Option<&'a Piece> {
        let steering = self.steering(offers);
        let rest = NO_REPEAT.min(offers.len() / 2);
        let luck: Vec<f32> = offers.iter().map(|_| LUCK * self.rng.random::<f32>()).collect();
        let scored = offers.iter().enumerate().filter_map(|(index, (piece, fit))| {
            let ago = self.last_played.get(&piece.recording).map(|turn| self.played - turn);
            let repeat = ago.map_or(0.0, |ago| REPEAT * (1.0 + rest as f32 / (ago + 1) as f32));
            let score = FIT * fit + self.welcome(piece) + steering[index] + luck[index] - repeat;
            ago.is_none_or(|ago| ago >= rest).then_some((piece, score))
        });
        let (piece, _) = scored.max_by(|a, b| a.1.total_cmp(&b.1))?;
        self.follow(piece);
        self.steers.retain_mut(|(_, strength)| {
            *strength *= FADE;
            strength.abs() > 0.05
        });
        Some(piece)
    }

    /// How well a track suits the listener, and the tracks just before it.
    fn welcome(&self, piece: &Piece) -> f32 {
        let join = self.recent.front().map_or(0.0, |last| Transition::between(last, piece).cost());
        let same_artist = self.recent.iter().zip(SAME_ARTIST);
        let crowding: f32 =
            same_artist.filter(|(other, _)| other.shares_artist(piece)).map(|(_, c)| c).sum();
        TASTE * piece.taste - FATIGUE * piece.fatigue - TRANSITION * join - crowding
    }

    /// Likeness is standardised, so that a steer is felt alike in a narrow request and a wide one.
    fn steering(&self, offers: &[(Piece, f32)]) -> Vec<f32> {
        let mut steering = vec![0.0; offers.len()];
        for (towards, strength) in &self.steers {
            let likeness: Vec<f32> = offers.iter().map(|(p, _)| p.likeness(towards)).collect();
            let mean = likeness.iter().sum::<f32>() / offers.len() as f32;
            let squares: f32 = likeness.iter().map(|like| (like - mean).powi(2)).sum();
            let spread = (squares / offers.len() as f32).sqrt().max(0.01);
            for (total, like) in steering.iter_mut().zip(likeness) {
                *total += strength * ((like - mean) / spread).clamp(-1.0, 2.0);
            }
        }
        steering
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::journey::fixtures::library;

    /// A request for driving music.
    fn offers(tracks: u32) -> Vec<(Piece, f32)> {
        let fitted = library(tracks, 240.0).into_iter().map(|p| (p.descriptors.energy, p));
        fitted.map(|(fit, piece)| (piece, fit)).collect()
    }

    fn picks(dj: &mut Dj, offers: &[(Piece, f32)], count: usize) -> Vec<Piece> {
        (0..count).map(|_| dj.pick(offers).unwrap().clone()).collect()
    }

    fn mean(pieces: &[Piece], measure: impl Fn(&Piece) -> f32) -> f32 {
        pieces.iter().map(measure).sum::<f32>() / pieces.len() as f32
    }

    #[test]
    fn it_does_not_drift_from_the_request() {
        let played = picks(&mut Dj::new(1), &offers(300), 600);
        assert!(mean(&played[550..], |piece| piece.descriptors.energy) > 0.75);
        let distinct = |run: &[Piece]| run.iter().map(|p| p.id).collect::<HashSet<_>>().len();
        assert!(played.windows(NO_REPEAT).all(|run| distinct(run) == NO_REPEAT));
    }

    #[test]
    fn it_never_runs_out() {
        assert_eq!(picks(&mut Dj::new(1), &offers(1), 5).len(), 5);
        let played = picks(&mut Dj::new(1), &offers(3), 30);
        assert!(played.windows(2).all(|pair| pair[0].id != pair[1].id));
        assert!(Dj::new(1).pick(&[]).is_none());
    }

    #[test]
    fn two_quick_skips_turn_away_at_once() {
        let (mut dj, offers) = (Dj::new(2), offers(300));
        let refused = picks(&mut dj, &offers, 2);
        assert!(!dj.skipped(&refused[0]));
        assert!(dj.skipped(&refused[1]));
        let next = picks(&mut dj, &offers, 3);
        assert!(next.iter().all(|piece| piece.likeness(&refused[1]) < 0.5));
        assert!(mean(&next, |piece| piece.descriptors.energy) > 0.75);
    }

    #[test]
    fn skips_with_a_listen_between_do_not_turn() {
        let (mut dj, offers) = (Dj::new(2), offers(10));
        dj.skipped(&offers[0].0);
        dj.heard();
        assert!(!dj.skipped(&offers[1].0));
    }

    #[test]
    fn a_like_pulls_towards_the_track() {
        let offers = offers(300);
        let unsteered = picks(&mut Dj::new(3), &offers, 5);
        let distance = |piece: &Piece| -mean(&unsteered, |other| other.likeness(piece));
        let far = offers.iter().map(|(p, _)| p).max_by(|a, b| distance(a).total_cmp(&distance(b)));
        let (mut dj, liked) = (Dj::new(3), far.unwrap());
        dj.liked(liked);
        assert!(mean(&picks(&mut dj, &offers, 5), |piece| piece.likeness(liked)) > 0.7);
    }
}
