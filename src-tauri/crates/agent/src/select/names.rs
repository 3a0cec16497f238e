//! Divides a plan among the names in it, so that each of them gets tracks.

use std::collections::HashSet;

use segue_domain::{Candidate, Constraints, Part, Plan, Stance, TrackId, Wish, fold};

use super::{Result, Selector};

/// One name's share of a plan.
#[derive(Debug)]
pub(super) struct Share {
    pub kind: ShareKind,
    /// The part that names it.
    pub part: Part,
    /// The plan with this name as a hard part, and without the others.
    pub plan: Plan,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ShareKind {
    /// A title, an album or a work.
    Piece,
    Artist,
    /// An artist's own tracks, in "like that artist".
    LikedArtist,
    /// Any other X's own tracks, in "like X".
    LikedTracks,
}

impl Share {
    pub fn is_like(&self) -> bool {
        matches!(self.kind, ShareKind::LikedArtist | ShareKind::LikedTracks)
    }

    /// A name that the list is confined to, with any others of its kind.
    pub fn is_firm(&self) -> bool {
        self.part.hard && !self.is_like()
    }
}

impl Selector {
    /// A share for each name: what was just said first, and otherwise in the plan's order.
    pub(super) async fn shares(&self, plan: &Plan) -> Result<Vec<Share>> {
        let mut tracks = Vec::new();
        for part in &plan.parts {
            let ids = match &part.wish {
                _ if part.stance == Stance::Avoid => Vec::new(),
                Wish::Title { tracks, .. } | Wish::Work { tracks, .. } => tracks.clone(),
                Wish::Like { tracks, .. } => tracks.iter().take(2).copied().collect(),
                Wish::Album { id, .. } => {
                    let album =
                        Constraints { albums: vec![*id], by_name: true, ..Default::default() };
                    self.graph.admitted(vec![album]).await?
                }
                _ => Vec::new(),
            };
            tracks.push(if ids.is_empty() {
                Vec::new()
            } else {
                self.graph.candidates(ids).await?
            });
        }
        Ok(divide(plan, &tracks))
    }
}

/// `tracks` holds, for each part, those of its piece, or the first of its "like X".
///
/// An artist or an album that has a named piece picks among its versions. Every other name is an
/// alternative.
fn divide(plan: &Plan, tracks: &[Vec<Candidate>]) -> Vec<Share> {
    let parts = || plan.parts.iter().zip(tracks);
    let narrows = |name: &Part, piece: &Part, tracks: &[Candidate]| {
        is_name(name)
            && is_piece(piece)
            && name != piece
            && tracks.iter().any(|track| has(name, track))
    };
    // "Hello by Adele" asks for one song; "Adele", and later "add Hello", for her others too.
    let only_narrows = |name: &Part| {
        parts().any(|(piece, tracks)| piece.origin == name.origin && narrows(name, piece, tracks))
    };
    // "Like X" keeps X's tracks out, which must not undo a wish for X.
    let common = parts().filter(|(part, tracks)| !is_name(part) && !is_like_artist(part, tracks));
    let common: Vec<&Part> = common.map(|(part, _)| part).collect();
    let mut shares = Vec::new();
    for (part, tracks) in
        parts().filter(|(part, _)| part.stance == Stance::Want && !only_narrows(part))
    {
        let (kind, wish) = match &part.wish {
            Wish::Artist { .. } => (ShareKind::Artist, part.wish.clone()),
            wish if wish.names_a_piece() => (ShareKind::Piece, wish.clone()),
            Wish::Like { tracks: own, .. } if is_like_artist(part, tracks) => {
                (ShareKind::LikedArtist, Wish::Tracks { tracks: own.clone() })
            }
            Wish::Like { tracks: own, .. } if own.len() > 1 => {
                (ShareKind::LikedTracks, Wish::Tracks { tracks: own.clone() })
            }
            _ => continue,
        };
        let kept = common.iter().filter(|other| kind == ShareKind::Artist || !is_like(other));
        let kept = kept.map(|&other| {
            let rules_out = matches!(other.wish, Wish::Artist { .. }) && is_like(part);
            Part { hard: other.hard || rules_out, ..other.clone() }
        });
        let own = Part { wish, ..part.clone() };
        let narrowing = plan.parts.iter().filter(|name| narrows(name, part, tracks)).cloned();
        let named = [own].into_iter().chain(narrowing).map(|name| Part { hard: true, ..name });
        let plan =
            Plan { locale: plan.locale, parts: kept.chain(named).collect(), ..Plan::default() };
        shares.push(Share { kind, part: part.clone(), plan });
    }
    shares.sort_by_key(|share| share.part.origin);
    shares
}

/// The plan with every wanted name made hard, or soft.
fn with_names(plan: &Plan, hard: bool) -> Plan {
    let mut plan = plan.clone();
    plan.parts.iter_mut().filter(|part| is_name(part)).for_each(|part| part.hard = hard);
    plan
}

/// The plan confined to its names, the soft ones too.
pub(super) fn insisting(plan: &Plan) -> Plan {
    with_names(plan, true)
}

/// The plan no longer confined to its names. Its parts keep their places.
pub(super) fn unconfined(plan: &Plan) -> Plan {
    with_names(plan, false)
}

/// A wanted artist, title, album or work.
pub(crate) fn is_name(part: &Part) -> bool {
    is_piece(part) || part.stance == Stance::Want && matches!(part.wish, Wish::Artist { .. })
}

pub(super) fn is_piece(part: &Part) -> bool {
    part.stance == Stance::Want && part.wish.names_a_piece()
}

fn is_like(part: &Part) -> bool {
    part.stance == Stance::Want && matches!(part.wish, Wish::Like { .. })
}

fn is_like_artist(part: &Part, tracks: &[Candidate]) -> bool {
    let Wish::Like { name, .. } = &part.wish else { return false };
    let name = fold::identity(name);
    tracks.iter().flat_map(|track| &track.artists).any(|one| fold::identity(&one.name) == name)
}

/// Whether a track is by that artist, or on that album.
fn has(name: &Part, track: &Candidate) -> bool {
    match name.wish {
        Wish::Artist { id, .. } => track.artists.iter().any(|artist| artist.id == id),
        Wish::Album { id, .. } => track.album.as_ref().is_some_and(|album| album.id == id),
        _ => false,
    }
}

/// Takes from the lists in turn, each its number of items a round, and no track twice. A list
/// whose number is 0 waits until the others are used up.
pub(super) fn in_turns<T>(lists: Vec<(Vec<T>, usize)>, track: impl Fn(&T) -> TrackId) -> Vec<T> {
    let mut lists: Vec<_> =
        lists.into_iter().map(|(list, each)| (list.into_iter(), each)).collect();
    let mut seen = HashSet::new();
    let mut taken = Vec::new();
    loop {
        let before = taken.len();
        for (list, each) in &mut lists {
            taken.extend(list.filter(|item| seen.insert(track(item))).take(*each));
        }
        if taken.len() == before {
            break;
        }
    }
    let waiting = lists.into_iter().flat_map(|(list, _)| list);
    taken.extend(waiting.filter(|item| seen.insert(track(item))));
    taken
}
