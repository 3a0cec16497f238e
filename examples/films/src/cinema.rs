//! The film graph's queries. Words reach them only as parameters.

use segue_graph::{Sought, folded, neo4j::Client};
use segue_llm::ToolError;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

pub type Result<T> = std::result::Result<T, ToolError>;

pub struct Cinema {
    pub client: Client,
    pub viewer: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Named {
    pub key: String,
    pub kind: String,
    pub name: String,
}

/// Where candidates come from. Each binds `film` and `score`.
#[derive(Clone, Copy)]
pub enum Lane {
    Popular,
    /// Shares people, genres and fans with the film `$like`.
    Similar,
    /// Liked by the viewers whose likes are nearest to this one's, by cosine.
    Kindred,
}

impl Lane {
    fn cypher(self) -> &'static str {
        match self {
            Self::Popular => {
                "MATCH (film:Films {kind: 'film'}) WITH film, COUNT { (film)<-[:LIKES]-() } AS score"
            }
            Self::Similar => {
                "MATCH (seed:Films {key: $like})-[:CREDITS|LIKES]-(shared)-[:CREDITS|LIKES]-(film {kind: 'film'})
                 WHERE film <> seed WITH DISTINCT film, shared
                 WITH film, sum(1.0 / sqrt(COUNT { (shared)--() })) AS overlap
                 WITH film, overlap / (5 + COUNT { (film)--() }) ^ 0.5 AS score"
            }
            Self::Kindred => {
                "MATCH (me:Films {key: $viewer})-[:LIKES]->()<-[:LIKES]-(other) WHERE other <> me
                 WITH other, count(*) AS shared
                 WITH other, shared / sqrt(COUNT { (other)-[:LIKES]->() }) AS nearness
                 ORDER BY nearness DESC, other.key LIMIT 40
                 MATCH (other)-[:LIKES]->(film) WITH film, sum(nearness ^ 2) AS score"
            }
        }
    }
}

impl Cinema {
    /// The likeliest thing of these kinds, through typos and missing words. Of namesakes, the best known.
    pub async fn resolve(&self, kinds: &[&str], name: &str) -> Result<Named> {
        let unknown =
            || ToolError::Refused(format!("no {} is called \"{name}\"", kinds.join(" or ")));
        let sought = Sought::new(name).ok_or_else(unknown)?;
        let lucene = format!("+kind:({}) +({})", kinds.join(" "), sought.lucene());
        let find =
            "CALL db.index.fulltext.queryNodes('films_names', $lucene, {limit: 200}) YIELD node
                    RETURN [node {.key, .kind, .name}, COUNT { (node)--() }] AS row";
        let found: Vec<(Named, u32)> = self.rows(find, json!({ "lucene": lucene })).await?;
        let scored = found.into_iter().filter_map(|(named, fame)| {
            Some((sought.likeness(&folded(&named.name))?, fame, named))
        });
        let best = scored.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        best.map(|(.., named)| named).ok_or_else(unknown)
    }

    pub async fn describe(&self, named: &Named) -> Result<Value> {
        let cypher = match named.kind.as_str() {
            "film" => {
                "MATCH (film:Films {key: $key}) RETURN film {.kind, .name, .released, .score,
                     directors: [(film)-[{role: 'director'}]->(n) | n.name],
                     actors: [(film)-[{role: 'actor'}]->(n) | n.name],
                     genres: [(film)-[{role: 'genre'}]->(n) | n.name],
                     fans: COUNT { (film)<-[:LIKES]-() }} AS row"
            }
            _ => {
                "MATCH (n:Films {key: $key})<-[credit:CREDITS]-(film)
                 WITH n, credit, film ORDER BY COUNT { (film)<-[:LIKES]-() } DESC, film.key
                 WITH n, collect({name: film.name, role: credit.role}) AS films
                 RETURN n {.kind, .name, credits: size(films), films: films[..15]} AS row"
            }
        };
        Ok(self.rows(cypher, json!({ "key": named.key })).await?.pop().unwrap_or_default())
    }

    /// Films that the viewer has not rated, with all of `credits`. What was asked for outranks
    /// what they avoid; what they favour counts double.
    pub async fn best(
        &self,
        lane: Lane,
        like: Option<&str>,
        credits: &[String],
        limit: usize,
    ) -> Result<Vec<Named>> {
        let cypher = format!(
            "{} OPTIONAL MATCH (me:Films {{key: $viewer}})
             WITH film, score, [(me)-[:AVOIDS]->(n) WHERE NOT n.key IN $credits | n] AS avoided,
                 [(me)-[:FAVOURS]->(n) | n] AS favoured, [(film)-[:CREDITS]->(n) | n] AS credited
             WHERE NOT EXISTS {{ (film)<--(:Films {{key: $viewer}}) }}
                 AND all(key IN $credits WHERE key IN [n IN credited | n.key])
                 AND none(n IN credited WHERE n IN avoided)
             RETURN film {{.key, .kind, .name}} AS row
             ORDER BY score * (1 + size([n IN favoured WHERE n IN credited])) DESC, film.key LIMIT $limit",
            lane.cypher()
        );
        let parameters =
            json!({ "viewer": self.key(), "like": like, "credits": credits, "limit": limit });
        self.rows(&cypher, parameters).await
    }

    /// `None` is neither a like nor a dislike.
    pub async fn lean(&self, toward: &Named, likes: Option<bool>) -> Result<()> {
        let write = "MATCH (n:Films {key: $key}) MERGE (me:Films {key: $viewer})
                     WITH me, n OPTIONAL MATCH (me)-[old]->(n) DELETE old
                     WITH me, n WHERE $type IS NOT NULL CREATE (me)-[:$($type)]->(n)";
        let kind = likes.map(|likes| if likes { "FAVOURS" } else { "AVOIDS" });
        let parameters = json!({ "key": toward.key, "viewer": self.key(), "type": kind });
        self.client.run(write, parameters).await.map_err(refused)
    }

    fn key(&self) -> String {
        format!("viewer/{}", self.viewer)
    }

    async fn rows<T: DeserializeOwned>(&self, cypher: &str, parameters: Value) -> Result<Vec<T>> {
        self.client.rows(cypher, parameters).await.map_err(refused)
    }
}

pub fn refused(why: impl ToString) -> ToolError {
    ToolError::Refused(why.to_string())
}
