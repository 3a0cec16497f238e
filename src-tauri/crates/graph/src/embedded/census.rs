//! What holds across the whole library.

use std::{collections::HashMap, sync::Arc};

use segue_domain::{ArtistId, Census, Facet};

use super::{
    marks,
    store::{Row, Store},
};

/// Enough to know a mean to within 3% of the spread.
const SAMPLE: usize = 1024;
/// In a smaller library, one genre throughout is more likely true than a ripper's default.
const BLANKET_FROM: usize = 20;
const BLANKET_SHARE: f32 = 0.8;

pub fn census(store: &Store) -> Arc<Census> {
    Arc::clone(store.derived.census.get_or_init(|| Arc::new(take(store))))
}

fn take(store: &Store) -> Census {
    let playable: Vec<&Row> = store.rows.iter().filter(|row| row.available).collect();
    let mut own = vec![0; store.glossary.len()];
    let mut carried = vec![false; store.glossary.len()];
    for mark in playable.iter().flat_map(|row| marks::standing(&row.marks)) {
        carried[mark.concept] = true;
        own[mark.concept] += usize::from(mark.is_own() && mark.facet == Facet::Genre);
    }
    let blanket_at = BLANKET_FROM.max((playable.len() as f32 * BLANKET_SHARE) as usize);
    let ids = |is: &dyn Fn(usize) -> bool| -> Vec<_> {
        (0..own.len()).filter(|&at| is(at)).map(|at| store.glossary.id(at).clone()).collect()
    };

    let heard = playable.iter().filter(|row| row.lines.is_some());
    let mut drawn: Vec<_> = heard.map(|&row| ((crate::lot::place(row.id), row.id), row)).collect();
    let analysed = drawn.len();
    if analysed > SAMPLE {
        drawn.select_nth_unstable_by_key(SAMPLE, |&(lot, _)| lot);
        drawn.truncate(SAMPLE);
    }
    drawn.sort_unstable_by_key(|&(lot, _)| lot);

    Census {
        tracks: playable.len(),
        analysed,
        blanket: ids(&|at| own[at] >= blanket_at),
        carried: ids(&|at| carried[at]).into_iter().collect(),
        sample: drawn.iter().map(|(_, row)| store.candidate(row)).collect(),
    }
}

/// The language of each artist who sings at least three songs in four in one.
pub fn languages(rows: &[Row]) -> HashMap<ArtistId, usize> {
    let mut songs = HashMap::<ArtistId, u32>::new();
    let mut songs_in = HashMap::<(ArtistId, usize), u32>::new();
    for row in rows {
        let language = row.marks.iter().find(|mark| mark.facet == Facet::Language);
        if let (Some(&artist), Some(language)) = (row.artists.first(), language) {
            *songs.entry(artist).or_default() += 1;
            *songs_in.entry((artist, language.concept)).or_default() += 1;
        }
    }
    let usual = songs_in.into_iter().filter(|((artist, _), count)| count * 4 >= songs[artist] * 3);
    usual.map(|(sings, _)| sings).collect()
}
