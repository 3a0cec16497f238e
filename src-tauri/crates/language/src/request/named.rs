//! Something in the library, as the parts of a plan.

use segue_domain::{ConceptId, Part, Wish};

use crate::{
    Names, Vocabulary,
    names::{Group, Kind},
};

/// The part that asks for the first group, and the part that asks for what resembles it. Every
/// spelling of a title comes with it, and all that a composer wrote or played. `credit` keeps only
/// one artist's tracks.
pub fn parts(groups: &[&Group], credit: Option<&[&Group]>, names: &Names) -> (Part, Part) {
    let first = groups[0];
    let name = first.name.to_string();
    let joins = |group: &&&Group| {
        first.kind == Kind::Title || first.kind.is_person() && group.name == first.name
    };
    let joined = groups.iter().filter(joins).chain([&first]);
    let mut tracks: Vec<_> = joined.flat_map(|group| &group.tracks).copied().collect();
    tracks.retain(|&track| credit.is_none_or(|artists| artists.iter().any(|it| it.has(track))));
    tracks.sort_unstable();
    tracks.dedup();
    let wish = match first.kind {
        Kind::Artist(id) if tracks.len() == first.tracks.len() => {
            Wish::Artist { id, name: name.clone() }
        }
        Kind::Artist(_) | Kind::Composer => Wish::Tracks { tracks: tracks.clone() },
        Kind::Title => Wish::Title { tracks: tracks.clone(), name: name.clone() },
        Kind::Album(id) => Wish::Album { id, name: name.clone() },
        Kind::Work(_) => Wish::Work { tracks: names.in_order(&tracks), name: name.clone() },
        Kind::Label(facet) => {
            let ids = Vocabulary::builtin().resolve(facet, &name);
            let own = ids.into_iter().find(|id| id.own_name() != id.0);
            Wish::Concept { id: own.unwrap_or_else(|| ConceptId(name.clone())), facet }
        }
    };
    let likeness = Wish::Like { tracks, name: name.clone() };
    (Part { label: name, ..Part::said(wish, true) }, Part::said(likeness, false))
}
