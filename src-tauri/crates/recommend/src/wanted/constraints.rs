//! The hard parts of a plan, as what the graph may return.

use std::collections::{BTreeMap, HashSet};

use segue_domain::{
    Candidate, ConceptId, Constraints, Facet, Gauge, Order, Origin, Part, Stance, Test, TrackId,
    Wish,
};

use super::{aspect::range, kinds_of, occasions};
use crate::{Hearing, Taste, sounds::SOUNDS};

/// To keep a kind out, the ear must be clearly against it.
const CAUTION: f32 = 0.7;
const VOCAL_CAUTION: f32 = 0.25;

/// Which tracks a plan may reach.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// Those that may be offered to this listener.
    Offered,
    /// All that the library has, whatever the listener thinks of them: for a question.
    Owned,
}

/// The request outranks taste: what the profile rules out yields to what was asked for.
pub fn constraints(
    parts: &[Part],
    seeds: &[Candidate],
    reach: Reach,
    asked: &Gauge,
    hearing: &Hearing,
    taste: &Taste,
) -> Constraints {
    let names_tracks = reach == Reach::Owned || parts.iter().any(Part::asks_for_a_piece);
    let mut all = Constraints { by_name: names_tracks, ..Constraints::default() };
    if !names_tracks {
        all.never.extend(taste.log.unwelcome());
    }
    let ruled_out = taste.stated.iter().filter(|rule| {
        rule.stance == Stance::Avoid
            && !names_tracks
            && !parts.iter().any(|part| overrules(part, rule, hearing))
    });
    let mut named = HashSet::new();
    let mut alternatives = BTreeMap::<Facet, Vec<Test>>::new();
    for part in parts.iter().chain(ruled_out) {
        match (&part.wish, part.stance) {
            (Wish::Like { tracks, .. }, _) => all.never.extend(tracks),
            _ if !part.hard => {}
            (Wish::Concept { id, facet }, Stance::Want) => {
                alternatives.entry(*facet).or_default().push(concept_test(
                    id,
                    *facet,
                    Stance::Want,
                    hearing,
                ));
            }
            (Wish::Concept { id, facet }, stance) => {
                let test = concept_test(id, *facet, stance, hearing);
                let apart =
                    |ear| if *facet == Facet::Mood { hearing.apart_from(ear, asked) } else { ear };
                // A standing dislike of an instrument removes only what is heard to have it. With
                // the caution of one request, it would remove most of every genre that uses it.
                let is_standing = *facet == Facet::Instrument && part.origin == Origin::Remembered;
                let relaxed = |ear: Gauge| if is_standing { ear.raised(-CAUTION) } else { ear };
                all.tests
                    .push(vec![Test { ear: test.ear.clone().map(apart).map(relaxed), ..test }]);
            }
            (Wish::Vocals, stance) => all.tests.push(vec![vocals_test(stance, hearing)]),
            (Wish::Artist { id, .. }, Stance::Want) => all.artists.push(*id),
            (Wish::Artist { id, .. }, Stance::Avoid) => all.not_artists.push(*id),
            (Wish::Album { id, .. }, Stance::Want) => all.albums.push(*id),
            (Wish::Album { id, .. }, Stance::Avoid) => all.not_albums.push(*id),
            (Wish::Favourites, stance) => {
                narrow(&mut all, taste.log.favourites().collect(), stance)
            }
            (Wish::PlayedLately { days }, stance) => {
                narrow(&mut all, taste.log.played_within(*days).collect(), stance)
            }
            (Wish::Title { tracks, .. } | Wish::Work { tracks, .. }, Stance::Want) => {
                named.extend(tracks)
            }
            (
                Wish::Title { tracks, .. } | Wish::Work { tracks, .. } | Wish::Tracks { tracks },
                stance,
            ) => {
                narrow(&mut all, tracks.iter().copied().collect(), stance);
            }
            (wish, stance) => all.ranges.extend(range(wish, stance)),
        }
    }
    if !named.is_empty() {
        narrow(&mut all, named, Stance::Want);
    }
    all.by_name |= !all.artists.is_empty() || parts.iter().any(names_a_place);
    // Beside a name or the listener's own lists, they only come last.
    let is_open = !all.by_name && all.only.is_none() && !parts.iter().any(sets_its_own_bounds);
    let is = if is_open { occasions::unasked(parts, seeds, hearing) } else { Vec::new() };
    if !is.is_empty() {
        let stance = Stance::Avoid;
        all.tests.push(vec![Test { stance, is, is_not: Vec::new(), ear: None, sung: false }]);
    }
    all.tests.extend(alternatives.into_values());
    all
}

