//! Writes songs, with their artists, albums and tags. Writing one twice changes nothing.

use std::collections::{BTreeMap, HashMap, HashSet};

use segue_domain::{
    Candidate, ConceptId, EntityKind, Facet, Link, Measure, Named, TrackFacts, TrackId, cues, fold,
};
use serde_json::{Value, json};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::{Neo4j, Result, sieve::measure_word, space};
use crate::{folded, lot};

const PUT_NODES: &str = "UNWIND $nodes AS node
    MERGE (n:Own {key: node.properties.key}) ON CREATE SET n:$(node.label) SET n += node.properties";
const PUT_SONGS: &str = "UNWIND $songs AS song
    MERGE (s:Own {key: song.key}) ON CREATE SET s:Song SET s += song
    WITH s MATCH (s)-[old]->(n:Own) WHERE n.kind <> 'song' DELETE old";
const LINK_SONGS: &str = "UNWIND $links AS link
    MATCH (s:Own {key: link.from}) MATCH (n:Own {key: link.to})
    CREATE (s)-[r:$(link.type)]->(n) SET r = link.properties";
const PUT_VECTORS: &str = "UNWIND $heard AS heard
    MATCH (s:Own {key: heard.key}) REMOVE s.cues, s.sound, s.lyrics, s.extra
    WITH s, heard UNWIND keys(heard.vectors) AS name
    CALL db.create.setNodeVectorProperty(s, name, heard.vectors[name])";

/// Of a song's facts, and of its vectors, which are sent only when they differ.
type Digests = (i64, i64);

/// One transaction's parameters.
#[derive(Default)]
struct Batch {
    nodes: BTreeMap<String, Value>,
    songs: Vec<Value>,
    links: Vec<Value>,
    heard: Vec<Value>,
}

