//! Writes what listeners did and said, and joins other installations' songs to ours.

use std::collections::{BTreeMap, HashSet};

use segue_domain::{
    ConceptId, Facet, Link, ListenerFacts, Preference, Soundprint, Stance, Subject, TrackId,
};
use serde_json::{Value, json};

use super::{Neo4j, Result, songs::key};

const TIES_AT_ONCE: usize = 5000;

/// A relationship from a listener: its type, the key of its end, and how often.
type Tie = (String, String, u32);

/// A song that someone likes in another installation.
#[derive(Debug, Clone)]
pub struct Stranger {
    /// Holds only until the next write to the server.
    pub node: String,
    pub print: Soundprint,
}

impl Neo4j {
    /// Makes these the installation's listeners, writing only what differs.
    pub async fn put_listeners(&self, listeners: &[ListenerFacts]) -> Result<()> {
        let keys: Vec<_> = listeners.iter().map(user_key).collect();
        let delete =
            self.own("MATCH (u:Own {kind: 'user'}) WHERE NOT u.key IN $keys DETACH DELETE u");
        self.writer().run(&delete, json!({ "keys": keys })).await?;
        for listener in listeners {
            self.put_listener(listener).await?;
        }
        Ok(())
    }

    /// Liked songs that other installations could not yet recognise.
    pub async fn unprinted(&self) -> Result<Vec<TrackId>> {
        let read = self.own(
            "MATCH (:Own {kind: 'user'})-[:LIKES]->(s:Song) WHERE s.printed IS NULL OR s.printed <> s.heard
             RETURN DISTINCT s.track AS row",
        );
        self.writer().rows(&read, Value::Null).await
    }

    pub async fn put_prints(&self, prints: &[(TrackId, Soundprint)]) -> Result<()> {
        let write = self.own(
            "UNWIND $prints AS print MATCH (s:Own {track: print[0]})
             SET s.audio = print[1].audio, s.print = print[1].print, s.printed = s.heard",
        );
        self.writer().run(&write, json!({ "prints": prints })).await
    }

    /// Changes whenever another installation has written.
    pub async fn others_progress(&self) -> Result<Vec<i64>> {
        let read = self.own(
            "MATCH (l:Library {kind: 'library'}) WHERE NOT l:Own AND l.seen IS NOT NULL RETURN l.seen AS row ORDER BY row",
        );
        self.client.rows(&read, Value::Null).await
    }

    pub async fn strangers(&self) -> Result<Vec<Stranger>> {
        let read = self.own(
            "MATCH (u:User {kind: 'user'})-[:LIKES]->(s:Song) WHERE NOT u:Own AND s.printed IS NOT NULL
             WITH DISTINCT s RETURN [elementId(s), s {.audio, .print, seconds: coalesce(s.seconds, 0.0)}] AS row",
        );
        let rows = self.writer().rows(&read, Value::Null).await?;
        Ok(rows.into_iter().map(|(node, print)| Stranger { node, print }).collect())
    }

    /// Makes these the only pairs of our song and a [`Stranger`] that are one recording.
    pub async fn put_recognised(&self, pairs: &[(TrackId, Stranger)]) -> Result<()> {
        let pairs =
            pairs.iter().map(|(track, theirs)| json!([track, theirs.node, theirs.print.audio]));
        let parameters = json!({ "pairs": Vec::from_iter(pairs) });
        let statements = [
            "MATCH (s:Own)-[same:SAME_RECORDING]->(theirs)
             WHERE NOT [s.track, elementId(theirs), theirs.audio] IN $pairs DELETE same",
            "UNWIND $pairs AS pair MATCH (s:Own {track: pair[0]})
             MATCH (theirs) WHERE elementId(theirs) = pair[1] AND theirs.audio = pair[2]
             MERGE (s)-[:SAME_RECORDING]->(theirs)",
        ];
        self.writer().run_all(statements.map(|it| (self.own(it), parameters.clone()))).await
    }

    async fn put_listener(&self, listener: &ListenerFacts) -> Result<()> {
        let user = user_key(listener);
        let read = self.own(
            "MATCH (:Own {key: $user})-[tie]->(n:Own) WHERE tie.times IS NOT NULL
             RETURN [type(tie), n.key, tie.times] AS row",
        );
        let held =
            HashSet::<Tie>::from_iter(self.writer().rows(&read, json!({ "user": user })).await?);
        let wanted = self.ties(listener);
        let properties =
            json!({ "key": user, "kind": "user", "id": listener.id, "name": listener.name });
        let named = listener.preferences.iter().filter_map(
            |Preference { subject, value, .. }| match subject {
                Subject::Concept(facet) => {
                    Some(self.concept_node(&ConceptId(value.clone()), *facet))
                }
                _ => None,
            },
        );
        let nodes = named.chain([json!({ "label": "User", "properties": properties })]).collect();
        self.writer().run_all([self.put_nodes(nodes)]).await?;
        let changes = [
            (held.difference(&wanted), "MATCH (n)<-[old]-(u) WHERE type(old) = tie[0] DELETE old"),
            (wanted.difference(&held), "CREATE (u)-[:$(tie[0]) {times: tie[2]}]->(n)"),
        ];
        for (ties, change) in changes {
            let cypher = self.own(&format!(
                "MATCH (u:Own {{key: $user}}) UNWIND $ties AS tie MATCH (n:Own {{key: tie[1]}}) {change}"
            ));
            for ties in Vec::from_iter(ties).chunks(TIES_AT_ONCE) {
                self.writer().run(&cypher, json!({ "user": user, "ties": ties })).await?;
            }
        }
        Ok(())
    }

    fn ties(&self, listener: &ListenerFacts) -> HashSet<Tie> {
        let (mut ties, mut genres) = (Vec::new(), BTreeMap::<_, u32>::new());
        for standing in &listener.standings {
            let counts = [
                ("LIKES", standing.liked.into()),
                ("DISLIKES", standing.disliked.into()),
                ("SAVES", standing.saved.into()),
                ("LISTENED_TO", standing.plays),
                ("SKIPPED", standing.skips),
            ];
            ties.extend(counts.map(|(kind, times)| (kind, Link::Track(standing.track), times)));
            let liked = standing.liked.then(|| self.local.outline(standing.track)).flatten();
            for one in liked
                .into_iter()
                .flat_map(|track| track.traits)
                .filter(|it| it.facet == Facet::Genre)
            {
                *genres.entry(one.concept).or_default() += 1;
            }
        }
        ties.extend(
            genres.into_iter().map(|(genre, likes)| ("PREFERS_GENRE", Link::Concept(genre), likes)),
        );
        for Preference { subject, value, stance } in &listener.preferences {
            let kind = if *stance == Stance::Want { "LIKES" } else { "DISLIKES" };
            let ends = match subject {
                Subject::Artist => {
                    self.local.artists_called(value).into_iter().map(Link::Artist).collect()
                }
                Subject::Concept(_) => vec![Link::Concept(ConceptId(value.clone()))],
                Subject::Note => Vec::new(),
            };
            ties.extend(ends.into_iter().map(|end| (kind, end, 1)));
        }
        let ties = ties.into_iter().filter(|(.., times)| *times > 0);
        ties.filter_map(|(kind, end, times)| Some((kind.to_owned(), key(&end)?, times))).collect()
    }
}

fn user_key(listener: &ListenerFacts) -> String {
    format!("user/{}", listener.id)
}
