//! Constraints as Cypher. Its text depends on which kinds are present, never on their values, so
//! the server plans each form once.

use segue_domain::{Constraints, Link, Measure, Range, Stance, Test};
use serde_json::{Value, json};

use super::{Neo4j, songs::key, space::reading};

const OF_YEARS: &str = "MATCH (s:Own) WHERE $start.min <= s.year <= $start.max";
const EVERY_SONG: &str = "MATCH (s:Own {kind: 'song'})";

/// A condition on the song `s`.
pub struct Sieve {
    pub condition: String,
    /// The cheapest way to reach every song that may pass.
    pub source: &'static str,
    pub parameters: Value,
}

impl Sieve {
    pub fn new(graph: &Neo4j, all: &Constraints) -> Self {
        let (only, never) =
            (all.only.as_ref().map(|it| graph.local.copies(it)), graph.local.copies(&all.never));
        let widths = graph.local.widths();
        let test = |test: &Test| {
            let ear = test.ear.as_ref().map(|ear| widths.on_cues(ear));
            let wanted = test.stance == Stance::Want;
            json!({ "is": test.is, "isNot": test.is_not, "sung": test.sung, "ear": ear, "wanted": wanted })
        };
        let tests: Vec<Vec<_>> =
            all.tests.iter().map(|group| group.iter().map(test).collect()).collect();
        // Cheap facts first, so that the ear listens only to what is left.
        let conditions = [
            (!all.ranges.is_empty(), format!("all(range IN $ranges WHERE {WITHIN})")),
            (true, "s.playable AND ($byName OR NOT s.excluded)".into()),
            (!all.artists.is_empty(), "any(id IN s.artists WHERE id IN $artists)".into()),
            (!all.not_artists.is_empty(), "none(id IN s.artists WHERE id IN $notArtists)".into()),
            (!all.albums.is_empty(), "s.album IN $albums".into()),
            (!all.not_albums.is_empty(), "NOT coalesce(s.album IN $notAlbums, false)".into()),
            (all.among.is_some(), "s.track IN $among".into()),
            (only.is_some(), "s.recording IN $only".into()),
            (
                !tests.is_empty(),
                format!("all(group IN $tests WHERE any(test IN group WHERE {}))", passes()),
            ),
            (
                true,
                "NOT s.recording IN $recordings AND NOT coalesce(s.song IN $songs, false)".into(),
            ),
        ];
        let conditions = conditions.into_iter().filter(|(applies, _)| *applies);
        // A planner reorders the terms of an AND; it leaves those of a CASE alone.
        let refusals: String = conditions
            .map(|(_, it)| format!("WHEN NOT coalesce({it}, false) THEN false "))
            .collect();
        let (source, start) = source(all, only.as_ref().map(|only| json!(only.recordings)));
        let parameters = json!({
            "start": start,
            "ranges": Vec::from_iter(all.ranges.iter().map(|range| bounds(*range, 0.0))),
            "byName": all.by_name,
            "artists": all.artists,
            "notArtists": all.not_artists,
            "albums": all.albums,
            "notAlbums": all.not_albums,
            "among": all.among.as_deref(),
            "only": only.map(|only| only.recordings),
            "recordings": never.recordings,
            "songs": Vec::from_iter(never.songs.iter().map(|&song| song as i64)),
            "tests": tests,
        });
        Self { condition: format!("CASE {refusals}ELSE true END"), source, parameters }
    }

    /// Whether its source reads a large share of the library, however few songs pass.
    pub fn scans(&self) -> bool {
        [OF_YEARS, EVERY_SONG].contains(&self.source)
    }
}

/// Whether `s` satisfies `range`; null where it has no such measure.
pub const WITHIN: &str = "(range.min <= s[range.measure] <= range.max) = range.wanted";

pub fn bounds(Range { measure, bounds, stance }: Range, weight: f32) -> Value {
    json!({
        "measure": measure_word(measure),
        "min": bounds.min.unwrap_or(f32::MIN),
        "max": bounds.max.unwrap_or(f32::MAX),
        "wanted": stance == Stance::Want,
        "weight": weight,
    })
}

pub fn measure_word(measure: Measure) -> &'static str {
    match measure {
        Measure::Year => "year",
        Measure::Tempo => "bpm",
        Measure::Energy => "energy",
        Measure::Length => "seconds",
    }
}

/// The first evidence decides, as [`Test`] says.
fn passes() -> String {
    let heard = reading("s.cues", "test.ear");
    format!(
        "test.wanted = CASE
             WHEN any(id IN s.traits WHERE id IN test.is) THEN true
             WHEN any(id IN s.own WHERE id IN test.isNot) THEN false
             WHEN test.sung AND s.sung THEN true
             WHEN test.ear IS NULL THEN false
             ELSE {heard} > 0 END"
    )
}

fn source(all: &Constraints, recordings: Option<Value>) -> (&'static str, Value) {
    let linked = |links: Vec<Link>| {
        let source = "UNWIND $start AS key MATCH (:Own {key: key})<--(s:Song) WITH DISTINCT s";
        (source, links.iter().filter_map(key).collect())
    };
    let is_by_label = |test: &Test| test.stance == Stance::Want && test.ear.is_none() && !test.sung;
    let is_years = |range: &&Range| range.measure == Measure::Year && range.stance == Stance::Want;
    if let Some(recordings) = recordings {
        ("UNWIND $start AS recording MATCH (s:Own {recording: recording})", recordings)
    } else if !all.albums.is_empty() {
        linked(all.albums.iter().copied().map(Link::Album).collect())
    } else if !all.artists.is_empty() {
        linked(all.artists.iter().copied().map(Link::Artist).collect())
    } else if let Some(group) = all.tests.iter().find(|group| group.iter().all(is_by_label)) {
        linked(group.iter().flat_map(|test| test.is.clone()).map(Link::Concept).collect())
    } else if let Some(years) = all.ranges.iter().find(is_years) {
        (OF_YEARS, bounds(*years, 0.0))
    } else {
        (EVERY_SONG, Value::Null)
    }
}