impl Neo4j {
    /// Adds or replaces those that differ, in one transaction. The embedded graph must have them.
    pub async fn put(&self, tracks: &[TrackFacts]) -> Result<()> {
        let ids: Vec<_> = tracks.iter().map(|facts| facts.id).collect();
        // A song that has lost its vector is written again, whatever its digest says.
        let read = self.own(
            "UNWIND $ids AS id MATCH (s:Own {track: id}) RETURN [id, [s.digest,
                 CASE WHEN (s.sound IS NULL OR s.cues IS NULL) AND s.analysed THEN 0 ELSE s.heard END]] AS row",
        );
        let held: Vec<(TrackId, Digests)> =
            self.writer().rows(&read, json!({ "ids": ids })).await?;
        let held = HashMap::<_, _>::from_iter(held);
        let mut batch = Batch::default();
        for facts in tracks {
            if let Some(track) = self.local.outline(facts.id) {
                self.add(&mut batch, facts, &track, held.get(&facts.id).copied());
            }
        }
        if batch.songs.is_empty() {
            return Ok(());
        }
        let nodes = Vec::from_iter(batch.nodes.into_values());
        let statements = [
            (PUT_NODES, "nodes", nodes),
            (PUT_SONGS, "songs", batch.songs),
            (LINK_SONGS, "links", batch.links),
            (PUT_VECTORS, "heard", batch.heard),
        ];
        let statements = statements.map(|(cypher, name, rows)| {
            (self.own(cypher), Value::from_iter([(name, Value::Array(rows))]))
        });
        self.writer().run_all(statements).await
    }

    pub async fn remove(&self, tracks: &[TrackId]) -> Result<()> {
        let delete = self.own("UNWIND $ids AS id MATCH (s:Own {track: id}) DETACH DELETE s");
        self.writer().run(&delete, json!({ "ids": tracks })).await
    }

    pub async fn tracks(&self) -> Result<Vec<TrackId>> {
        let all = self.own("MATCH (s:Own) WHERE s.track IS NOT NULL RETURN s.track AS row");
        self.writer().rows(&all, Value::Null).await
    }

    /// Songs that a change to these has put out of date, since a song may borrow its language from
    /// its artist's others. They must be written first, while the former artists are still known.
    pub async fn affected_by(&self, tracks: &[TrackId]) -> Result<Vec<TrackId>> {
        let read = self.own(
            "CALL () {
                 UNWIND $ids AS id MATCH (:Own {track: id})-[:PERFORMED_BY]->(artist) RETURN artist
                 UNION UNWIND $artists AS key MATCH (artist:Own {key: key}) RETURN artist }
             MATCH (artist)<-[:PERFORMED_BY]-(s:Own) RETURN [s.track, s.traits] AS row",
        );
        let artists =
            tracks.iter().filter_map(|&track| self.local.outline(track)?.artists.first().cloned());
        let artists = HashSet::<_>::from_iter(artists.filter_map(|it| key(&Link::Artist(it.id))));
        let parameters = json!({ "ids": tracks, "artists": artists });
        let kin: Vec<(TrackId, Vec<ConceptId>)> = self.writer().rows(&read, parameters).await?;
        let differs = |(track, held): &(TrackId, Vec<ConceptId>)| {
            let now = self.local.outline(*track);
            now.is_some_and(|now| !now.traits.iter().map(|one| &one.concept).eq(held))
        };
        Ok(kin.into_iter().filter(differs).map(|(track, _)| track).collect())
    }

    /// Removes the artists, albums and tags that nothing needs any longer.
    pub async fn sweep(&self) -> Result<()> {
        let sweep = self.own(
            "MATCH (n:Own) WHERE n.kind IN ['artist', 'album', 'concept']
               AND NOT EXISTS { (n)<--(other) WHERE other:Song OR n.kind = 'concept' }
             DETACH DELETE n",
        );
        self.writer().run(&sweep, Value::Null).await
    }

    fn add(&self, batch: &mut Batch, facts: &TrackFacts, track: &Candidate, held: Option<Digests>) {
        let mut song = properties(facts, track);
        let (nodes, links): (Vec<_>, Vec<_>) = (self.neighbours(track).into_iter())
            .map(|(kind, node, properties)| {
                let to = &node["properties"]["key"];
                let link = json!({ "from": song["key"], "to": to, "type": kind, "properties": properties });
                (node, link)
            })
            .unzip();
        let digest = xxh3_64(json!([&song, &nodes, &links]).to_string().as_bytes()) as i64;
        let vectors = vectors(facts);
        let mut hasher = Xxh3::new();
        vectors.values().flatten().for_each(|value| hasher.update(&value.to_le_bytes()));
        let heard = hasher.digest() as i64;
        if held == Some((digest, heard)) {
            return;
        }
        if held.is_none_or(|(_, held)| held != heard) {
            batch.heard.push(json!({ "key": song["key"], "vectors": vectors }));
        }
        (song["digest"], song["heard"]) = (digest.into(), heard.into());
        batch.songs.push(song);
        batch.links.extend(links);
        batch
            .nodes
            .extend(nodes.into_iter().map(|node| (node["properties"]["key"].to_string(), node)));
    }

    /// Each with the type and the properties of the relationship that leads to it.
    fn neighbours(&self, track: &Candidate) -> Vec<(&'static str, Value, Value)> {
        let node = |label, kind, link, id: u32, name: &str| json!({ "label": label, "properties": named(kind, &link, id, name) });
        let artists = track.artists.iter().map(|Named { id, name }| {
            (
                "PERFORMED_BY",
                node("Artist", EntityKind::Artist, Link::Artist(*id), id.0, name),
                json!({}),
            )
        });
        let album = track.album.iter().map(|Named { id, name }| {
            ("ON_ALBUM", node("Album", EntityKind::Album, Link::Album(*id), id.0, name), json!({}))
        });
        let traits = track.traits.iter().map(|one| {
            let properties = json!({ "source": one.source, "confidence": one.confidence });
            (words(one.facet).1, self.concept_node(&one.concept, one.facet), properties)
        });
        artists.chain(album).chain(traits).collect()
    }

    pub(super) fn concept_node(&self, id: &ConceptId, facet: Facet) -> Value {
        let known = self.local.concepts().get(id);
        let properties = json!({
            "key": key(&Link::Concept(id.clone())),
            "kind": "concept",
            "name": known.map_or(id.own_name(), |concept| &concept.en),
            "zh": known.map(|concept| &concept.zh),
        });
        json!({ "label": words(facet).0, "properties": properties })
    }

    pub(super) fn put_nodes(&self, nodes: Vec<Value>) -> (String, Value) {
        (self.own(PUT_NODES), json!({ "nodes": nodes }))
    }
}

