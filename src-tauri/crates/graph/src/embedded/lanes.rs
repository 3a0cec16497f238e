//! Runs queries side by side over the tracks that the constraints admit.

use std::collections::{HashMap, HashSet};

use segue_domain::{Gauge, Hit, Link, ProfileId, Query, TrackId};

use super::{
    matrix::{Line, Matrix},
    store::{Row, Store},
};
use crate::lot::{TIE_BREAK, lot};

/// With fewer tracks, starting a thread costs more than it saves.
const THREADS_FROM: usize = 4096;

pub fn run(store: &Store, rows: &[&Row], queries: &[Query], limit: usize) -> Vec<Vec<Hit>> {
    let lane = |query| best(hits(store, rows, query), limit);
    if rows.len() < THREADS_FROM {
        return queries.iter().map(lane).collect();
    }
    // Threads of their own: a shared pool would queue a request behind an import.
    std::thread::scope(|scope| {
        let lanes: Vec<_> = queries.iter().map(|query| scope.spawn(move || lane(query))).collect();
        let joined = lanes.into_iter().map(|lane| lane.join());
        joined.map(|hits| hits.unwrap_or_else(|panic| std::panic::resume_unwind(panic))).collect()
    })
}

fn hits(store: &Store, rows: &[&Row], query: &Query) -> Vec<Hit> {
    match query {
        Query::Linked { links, gauge, seed } => linked(store, rows, links, gauge.as_ref(), *seed),
        Query::Sound { gauge, direction } => {
            sound(store, rows, gauge.as_ref(), direction.as_deref())
        }
        Query::Lyrics { meaning } => nearest(&store.meanings, rows, |row| row.meaning, meaning),
        Query::Extra { direction } => nearest(&store.extras, rows, |row| row.extra, direction),
        Query::Any { seed } => {
            rows.iter().map(|row| Hit { track: row.id, score: lot(row.id, *seed) }).collect()
        }
        Query::AlsoLiked { listener, tracks } => also_liked(store, rows, *listener, tracks),
    }
}

fn nearest(
    matrix: &Matrix<i8>,
    rows: &[&Row],
    line: fn(&Row) -> Option<Line>,
    toward: &[f32],
) -> Vec<Hit> {
    let (tracks, lines): (Vec<_>, Vec<_>) =
        rows.iter().filter_map(|row| Some((row.id, line(row)?))).unzip();
    tracks
        .into_iter()
        .zip(matrix.products(&lines, toward))
        .map(|(track, score)| Hit { track, score })
        .collect()
}

fn also_liked(store: &Store, rows: &[&Row], listener: ProfileId, seeds: &[TrackId]) -> Vec<Hit> {
    let seeds = HashSet::from_iter(seeds.iter().copied());
    let others = store.likes.iter().filter(|(other, _)| *other != listener);
    let others: Vec<_> =
        others.map(|(_, liked)| (liked, liked.intersection(&seeds).count())).collect();
    let hit = |row: &&Row| {
        let shared =
            others.iter().filter(|(liked, _)| liked.contains(&row.id)).map(|other| other.1);
        Hit { track: row.id, score: shared.sum::<usize>() as f32 }
    };
    rows.iter().map(hit).filter(|hit| hit.score > 0.0 && !seeds.contains(&hit.track)).collect()
}

fn sound(
    store: &Store,
    rows: &[&Row],
    gauge: Option<&Gauge>,
    direction: Option<&[f32]>,
) -> Vec<Hit> {
    let (mut hits, lines): (Vec<_>, Vec<_>) =
        rows.iter().filter_map(|row| Some((Hit { track: row.id, score: 0.0 }, row.lines?))).unzip();
    let readings = gauge.map(|gauge| store.readings(lines.iter().copied(), gauge));
    let products = direction.map(|direction| {
        let lines: Vec<_> = lines.iter().map(|lines| lines.vector).collect();
        store.vectors.products(&lines, direction)
    });
    for terms in readings.iter().chain(&products) {
        hits.iter_mut().zip(terms).for_each(|(hit, term)| hit.score += term);
    }
    hits
}

fn linked(
    store: &Store,
    rows: &[&Row],
    links: &[(Link, f32)],
    gauge: Option<&Gauge>,
    seed: u64,
) -> Vec<Hit> {
    let weigh = weigher(store, links);
    let mut linked: Vec<(&Row, f32)> =
        rows.iter().map(|&row| (row, weigh(row))).filter(|&(_, weight)| weight > 0.0).collect();
    if let Some(gauge) = gauge {
        let readings = store.readings(linked.iter().filter_map(|(row, _)| row.lines), gauge);
        let heard = linked.iter_mut().filter(|(row, _)| row.lines.is_some());
        heard.zip(readings).for_each(|((_, score), reading)| *score += reading);
    }
    (linked.into_iter())
        .map(|(row, score)| Hit { track: row.id, score: score + TIE_BREAK * lot(row.id, seed) })
        .collect()
}

/// The sum of the weights of a track's links.
fn weigher<'a>(store: &'a Store, links: &[(Link, f32)]) -> impl Fn(&Row) -> f32 + use<'a> {
    let mut concepts = vec![0.0; store.glossary.len()];
    let mut with_language = false;
    let (mut artists, mut albums, mut tracks) = (HashMap::new(), HashMap::new(), HashMap::new());
    let mut ranges = Vec::new();
    for (link, weight) in links {
        match link {
            Link::Concept(id) => {
                with_language |= store.glossary.any_language([id]);
                if let Some(number) = store.glossary.number(id) {
                    concepts[number] += weight;
                }
            }
            Link::Artist(id) => *artists.entry(*id).or_insert(0.0) += weight,
            Link::Album(id) => *albums.entry(*id).or_insert(0.0) += weight,
            Link::Track(id) => *tracks.entry(*id).or_insert(0.0) += weight,
            Link::Range(range) => ranges.push((*range, *weight)),
        }
    }
    move |row| {
        let marks = store.marks(row, with_language);
        let within = ranges.iter().filter(|(range, _)| range.admits(row.measure(range.measure)));
        marks.map(|mark| concepts[mark.concept] * mark.confidence).sum::<f32>()
            + row.artists.iter().filter_map(|id| artists.get(id)).sum::<f32>()
            + row.album.and_then(|id| albums.get(&id)).unwrap_or(&0.0)
            + tracks.get(&row.id).unwrap_or(&0.0)
            + within.map(|(_, weight)| weight).sum::<f32>()
    }
}

/// Ties go to the lower id, so that the order in which tracks were loaded never shows.
fn best(mut hits: Vec<Hit>, limit: usize) -> Vec<Hit> {
    let order = |a: &Hit, b: &Hit| b.score.total_cmp(&a.score).then(a.track.cmp(&b.track));
    if hits.len() > limit {
        hits.select_nth_unstable_by(limit, order);
        hits.truncate(limit);
    }
    hits.sort_unstable_by(order);
    hits
}
