//! Ranked lists: each name's tracks, taken in turns, and then whatever else fits.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use segue_domain::{Candidate, Constraints, Facet, Part, Plan, Stance, TrackId, Wish};
use segue_language::label;
use segue_recommend::{Pick, Ranker, Wanted};

use super::{
    Chosen, FEWEST_TRACKS, MOST_TRACKS, Reach, Recall, Result, Selector,
    names::{self, Share, ShareKind},
};
use crate::PHRASES;

/// Of a title that shares a list with other names.
const MOST_VERSIONS: usize = 2;
/// Of X's own tracks in "like X", which are one in this many of the list.
const MOST_OWN: usize = 3;
const OWN_ONE_IN: usize = 5;
/// In "like X", the other tracks between two of X's own.
const BETWEEN_OWN: usize = 3;

impl Selector {
    /// Whole pieces, one after another.
    pub(super) async fn in_full(
        &self,
        shares: &[Share],
        wanted: &Wanted,
        length: usize,
    ) -> Result<Chosen> {
        let mut chosen = Chosen::default();
        let mut lists = Vec::new();
        for share in shares {
            lists.push((self.share_picks(share, wanted, 0, length, &mut chosen).await?, 0));
        }
        Ok(chosen.of(lists, length))
    }

    /// At most `length` tracks. `wanted` is not confined to the names of `shares`.
    pub(super) async fn ranked(
        &self,
        shares: &[Share],
        wanted: &Wanted,
        seed: u64,
        length: usize,
    ) -> Result<Chosen> {
        let is_confined = shares.iter().any(Share::is_firm);
        // Beside a firm name, "like this one" only orders its tracks.
        let shares: Vec<&Share> = shares
            .iter()
            .filter(|share| !is_confined || share.kind != ShareKind::LikedTracks)
            .collect();
        let has_others = !is_confined || shares.iter().any(|share| share.is_like());
        let mut chosen = Chosen::default();
        let others = match has_others {
            true => self.rank(wanted, seed, length, &mut chosen).await?,
            false => Vec::new(),
        };
        let mut lists = Vec::new();
        let mut unserved = Vec::new();
        for share in &shares {
            let most = match share.part.wish {
                Wish::Title { .. } => MOST_VERSIONS,
                _ if share.is_firm() => length,
                Wish::Like { .. } => (length / OWN_ONE_IN).clamp(1, MOST_OWN),
                _ => (2 * length).div_ceil(3 * shares.len()),
            };
            let most = most.max(if share.is_like() {
                FEWEST_TRACKS.saturating_sub(others.len())
            } else {
                0
            });
            let picks =
                self.share_picks(share, wanted, seed, most.min(length), &mut chosen).await?;
            if picks.is_empty() && !share.is_like() {
                unserved.push(share);
            }
            lists.push((picks, 1));
        }
        if lists.iter().any(|(picks, _)| !picks.is_empty()) || !others.is_empty() {
            chosen.notices.extend(unserved.iter().map(|share| {
                let fills = [("what", share.part.label.as_str().into())];
                PHRASES.say(share.plan.locale, "name-unserved", &fills)
            }));
        }
        let has_leaders = shares.iter().any(|share| !share.is_like());
        let each_round = match (is_confined, has_leaders) {
            (true, _) => 1,
            (false, true) => 0,
            (false, false) => BETWEEN_OWN,
        };
        lists.push((others, each_round));
        let mut chosen = chosen.of(lists, length);
        if !is_confined && wanted.is_choosy() && chosen.picks.len() < FEWEST_TRACKS.min(length) {
            chosen = self.padded(chosen, wanted, seed, length).await?;
        }
        Ok(chosen)
    }

    /// A plan that only leans to some names goes on with music like theirs.
    pub(super) async fn with_likenesses(&self, plan: &Plan, shares: &[Share]) -> Result<Plan> {
        let mut plan = names::unconfined(plan);
        let says_more = |part: &Part| {
            part.stance == Stance::Want && !names::is_name(part) && !part.wish.is_size()
        };
        if shares.iter().any(Share::is_firm) || plan.parts.iter().any(says_more) {
            return Ok(plan);
        }
        for share in shares {
            let tracks = self.admitted(&share.plan, Reach::Offered).await?;
            let wish = Wish::Like { tracks, name: share.part.label.clone() };
            let like = Part { wish, hard: false, ..share.part.clone() };
            plan.parts.push(Part { label: label(&like, plan.locale), ..like });
        }
        Ok(plan)
    }