/// Unique among an installation's nodes. A range has no node.
pub(super) fn key(link: &Link) -> Option<String> {
    Some(match link {
        Link::Concept(id) => format!("concept/{}", id.0),
        Link::Artist(id) => format!("artist/{id}"),
        Link::Album(id) => format!("album/{id}"),
        Link::Track(id) => format!("song/{id}"),
        Link::Range(_) => return None,
    })
}

pub(super) fn kind_word(kind: EntityKind) -> &'static str {
    match kind {
        EntityKind::Artist => "artist",
        EntityKind::Album => "album",
        EntityKind::Title | EntityKind::Work => "song",
    }
}

/// A facet's label, and the type of the relationship from a song.
fn words(facet: Facet) -> (&'static str, &'static str) {
    match facet {
        Facet::Genre => ("Genre", "HAS_GENRE"),
        Facet::Mood => ("Mood", "HAS_MOOD"),
        Facet::Theme => ("Theme", "HAS_THEME"),
        Facet::Scenario => ("Scenario", "FITS_SCENARIO"),
        Facet::Language => ("Language", "IN_LANGUAGE"),
        Facet::Region => ("Region", "IN_REGION"),
        Facet::Instrument => ("Instrument", "HAS_INSTRUMENT"),
    }
}

fn named(kind: EntityKind, link: &Link, id: u32, name: &str) -> Value {
    let (folded, identity) = (folded(name), fold::identity(name));
    json!({ "key": key(link), "kind": kind_word(kind), "id": id, "name": name, "folded": folded, "identity": identity })
}

/// Constraints are tested on these, which is several times quicker than following relationships.
fn properties(facts: &TrackFacts, track: &Candidate) -> Value {
    let own = track.traits.iter().filter(|one| !one.is_inferred());
    let mut song = named(EntityKind::Title, &Link::Track(track.id), track.id.0, &track.title);
    let more = [
        ("track", json!(track.id)),
        ("lot", json!(lot::place(track.id))),
        ("playable", json!(facts.available)),
        ("excluded", json!(facts.excluded)),
        ("recording", json!(track.recording)),
        ("song", json!(track.song.map(|song| song as i64))),
        ("artists", track.artists.iter().map(|artist| artist.id.0).collect()),
        ("album", json!(track.album.as_ref().map(|album| album.id))),
        ("traits", track.traits.iter().map(|one| json!(one.concept)).collect()),
        ("own", own.map(|one| json!(one.concept)).collect()),
        ("sung", json!(track.has_lyrics)),
        ("analysed", json!(facts.embedding.is_some())),
        ("tonality", json!(track.descriptors.and_then(|heard| heard.key).map(String::from))),
        ("year", json!(track.year)),
    ];
    let measures = [Measure::Tempo, Measure::Energy, Measure::Length].map(|measure| {
        (measure_word(measure), json!(measure.of(track.year, track.duration_s, track.descriptors)))
    });
    more.into_iter().chain(measures).for_each(|(name, value)| song[name] = value);
    song
}

fn vectors(facts: &TrackFacts) -> BTreeMap<&'static str, Vec<f32>> {
    let heard = facts.embedding.iter().flat_map(|embedding| {
        let cues = cues(&embedding.tags, facts.descriptors);
        [("cues", space::cues(&cues)), ("sound", space::sound(&cues, &embedding.vector))]
    });
    let others = [("lyrics", &facts.lyrics_vector), ("extra", &facts.extra)].into_iter();
    heard
        .chain(others.filter_map(|(name, vector)| Some((name, space::plain(vector.as_ref()?)))))
        .collect()
}
