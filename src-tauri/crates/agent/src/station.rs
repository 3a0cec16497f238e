//! What the endless DJ plays from: one request, asked again before every pick.

use segue_domain::{Descriptors, Locale, Plan, RecordingId, Stance, Track, TrackId, Wish};
use segue_recommend::{Dj, journey::Piece};

use crate::journey::{Navigator, Result, like, refusal};

const OFFERS: usize = 300;
/// Enough of an artist's tracks to tell their sound.
const MOST_SEEDS: usize = 40;

pub struct Station {
    /// As the listener would call it.
    pub name: String,
    plan: Plan,
    /// The artist's or the album's own tracks, which play among those that sound like them.
    own: Vec<TrackId>,
    seed: u64,
    dj: Dj,
}

/// What the listener made of a track.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reaction {
    Heard,
    Skipped,
    Liked,
}

impl Station {
    /// `None` for a request that has an end, such as an album, or that asks for no music.
    pub fn for_request(name: &str, mut plan: Plan, seed: u64) -> Option<Self> {
        let has_an_end =
            plan.parts.iter().any(|part| part.stance == Stance::Want && part.wish.names_a_piece());
        plan.parts.retain(|part| !matches!(part.wish, Wish::Count { .. } | Wish::Duration { .. }));
        (!has_an_end && !plan.parts.is_empty()).then(|| Self::new(name, plan, seed))
    }

    /// Music that sounds like `tracks`, without them.
    pub fn after(name: &str, tracks: &[TrackId], locale: Locale, seed: u64) -> Self {
        let spread = tracks.iter().copied().step_by(tracks.len().div_ceil(MOST_SEEDS).max(1));
        Self::new(name, like(locale, spread.collect(), name), seed)
    }

    /// Music that sounds like `tracks`, with them among it.
    pub fn around(name: &str, tracks: &[TrackId], locale: Locale, seed: u64) -> Self {
        let own = tracks.iter().copied().step_by(tracks.len().div_ceil(OFFERS).max(1)).collect();
        Self { own, ..Self::after(name, tracks, locale, seed) }
    }

    fn new(name: &str, plan: Plan, seed: u64) -> Self {
        Self { name: name.into(), plan, own: Vec::new(), seed, dj: Dj::new(seed) }
    }

    /// Notes tracks that were queued by other means, in order.
    pub async fn follow(&mut self, navigator: &Navigator, tracks: &[TrackId]) -> Result<()> {
        navigator.selector.pieces(tracks).await?.iter().for_each(|piece| self.dj.follow(piece));
        Ok(())
    }

    /// Whether the DJ has changed direction, so that its waiting picks should go.
    pub async fn heed(
        &mut self,
        navigator: &Navigator,
        track: TrackId,
        reaction: Reaction,
    ) -> Result<bool> {
        match (reaction, navigator.selector.pieces(&[track]).await?.first()) {
            (Reaction::Skipped, Some(piece)) => return Ok(self.dj.skipped(piece)),
            (Reaction::Liked, Some(piece)) => self.dj.liked(piece),
            _ => self.dj.heard(),
        }
        Ok(false)
    }

    /// The first picks. An artist's or an album's radio opens with one of its own.
    pub async fn open(&mut self, navigator: &Navigator, count: usize) -> Result<Vec<TrackId>> {
        let mut picks = Vec::new();
        if let Some(Wish::Like { tracks, .. }) = self.plan.parts.first().map(|part| &part.wish) {
            if navigator.selector.pieces(tracks).await?.is_empty() {
                return Err(refusal(self.plan.locale, "unheard-seed", &[]));
            }
            let own = self.own_offers(navigator, 1.0).await?;
            picks.extend(self.dj.pick(&own).map(|piece| piece.id));
        }
        picks.extend(self.pick(navigator, count - picks.len()).await?);
        if picks.is_empty() { Err(refusal(self.plan.locale, "off-air", &[])) } else { Ok(picks) }
    }

    /// Fewer than `count` only when nothing at all fits.
    pub async fn pick(&mut self, navigator: &Navigator, count: usize) -> Result<Vec<TrackId>> {
        let mut offers = navigator.selector.offers(&self.plan, self.seed, OFFERS).await?;
        let best = offers.iter().map(|&(_, fit)| fit).fold(0.0, f32::max);
        let own = self.own_offers(navigator, best).await?;
        offers.retain(|(piece, _)| own.iter().all(|(own, _)| own.recording != piece.recording));
        offers.extend(own);
        if offers.is_empty() && !self.follows_a_sound() {
            let tagged = navigator.selector.select(&self.plan, self.seed, Some(OFFERS)).await?;
            offers
                .extend(tagged.tracks.iter().map(|ranked| (unheard(&ranked.track), ranked.score)));
        }
        Ok((0..count).map_while(|_| Some(self.dj.pick(&offers)?.id)).collect())
    }

    fn follows_a_sound(&self) -> bool {
        self.plan.parts.iter().any(|part| matches!(part.wish, Wish::Like { .. }))
    }

    async fn own_offers(&self, navigator: &Navigator, fit: f32) -> Result<Vec<(Piece, f32)>> {
        let mut tracks = navigator.library.tracks(navigator.profile, &self.own).await?;
        tracks.retain(|track| !track.disliked);
        let ids: Vec<_> = tracks.iter().map(|track| track.id).collect();
        Ok(navigator.selector.pieces(&ids).await?.into_iter().map(|piece| (piece, fit)).collect())
    }
}

/// A track that is known by its tags alone, for a library that is still being analysed.
fn unheard(track: &Track) -> Piece {
    Piece {
        id: track.id,
        // Counted from the far end, so that it is no analysed track's.
        recording: RecordingId(u32::MAX - track.id.0),
        artists: track.artist_ids.clone(),
        duration_s: track.duration_s.unwrap_or_default(),
        audible: None,
        descriptors: Descriptors::default(),
        valence: 0.0,
        timbre: Vec::new(),
        taste: 0.5,
        fatigue: 0.0,
    }
}