/// Whether a part of a request asks for what a rule of taste avoids.
pub fn overrules(part: &Part, rule: &Part, hearing: &Hearing) -> bool {
    part.stance == Stance::Want
        && match (&part.wish, &rule.wish) {
            (Wish::Concept { id, .. }, Wish::Concept { id: avoided, .. }) => {
                id == avoided || hearing.concepts.is_a(id, avoided)
            }
            // Asking for an artist is not asking for the one song of theirs that is unwelcome.
            (asked, avoided) if avoided.names_a_piece() => asked == avoided,
            (Wish::Artist { .. } | Wish::Favourites, _)
                if part.hard && part.origin != Origin::Remembered =>
            {
                true
            }
            (wish, _) if is_the_listeners_own(wish) => true,
            (Wish::Concept { facet: Facet::Language, .. } | Wish::Lyrics { .. }, Wish::Vocals) => {
                true
            }
            (asked, avoided) => asked == avoided,
        }
}

/// Tracks that the listener added, played or filed are asked for whatever they are.
fn is_the_listeners_own(wish: &Wish) -> bool {
    matches!(
        wish,
        Wish::Added { .. }
            | Wish::Played { .. }
            | Wish::Folder { .. }
            | Wish::Collection { .. }
            | Wish::Order { by: Order::MostPlayed | Order::RecentlyPlayed | Order::RecentlyAdded }
    )
}

fn sets_its_own_bounds(part: &Part) -> bool {
    let is_fact = part.wish.is_library_fact() || matches!(part.wish, Wish::Order { .. });
    is_fact && part.is_wanted()
}

fn names_a_place(part: &Part) -> bool {
    let is_place = matches!(part.wish, Wish::Folder { .. } | Wish::Collection { .. });
    is_place && part.hard && part.stance == Stance::Want
}

fn narrow(all: &mut Constraints, tracks: HashSet<TrackId>, stance: Stance) {
    match (stance, &mut all.only) {
        (Stance::Avoid, _) => all.never.extend(tracks),
        (Stance::Want, Some(only)) => only.retain(|track| tracks.contains(track)),
        (Stance::Want, only) => *only = Some(tracks),
    }
}

fn concept_test(id: &ConceptId, facet: Facet, stance: Stance, hearing: &Hearing) -> Test {
    let mut is = kinds_of(id, hearing);
    is.retain(|kind| stance == Stance::Want || !hearing.is_junk(kind));
    let concept = hearing.concepts.get(id);
    // A track tagged with a broader genre may still be of this kind, so the ear is asked.
    let denies = |other: &&ConceptId| {
        facet == Facet::Genre
            && hearing.concepts.get(other).is_some_and(|other| other.facet == facet)
            && !(is.contains(other)
                || hearing.concepts.is_a(id, other)
                || SOUNDS.purposes.contains(other))
            && !hearing.is_junk(other)
    };
    let is_not = hearing.census.carried.iter().filter(denies).cloned().collect();
    // No ear can tell a language, or what music is for.
    let is_audible =
        !matches!(facet, Facet::Language | Facet::Region) && !implies_words(id, hearing);
    let ear = concept.filter(|_| is_audible).and_then(|concept| hearing.ear(concept));
    let ear = ear.map(|ear| ear.raised(if stance == Stance::Avoid { CAUTION } else { 0.0 }));
    Test { stance, is, is_not, ear, sung: false }
}

pub(super) fn implies_words(id: &ConceptId, hearing: &Hearing) -> bool {
    hearing.concepts.lineage(id).any(|concept| SOUNDS.inaudible.contains(&concept.id))
}

fn vocals_test(stance: Stance, hearing: &Hearing) -> Test {
    let ids = |names: &[&str]| names.iter().map(|name| ConceptId((*name).into())).collect();
    let ear = hearing.vocals().1.clone();
    Test {
        stance,
        is: ids(&["female-vocals", "male-vocals"]),
        is_not: ids(&["tag:instrumental"]),
        ear: Some(ear.raised(if stance == Stance::Avoid { VOCAL_CAUTION } else { 0.0 })),
        sung: true,
    }
}
