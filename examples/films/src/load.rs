//! MovieLens files into Neo4j. Loading twice changes nothing.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use segue_graph::{Sought, folded, neo4j::Client};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

const AT_ONCE: usize = 2000;
const SCHEMA: [&str; 2] = [
    "CREATE CONSTRAINT films_key IF NOT EXISTS FOR (n:Films) REQUIRE n.key IS UNIQUE",
    "CREATE FULLTEXT INDEX films_names IF NOT EXISTS FOR (n:Films) ON EACH [n.folded, n.identity, n.kind]
     OPTIONS {indexConfig: {`fulltext.analyzer`: 'standard-no-stop-words'}}",
];
const PUT_FILMS: &str = "UNWIND $rows AS row
    MERGE (film:Films {key: row.film.key}) SET film += row.film
    WITH film, row UNWIND row.credits AS credit
    MERGE (n:Films {key: credit.node.key}) ON CREATE SET n += credit.node
    MERGE (film)-[:CREDITS {role: credit.role}]->(n)";
/// Likes have a type of their own, so that they are followed and counted without being read.
const PUT_RATINGS: &str = "UNWIND $rows AS row
    MATCH (film:Films {key: row.film}) MERGE (viewer:Films {key: 'viewer/' + row.viewer})
    WITH film, viewer, row OPTIONAL MATCH (viewer)-[old]->(film) DELETE old
    WITH film, viewer, row WHERE row.stars IS NOT NULL
    CREATE (viewer)-[:$(CASE WHEN row.stars >= 4 THEN 'LIKES' ELSE 'RATED' END) {stars: row.stars}]->(film)";

pub struct Catalogue {
    films: Vec<Film>,
    pub ratings: Vec<Rating>,
}

/// People, dates and scores are additions to MovieLens's own file, and may be absent.
#[derive(Deserialize)]
struct Film {
    #[serde(rename = "movieid")]
    movie_id: u32,
    title: String,
    genres: Option<String>,
    released: Option<String>,
    actors: Option<String>,
    director: Option<String>,
    #[serde(rename = "imdbrating")]
    imdb_rating: Option<f64>,
}

#[derive(Clone, Deserialize)]
pub struct Rating {
    #[serde(rename = "userid")]
    pub user_id: String,
    #[serde(rename = "movieid")]
    pub movie_id: u32,
    pub rating: f64,
    pub timestamp: i64,
}

#[derive(Serialize)]
pub struct Verdict<'a> {
    pub viewer: &'a str,
    pub film: String,
    /// `None` takes a rating back.
    pub stars: Option<f64>,
}

impl Catalogue {
    pub fn read(folder: &Path) -> Result<Self> {
        let mut ratings: Vec<Rating> = rows(&folder.join("ratings.csv"))?;
        ratings.sort_by(|a, b| (a.pair(), b.timestamp).cmp(&(b.pair(), a.timestamp)));
        ratings.dedup_by(|older, latest| older.pair() == latest.pair());
        Ok(Self { films: rows(&folder.join("movies.csv"))?, ratings })
    }

    pub async fn store(&self, client: &Client) -> Result<Value> {
        client.run_all(SCHEMA.map(|cypher| (cypher.to_owned(), Value::Null))).await?;
        for films in self.films.chunks(AT_ONCE) {
            let rows = Vec::from_iter(films.iter().map(Film::row));
            client.run(PUT_FILMS, json!({ "rows": rows })).await?;
        }
        rate(client, &Vec::from_iter(self.ratings.iter().map(Rating::verdict))).await?;
        client.run("CALL db.awaitIndex('films_names')", Value::Null).await?;
        Ok(json!({ "films": self.films.len(), "ratings": self.ratings.len() }))
    }
}

pub async fn rate(client: &Client, verdicts: &[Verdict<'_>]) -> segue_graph::neo4j::Result<()> {
    for rows in verdicts.chunks(AT_ONCE) {
        client.run(PUT_RATINGS, json!({ "rows": rows })).await?;
    }
    Ok(())
}

impl Rating {
    pub fn verdict(&self) -> Verdict<'_> {
        let film = format!("film/{}", self.movie_id);
        Verdict { viewer: &self.user_id, film, stars: Some(self.rating) }
    }

    fn pair(&self) -> (&str, u32) {
        (&self.user_id, self.movie_id)
    }
}

impl Film {
    fn row(&self) -> Value {
        let mut film = node("film", &self.title);
        film["key"] = format!("film/{}", self.movie_id).into();
        (film["released"], film["score"]) = (json!(self.released), json!(self.imdb_rating));
        let lists = [
            ("genre", "genre", &self.genres),
            ("person", "actor", &self.actors),
            ("person", "director", &self.director),
        ];
        let credits = lists.into_iter().flat_map(|(kind, role, names)| {
            let names = names.iter().flat_map(|names| names.split('|')).map(str::trim);
            (names.filter(|name| !name.is_empty() && *name != "(no genres listed)"))
                .map(move |name| json!({ "role": role, "node": node(kind, name) }))
        });
        json!({ "film": film, "credits": Vec::from_iter(credits) })
    }
}

fn node(kind: &str, name: &str) -> Value {
    let identity = Sought::new(name).map(|it| it.identity().to_owned()).unwrap_or_default();
    let key = format!("{kind}/{identity}");
    json!({ "key": key, "kind": kind, "name": name, "folded": folded(name), "identity": identity })
}

fn rows<T: DeserializeOwned>(file: &Path) -> Result<Vec<T>> {
    let read = || {
        let bytes = fs::read(file)?;
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes, true);
        let (text, ..) = detector.guess(None, Utf8Detection::Allow).decode(&bytes);
        let header = text.lines().next().context("it is empty")?;
        let delimiter = [b';', b'\t'].into_iter().find(|&byte| header.contains(char::from(byte)));
        let mut reader = csv::ReaderBuilder::new();
        let reader =
            reader.delimiter(delimiter.unwrap_or(b',')).flexible(true).trim(csv::Trim::All);
        let mut reader = reader.from_reader(text.as_bytes());
        let names = reader.headers()?.iter().map(str::to_lowercase).collect();
        let filled = reader
            .records()
            .filter(|row| !row.as_ref().is_ok_and(|row| row.iter().all(str::is_empty)));
        filled.map(|row| Ok(row?.deserialize(Some(&names))?)).collect::<Result<_>>()
    };
    read().with_context(|| format!("cannot read {}", file.display()))
}
