//! Wishes that name an artist, an album or a song, as leanings.

use segue_domain::{Candidate, Link, Wish};

/// The links to the tracks that a wish names; none for any other kind of wish.
pub fn links_of(wish: &Wish) -> Vec<Link> {
    match wish {
        Wish::Artist { id, .. } => vec![Link::Artist(*id)],
        Wish::Album { id, .. } => vec![Link::Album(*id)],
        Wish::Title { tracks, .. } | Wish::Work { tracks, .. } => {
            tracks.iter().copied().map(Link::Track).collect()
        }
        _ => Vec::new(),
    }
}

pub fn is_named_by(wish: &Wish, track: &Candidate) -> bool {
    match wish {
        Wish::Artist { id, .. } => track.artists.iter().any(|artist| artist.id == *id),
        Wish::Album { id, .. } => track.album.as_ref().is_some_and(|album| album.id == *id),
        Wish::Title { tracks, .. } | Wish::Work { tracks, .. } => tracks.contains(&track.id),
        _ => false,
    }
}