    /// Leanings never leave the listener with nothing: the nearest tracks fill the list.
    async fn padded(
        &self,
        mut chosen: Chosen,
        wanted: &Wanted,
        seed: u64,
        length: usize,
    ) -> Result<Chosen> {
        let found = std::mem::take(&mut chosen.picks);
        let count = found.len();
        let length = if count == 0 { length } else { FEWEST_TRACKS.min(length) };
        let nearest = self.rank(&wanted.loosened(), seed, length + count, &mut chosen).await?;
        let chosen = chosen.of(vec![(found, 0), (nearest, 0)], length);
        Ok(Chosen { is_padded: chosen.picks.len() > count, ..chosen })
    }

    async fn share_picks(
        &self,
        share: &Share,
        wanted: &Wanted,
        seed: u64,
        most: usize,
        chosen: &mut Chosen,
    ) -> Result<Vec<Pick>> {
        let among = wanted.constraints.among.clone();
        let mut constraints = self.constraints(&share.plan, Reach::Offered, among);
        if !share.is_like()
            && let Some(untold) = self.untold(share, &constraints).await?
        {
            let fills = [("what", share.part.label.as_str().into())];
            chosen.notices.push(PHRASES.say(share.plan.locale, "name-untold", &fills));
            constraints = untold;
        }
        if share.kind != ShareKind::Piece {
            return self.rank(&wanted.among(constraints), seed, most, chosen).await;
        }
        let mut ids = self.graph.admitted(vec![constraints]).await?;
        ids.truncate(MOST_TRACKS);
        let tracks = in_own_order(&share.part.wish, self.graph.candidates(ids).await?);
        let picks = tracks.iter().take(most).map(|track| Pick::plain(track, 1.0)).collect();
        chosen.known.extend(tracks);
        Ok(picks)
    }

    /// For "jazz by X", when no track by X is known to be jazz: those of which neither a tag nor
    /// analysis tells yet.
    async fn untold(&self, share: &Share, strict: &Constraints) -> Result<Option<Constraints>> {
        let audible = |part: &Part| match part.wish {
            Wish::Concept { facet, .. } if part.hard && part.stance == Stance::Want => {
                Some(facet).filter(|facet| !matches!(facet, Facet::Language | Facet::Region))
            }
            _ => None,
        };
        let facets: Vec<Facet> = share.plan.parts.iter().filter_map(audible).collect();
        if facets.is_empty() || self.graph.count(vec![strict.clone()]).await? != [0] {
            return Ok(None);
        }
        let mut plan = share.plan.clone();
        plan.parts.retain(|part| audible(part).is_none());
        let loose = self.constraints(&plan, Reach::Offered, strict.among.clone());
        let mut ids = self.graph.admitted(vec![loose.clone()]).await?;
        ids.truncate(MOST_TRACKS);
        let is_untold = |track: &&Candidate| {
            track.acoustics.is_none() && track.traits.iter().all(|one| !facets.contains(&one.facet))
        };
        let tracks = self.graph.candidates(ids).await?;
        let untold: HashSet<TrackId> =
            tracks.iter().filter(is_untold).map(|track| track.id).collect();
        Ok((!untold.is_empty()).then(|| Constraints { among: Some(Arc::new(untold)), ..loose }))
    }

    pub(super) async fn rank(
        &self,
        wanted: &Wanted,
        seed: u64,
        length: usize,
        chosen: &mut Chosen,
    ) -> Result<Vec<Pick>> {
        let ranker = self.ranker(wanted, seed);
        let Recall { lanes, hits, tracks } = self.recall(&ranker, Ranker::depth(length)).await?;
        let picks = ranker.rank(&lanes, &hits, &tracks, length);
        chosen.known.extend(tracks);
        Ok(picks)
    }
}

impl Chosen {
    /// With the first `length` picks of the lists, taken [in turns](names::in_turns).
    fn of(self, lists: Vec<(Vec<Pick>, usize)>, length: usize) -> Self {
        let mut first_copy = HashMap::new();
        let stands_for: HashMap<TrackId, TrackId> = (self.known.iter())
            .map(|track| (track.id, *first_copy.entry(track.recording).or_insert(track.id)))
            .collect();
        let copy = |pick: &Pick| stands_for.get(&pick.track).copied().unwrap_or(pick.track);
        let mut picks = names::in_turns(lists, copy);
        picks.truncate(length);
        Self { picks, ..self }
    }
}

/// A title's versions, an album or a work, as they stand, each recording once.
fn in_own_order(piece: &Wish, mut tracks: Vec<Candidate>) -> Vec<Candidate> {
    let named = match piece {
        Wish::Work { tracks, .. } | Wish::Title { tracks, .. } => &tracks[..],
        _ => &[],
    };
    tracks.sort_by_key(|track| {
        (
            named.iter().position(|id| *id == track.id).unwrap_or(usize::MAX),
            track.album.as_ref().map(|album| album.id),
            track.disc_no.unwrap_or(1),
            track.track_no.unwrap_or(u16::MAX),
        )
    });
    let mut recordings = HashSet::new();
    tracks.retain(|track| recordings.insert(track.recording));
    tracks
}
