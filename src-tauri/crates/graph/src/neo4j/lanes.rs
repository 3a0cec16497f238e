//! Recall in Cypher. Where few songs pass the constraints, every one is scored. Where many do,
//! indexes propose more than are needed, and those are scored exactly.

use futures::{FutureExt, future::try_join_all};
use segue_domain::{Constraints, Gauge, Hit, Link, Query, TrackId};
use serde_json::{Value, json};

use super::{
    Neo4j, Result,
    sieve::{Sieve, WITHIN, bounds},
    songs::key,
    space::{Probe, Widths, reading},
};
use crate::{Graph, GraphError, lot};

/// Scoring this many songs takes about as long as asking an index.
const FEW: usize = 1500;
/// How many times the songs that are needed an index is asked for.
const SPARE: f32 = 3.0;
/// A tag on more songs than this is not followed: an index proposes among them.
const NARROW: usize = 500;
/// Unless the links of a query lead to no more songs than this in all.
const FOLLOWED: usize = 4000;

const LISTED: &str = "UNWIND $tracks AS id MATCH (s:Own {track: id})";

const LINKED: &str =
    "UNWIND keys($weights) AS key MATCH (:Own {key: key})<-[*0..1]-(s:Song) WITH DISTINCT s";

const NEAREST: &str =
    "CALL db.index.vector.queryNodes($index, $nearest, $toward) YIELD node AS s RETURN s";

/// Where the songs that pass are to be found.
enum Field {
    Listed(Vec<TrackId>),
    /// With the share of the library that passes.
    Open(Sieve, f32),
}

/// One query, in parts.
struct Lane {
    /// Binds `s` and `score`, given `s`.
    scoring: String,
    /// Each returns `s`; together they hold the best of an open field.
    sources: Vec<String>,
    parameters: Value,
    /// The vector index that proposes, and what it is asked.
    index: Option<(String, Probe)>,
}

pub async fn run(
    graph: &Neo4j,
    constraints: Constraints,
    queries: &[Query],
    limit: usize,
) -> Result<Vec<Vec<Hit>>, GraphError> {
    let field = field(graph, &constraints).await?;
    let widths = graph.local.widths();
    let lane = async |query: &Query| {
        let reach = match query {
            Query::Linked { links, .. } if links.iter().all(|(link, _)| key(link).is_some()) => {
                let plain = Query::Linked { links: links.clone(), gauge: None, seed: 0 };
                Some(
                    graph.local.recall(constraints.clone(), vec![plain], FOLLOWED + 1).await?[0]
                        .len(),
                )
            }
            _ => None,
        };
        Ok(best(graph, &field, query, reach, widths, limit).await?)
    };
    try_join_all(Vec::from_iter(queries.iter().map(|query| lane(query).boxed()))).await
}

async fn field(graph: &Neo4j, constraints: &Constraints) -> Result<Field, GraphError> {
    let mut sieve = Sieve::new(graph, constraints);
    let passing = graph.local.count(vec![constraints.clone()]).await?[0];
    let held = graph.local.census().await?.tracks.max(passing);
    if passing > FEW {
        return Ok(Field::Open(sieve, passing as f32 / held as f32));
    }
    // Neo4j has no index for what the ear hears, and a scan costs it 4 µs a song. The embedded
    // graph serves as that index.
    if sieve.scans() && held > FEW {
        let all =
            graph.local.recall(constraints.clone(), vec![Query::Any { seed: 0 }], FEW).await?;
        sieve.parameters["tracks"] = all[0].iter().map(|hit| hit.track.0).collect();
        sieve.source = LISTED;
    }
    let Sieve { source, condition, mut parameters } = sieve;
    let cypher = format!("{source} WITH s WHERE {condition} RETURN s.track AS row LIMIT $passing");
    parameters["passing"] = passing.into();
    Ok(Field::Listed(graph.client.rows(&graph.own(&cypher), parameters).await?))
}

/// `reach` is how many songs that pass the query's links lead to, if it has only such links.
async fn best(
    graph: &Neo4j,
    field: &Field,
    query: &Query,
    reach: Option<usize>,
    widths: Widths,
    limit: usize,
) -> Result<Vec<Hit>> {
    let condition = match field {
        Field::Listed(_) => "true",
        Field::Open(sieve, _) => &sieve.condition,
    };
    let Lane { scoring, sources, mut parameters, index } = match query {
        Query::Linked { links, gauge, seed } => {
            linked(graph, links, gauge.as_ref(), *seed, condition)
        }
        Query::Sound { gauge, direction } => {
            let toward = widths.on_sound(gauge.as_ref(), direction.as_deref());
            let (vector, probe) = match (gauge, direction) {
                (Some(gauge), None) => ("s.cues", json!(widths.on_cues(gauge))),
                _ => ("s.sound", json!(toward)),
            };
            nearest(vector, probe, (graph.sound_index(), toward))
        }
        Query::Lyrics { meaning } => {
            let toward = widths.on_lyrics(meaning);
            nearest("s.lyrics", json!(toward), (graph.lyrics_index(), toward))
        }
        Query::Extra { direction } => {
            let toward = widths.on_extra(direction);
            nearest("s.extra", json!(toward), (graph.extra_index(), toward))
        }
        Query::Any { seed } => Lane {
            scoring: format!("WITH s, {LOT} AS score"),
            sources: shuffled(condition).into(),
            parameters: json!({ "turn": lot::turn(*seed), "walk": limit }),
            index: None,
        },
        Query::AlsoLiked { listener, tracks } => also_liked(listener.0, tracks),
    };
    let ask = async |source: &str, condition: &str, parameters: Value| {
        let cypher = format!(
            "{source} WITH s WHERE {condition} {scoring} WITH s.track AS track, score
             WHERE score IS NOT NULL ORDER BY score DESC, track LIMIT $limit RETURN [track, score] AS row"
        );
        let rows: Vec<(TrackId, f64)> = graph.client.rows(&graph.own(&cypher), parameters).await?;
        Ok(rows
            .into_iter()
            .map(|(track, score)| Hit { track, score: score as f32 })
            .collect::<Vec<_>>())
    };
    parameters["limit"] = limit.into();
    let (sieve, share) = match field {
        Field::Open(sieve, share) => (sieve, share),
        Field::Listed(tracks) => {
            parameters["tracks"] = json!(tracks);
            return ask(LISTED, condition, parameters).await;
        }
    };
    for (name, value) in sieve.parameters.as_object().into_iter().flatten() {
        parameters[name] = value.clone();
    }
    if reach.is_some_and(|songs| songs <= FOLLOWED) {
        return ask(LINKED, condition, parameters).await;
    }
    let proposed = format!("CALL () {{ {} }}", sources.join(" UNION "));
    let Some((index, toward)) = index else { return ask(&proposed, condition, parameters).await };
    (parameters["index"], parameters["toward"]) = (index.into(), json!(toward.vector));
    parameters["nearest"] = ((SPARE * limit as f32 / share) as usize).max(1).into();
    match ask(&proposed, condition, parameters.clone()).await? {
        hits if hits.len() == limit => Ok(hits),
        // The songs that pass lie elsewhere, or too few have such a vector.
        _ => ask(reach.map_or(sieve.source, |_| LINKED), condition, parameters).await,
    }
}

