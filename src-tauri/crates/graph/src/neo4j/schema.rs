//! Constraints and indexes, the place reached in the change log, and what is held.

use std::{collections::BTreeMap, time::Duration};

use segue_domain::EncoderId;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Neo4j, Result};

/// Raised when nodes are written differently, which makes the next sync compare every song.
const FORMAT: u32 = 1;
const LOOKED_UP_BY: [&str; 6] = ["track", "recording", "kind", "lot", "year", "identity"];
/// Filling a vector index with a very large library.
const INDEXING: Duration = Duration::from_secs(3600);
const DELETED_AT_ONCE: usize = 2000;

/// How far Neo4j has followed the record. It is kept in Neo4j, so the two are lost together.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cursor {
    pub seen: i64,
    /// Names the record, since another one numbers its changes afresh.
    pub record: String,
}

/// What Neo4j holds of this installation.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct Survey {
    pub songs: usize,
    /// With a vector.
    pub heard: usize,
    /// Indexes that are absent, unfinished or failed.
    pub faulty: Vec<String>,
}

impl Neo4j {
    /// `None` until a first sync in this format, with these encoders, has ended.
    pub async fn cursor(&self) -> Result<Option<Cursor>> {
        let read = self.own(
            "MATCH (l:Own {kind: 'library'}) WHERE l.format = $format RETURN l {.seen, .record} AS row",
        );
        Ok(self.client.rows(&read, json!({ "format": self.format() })).await?.pop())
    }

    /// `None` makes the next sync compare everything.
    pub async fn set_cursor(&self, cursor: Option<&Cursor>) -> Result<()> {
        let write = self.own(
            "MERGE (l:Own {key: 'library'}) SET l:Library, l.kind = 'library', l.format = $format,
                 l.seen = $cursor.seen, l.record = $cursor.record",
        );
        let format = cursor.map(|_| self.format());
        self.writer().run(&write, json!({ "cursor": cursor, "format": format })).await
    }

    /// What writing needs. Indexes that failed, or that belong to other encoders, are dropped.
    pub async fn prepare(&self) -> Result<()> {
        let (label, wanted) = (self.label(), self.indexes());
        for (name, state) in self.index_states().await? {
            // The extra encoder may have been changed for one of another width.
            if state == "FAILED"
                || name == self.extra_index()
                || !wanted.contains_key(&name) && name != format!("{label}_key")
            {
                self.drop_index(&name).await?;
            }
        }
        let unique = self.own("FOR (n:Own) REQUIRE n.key IS UNIQUE");
        let unique = format!("CREATE CONSTRAINT {label}_key IF NOT EXISTS {unique}");
        self.writer().run(&unique, Value::Null).await?;
        self.create_indexes(|definition| definition.starts_with("CREATE INDEX")).await
    }

    /// Text and vector indexes fill several times faster at once than song by song, so they come
    /// after the first load. Returns when they can be used.
    pub async fn finish_indexes(&self) -> Result<()> {
        self.create_indexes(|_| true).await
    }

    pub async fn survey(&self) -> Result<Survey> {
        let count = self.own(
            "MATCH (s:Own {kind: 'song'})
             RETURN [count(s), count(CASE WHEN s.cues IS NOT NULL AND s.sound IS NOT NULL THEN 1 END)] AS row",
        );
        let (songs, heard) =
            self.writer().rows(&count, Value::Null).await?.pop().unwrap_or_default();
        let states = self.index_states().await?;
        let names = self.indexes().into_keys().chain([format!("{}_key", self.label())]);
        let faulty = names.filter(|name| states.get(name).is_none_or(|state| state != "ONLINE"));
        Ok(Survey { songs, heard, faulty: faulty.collect() })
    }

    /// Removes this installation's nodes and indexes, and nothing else.
    pub async fn erase(&self) -> Result<()> {
        self.set_cursor(None).await?;
        let unique = format!("DROP CONSTRAINT {}_key IF EXISTS", self.label());
        self.writer().run(&unique, Value::Null).await?;
        for name in self.index_states().await?.keys() {
            self.drop_index(name).await?;
        }
        // Songs go first: a genre may have too many relationships to lose in one transaction.
        for nodes in ["(n:Own:Song)", "(n:Own)"] {
            let delete = self.own(&format!(
                "MATCH {nodes} WITH n LIMIT {DELETED_AT_ONCE} DETACH DELETE n RETURN count(*) AS row"
            ));
            while self.writer().rows::<usize>(&delete, Value::Null).await? != [0] {}
        }
        Ok(())
    }

    pub(super) fn names_index(&self) -> String {
        format!("{}_names", self.label())
    }

    pub(super) fn sound_index(&self) -> String {
        self.vector_index(&self.encoders.acoustic)
    }

    pub(super) fn lyrics_index(&self) -> String {
        self.vector_index(&self.encoders.text)
    }

    pub(super) fn extra_index(&self) -> String {
        format!("{}_extra", self.label())
    }

    fn vector_index(&self, EncoderId { name, version }: &EncoderId) -> String {
        let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        format!("{}_{name}_{version}", self.label())
    }

    fn format(&self) -> String {
        format!("{FORMAT} {} {}", self.sound_index(), self.lyrics_index())
    }

    /// Each one's definition, by its name.
    fn indexes(&self) -> BTreeMap<String, String> {
        let index = |kind: &str, name: String, on: String| {
            let definition = format!("CREATE {kind} {name} IF NOT EXISTS FOR (n:Own) ON {on}");
            (name, self.own(&definition))
        };
        let vector = |name, property: &str| {
            let options =
                "`vector.similarity_function`: 'cosine', `vector.quantization.enabled`: false";
            index(
                "VECTOR INDEX",
                name,
                format!("n.{property} OPTIONS {{indexConfig: {{{options}}}}}"),
            )
        };
        // The standard analyser makes a token of each Chinese character, and keeps "The The".
        let names = "EACH [n.name, n.folded, n.identity, n.kind]
            OPTIONS {indexConfig: {`fulltext.analyzer`: 'standard-no-stop-words'}}";
        let plain = LOOKED_UP_BY.map(|property| {
            index("INDEX", format!("{}_{property}", self.label()), format!("n.{property}"))
        });
        let searching = [
            index("FULLTEXT INDEX", self.names_index(), names.into()),
            vector(self.sound_index(), "sound"),
            vector(self.lyrics_index(), "lyrics"),
            vector(self.extra_index(), "extra"),
        ];
        plain.into_iter().chain(searching).collect()
    }

    async fn create_indexes(&self, is_wanted: impl Fn(&str) -> bool) -> Result<()> {
        let mut indexes = self.indexes();
        indexes.retain(|_, definition| is_wanted(definition));
        self.writer().run_all(indexes.values().map(|it| (it.clone(), Value::Null))).await?;
        let wait = "UNWIND $names AS name CALL db.awaitIndex(name, $seconds)";
        let names = Vec::from_iter(indexes.keys());
        let parameters = json!({ "names": names, "seconds": INDEXING.as_secs() });
        self.client.waiting(INDEXING).run(wait, parameters).await
    }

    async fn drop_index(&self, name: &str) -> Result<()> {
        self.writer().run("DROP INDEX $name IF EXISTS", json!({ "name": name })).await
    }

    async fn index_states(&self) -> Result<BTreeMap<String, String>> {
        let show = "SHOW INDEXES YIELD name, state WHERE name STARTS WITH $prefix RETURN [name, state] AS row";
        let prefix = json!({ "prefix": self.label() + "_" });
        Ok(BTreeMap::from_iter(self.client.rows::<(String, String)>(show, prefix).await?))
    }
}
