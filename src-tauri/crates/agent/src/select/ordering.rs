//! Lists whose order a fact decides: the most played, the longest, a collection as it stands.

use std::collections::HashSet;

use segue_domain::{Order, Part, Plan, Stance, TrackId, Wish};
use segue_library::{Inventory, InventoryTrack};
use segue_recommend::{Pick, Wanted};

use super::{
    Chosen, FEWEST_TRACKS, Reach, Result, Selector,
    facts::{Plays, times},
    names,
};

/// How many tracks are put to the plan's leanings at a time.
const BATCH: usize = 256;
/// How far down the order tracks are sought that suit the leanings.
const MOST_JUDGED: usize = 20 * BATCH;

/// What puts a list in order, in place of ranking.
pub(super) enum Sequence<'a> {
    By(Order),
    Collection(&'a str),
}

impl<'a> Sequence<'a> {
    /// The order that the plan states. A plan that only names a collection keeps its order, and
    /// one that only filters by when tracks were added or played has the latest first.
    pub fn of(plan: &'a Plan) -> Option<Self> {
        let is_wanted = |part: &&Part| part.stance == Stance::Want && !part.wish.is_size();
        let wanted: Vec<&Part> = plan.parts.iter().filter(is_wanted).collect();
        let stated = wanted.iter().rev().find_map(|part| match part.wish {
            Wish::Order { by } => Some(by),
            _ => None,
        });
        let implied = wanted.iter().find_map(|part| match part.wish {
            Wish::Added { .. } => Some(Order::RecentlyAdded),
            Wish::Played { .. } => Some(Order::RecentlyPlayed),
            _ => None,
        });
        let only_facts = wanted.iter().all(|part| part.wish.is_library_fact());
        match wanted[..] {
            [Part { wish: Wish::Collection { name }, hard: true, .. }] => {
                Some(Self::Collection(name))
            }
            _ => stated.or(implied.filter(|_| only_facts)).map(Self::By),
        }
    }
}

impl Selector {
    /// The first `length` tracks of the sequence that the plan admits, each recording once.
    pub(super) async fn in_sequence(
        &self,
        plan: &Plan,
        sequence: &Sequence<'_>,
        wanted: &Wanted,
        seed: u64,
        length: usize,
    ) -> Result<Chosen> {
        let inventory = self.inventory().await?;
        let insisting = names::insisting(plan);
        let mut admitted = self.admitted(&insisting, Reach::Offered).await?;
        if admitted.is_empty() && insisting != *plan {
            admitted = self.admitted(plan, Reach::Offered).await?;
        }
        let mut tracks: Vec<&InventoryTrack> = match sequence {
            Sequence::By(by) => {
                let plays = self.plays_for(*by, plan, &inventory).await?;
                sorted(*by, admitted.iter().filter_map(|id| inventory.get(*id)), &plays, seed)
            }
            Sequence::Collection(name) => {
                let admitted: HashSet<TrackId> = admitted.into_iter().collect();
                let held = self.collection_tracks(name).await?.into_iter();
                held.filter(|id| admitted.contains(id)).filter_map(|id| inventory.get(id)).collect()
            }
        };
        tracks.truncate(MOST_JUDGED);
        let mut recordings = HashSet::new();
        tracks.retain(|track| recordings.insert(track.recording));
        let ids: Vec<TrackId> = tracks.iter().map(|track| track.id).collect();
        self.first_that_suit(&ids, wanted, length).await
    }

    /// The plays that an order needs: none, unless it goes by them.
    pub(super) async fn plays_for(
        &self,
        by: Order,
        plan: &Plan,
        inventory: &Inventory,
    ) -> Result<Plays> {
        match by {
            Order::MostPlayed | Order::LeastPlayed | Order::RecentlyPlayed => {
                self.plays(plan, inventory).await
            }
            _ => Ok(Plays::new()),
        }
    }

    /// Where too few suit the leanings, the first of the others join them, in their places.
    async fn first_that_suit(
        &self,
        tracks: &[TrackId],
        wanted: &Wanted,
        length: usize,
    ) -> Result<Chosen> {
        let mut suiting = Vec::new();
        let mut others = Vec::new();
        for batch in tracks.chunks(BATCH) {
            if suiting.len() >= length {
                break;
            }
            for track in self.graph.candidates(batch.into()).await? {
                if wanted.suits(&track, &self.hearing) {
                    suiting.push(track);
                } else if others.len() < FEWEST_TRACKS {
                    others.push(track);
                }
            }
        }
        others.truncate(FEWEST_TRACKS.min(length).saturating_sub(suiting.len()));
        let is_padded = !others.is_empty();
        suiting.truncate(length);
        if is_padded {
            suiting.extend(others);
            suiting.sort_by_key(|track| tracks.iter().position(|id| *id == track.id));
        }
        let pick = |track| Pick {
            grounds: wanted.grounds(track, &self.hearing),
            ..Pick::plain(track, 1.0)
        };
        let picks = suiting.iter().map(pick).collect();
        Ok(Chosen { picks, known: suiting, is_padded, ..Chosen::default() })
    }
}

/// A track's place in an order, the lowest first; `None` where that is not known.
pub(super) fn place(by: Order, track: &InventoryTrack, plays: &Plays) -> Option<f64> {
    let played = || plays.get(&track.recording);
    Some(match by {
        Order::MostPlayed => -f64::from(played()?.times),
        Order::LeastPlayed => f64::from(times(plays, track)),
        Order::RecentlyPlayed => -(played().filter(|count| count.last.0 > 0)?.last.0 as f64),
        Order::RecentlyAdded => -(track.added_at.0 as f64),
        Order::FirstAdded => track.added_at.0 as f64,
        Order::Longest => -track.duration_s?,
        Order::Shortest => track.duration_s?,
        Order::Fastest => -f64::from(track.bpm?),
        Order::Slowest => f64::from(track.bpm?),
        Order::Newest => -f64::from(track.year?),
        Order::Oldest => f64::from(track.year?),
    })
}

/// Ties keep the order of import, so albums stay whole. Among the least played, where most of a
/// library may tie, the seed decides.
fn sorted<'a>(
    by: Order,
    tracks: impl Iterator<Item = &'a InventoryTrack>,
    plays: &Plays,
    seed: u64,
) -> Vec<&'a InventoryTrack> {
    let tie = |track: TrackId| match by {
        Order::LeastPlayed => xxhash_rust::xxh3::xxh3_64_with_seed(&track.0.to_le_bytes(), seed),
        _ => track.0.into(),
    };
    let placed = tracks.filter_map(|track| Some((place(by, track, plays)?, tie(track.id), track)));
    let mut placed: Vec<_> = placed.collect();
    placed.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    placed.into_iter().map(|(.., track)| track).collect()
}