const LOT: &str = "((s.lot + $turn) % 16777216) / 16777216.0";

/// The first `$walk` songs that pass, in the seed's shuffle: an index walked from a point, and round.
fn shuffled(condition: &str) -> [String; 2] {
    ["s.lot < 16777216 - $turn", "s.lot >= 16777216 - $turn"].map(|stretch| {
        format!(
            "MATCH (s:Own) USING INDEX s:Own(lot) WHERE {stretch} WITH s ORDER BY s.lot DESC
             WITH s WHERE {condition} RETURN s LIMIT $walk"
        )
    })
}

fn nearest(vector: &str, probe: Value, index: (String, Probe)) -> Lane {
    Lane {
        scoring: format!("WITH s, {} AS score", reading(vector, "$probe")),
        sources: vec![NEAREST.into()],
        parameters: json!({ "probe": probe }),
        index: Some(index),
    }
}

fn linked(
    graph: &Neo4j,
    links: &[(Link, f32)],
    gauge: Option<&Gauge>,
    seed: u64,
    condition: &str,
) -> Lane {
    let (mut weights, mut ranges) = (std::collections::BTreeMap::<_, f32>::new(), Vec::new());
    for (link, weight) in links {
        match link {
            Link::Range(range) => ranges.push(bounds(*range, *weight)),
            link => *weights.entry(key(link).unwrap_or_default()).or_default() += weight,
        }
    }
    let weight = format!(
        "(reduce(sum = 0.0, term IN [(s)-[r]->(n) WHERE n.key IN keys($weights)
                 | $weights[n.key] * coalesce(r.confidence, 1.0)] | sum + term)
          + coalesce($weights[s.key], 0.0)
          + reduce(sum = 0.0, range IN $linkedRanges | sum + CASE WHEN {WITHIN} THEN range.weight ELSE 0.0 END))"
    );
    let heard =
        gauge.map_or("0.0".into(), |_| format!("coalesce({}, 0.0)", reading("s.cues", "$probe")));
    let mut sources = vec![format!(
        "UNWIND keys($weights) AS key MATCH (n:Own {{key: key}}) WHERE COUNT {{ (n)<--() }} <= {NARROW}
         MATCH (n)<-[*0..1]-(s:Song) RETURN s"
    )];
    match gauge {
        Some(_) => sources.push(NEAREST.into()),
        None => sources.extend(shuffled(&format!("CASE WHEN {condition} THEN {weight} > 0 END"))),
    }
    let widths = graph.local.widths();
    Lane {
        scoring: format!(
            "WITH s, {weight} AS weight WHERE weight > 0 WITH s, weight + {heard} + {} * {LOT} AS score",
            lot::TIE_BREAK
        ),
        sources,
        parameters: json!({
            "weights": weights,
            "linkedRanges": ranges,
            "probe": gauge.map(|gauge| widths.on_cues(gauge)),
            "turn": lot::turn(seed),
            "walk": NARROW,
        }),
        index: gauge.map(|gauge| (graph.sound_index(), widths.on_sound(Some(gauge), None))),
    }
}

/// A like by a listener of another installation counts through the recording that both have.
fn also_liked(listener: u32, tracks: &[TrackId]) -> Lane {
    let kindred = |kept: &str| {
        format!(
            "UNWIND $seeds AS id
             MATCH (seed:Own {{track: id}})-[:SAME_RECORDING*0..1]->(:Song)<-[:LIKES]-(other:User)
             WHERE NOT (other:Own AND other.id = $listener)
             WITH {kept} other, count(DISTINCT seed) AS shared
             MATCH (other)-[:LIKES]->(:Song)<-[:SAME_RECORDING*0..1]-(liked:Own:Song)"
        )
    };
    Lane {
        scoring: format!(
            "WITH collect(s) AS passing {} WHERE liked IN passing AND NOT liked.track IN $seeds
             WITH DISTINCT liked AS s, other, shared WITH s, toFloat(sum(shared)) AS score",
            kindred("passing,")
        ),
        sources: vec![format!("{} RETURN DISTINCT liked AS s", kindred(""))],
        parameters: json!({ "listener": listener, "seeds": tracks }),
        index: None,
    }
}
