//! Turns what the first release remembered of a profile into rows of the record. It kept statements
//! as nodes, each joined to its subject and its situation, with a copy in a table of preferences.

use std::collections::HashMap;

use segue_agent::{Reader, statement_for};
use segue_domain::{
    Facet, Locale, Origin, Preference, ProfileId, Situation, Stance, Statement, Timestamp, Wish,
};
use segue_library::{EarlierPreferences, Message, Said, Source};
use segue_memory::{Contents, Edge, Node, Relation, Role};

use super::{
    keeper::message_of,
    readings,
    stores::{Stores, profile_key},
};
use crate::{Result, preferences::is_same_matter};

/// What an imported graph calls the listener.
const SELF: [&str; 8] = ["i", "me", "user", "theuser", "listener", "thelistener", "我", "用户"];

impl Stores {
    /// Several processes may do this at once, and a crash may cut it short anywhere.
    pub(super) async fn adopt(&self, profile: ProfileId, uid: &str) -> Result<()> {
        let key = profile_key(uid);
        let earlier_key = profile_key(&profile.to_string());
        self.memory.rename_space(&earlier_key, &key).await?;
        if self.library.dir() == self.segue.data_dir() {
            self.segue.move_snapshots(&earlier_key, &key)?;
        }
        let space = self.space(key);
        let paused = space.options().await?.paused;
        let contents = space.contents().await?;
        let table = self.library.earlier_preferences(profile).await?;
        let messages = Vec::from_iter(contents.turns.iter().cloned().map(message_of));
        let locale = self.segue.locale();
        let said = match contents.nodes.is_empty() && table.shown.is_empty() {
            true => Vec::new(),
            false => self.read(move |reader| all_said(reader, &contents, &table, locale)).await?,
        };
        Ok(self.library.adopt(profile, paused, &messages, &said).await?)
    }
}

/// The id of the node for a preference that only the table held. It is the same in every copy.
pub(super) fn table_node(preference: &Preference) -> String {
    let written = serde_json::json!(preference).to_string();
    format!("p{:016x}", xxhash_rust::xxh3::xxh3_64(written.as_bytes()))
}

/// In the order said.
fn all_said(
    reader: &Reader,
    contents: &Contents,
    table: &EarlierPreferences,
    locale: Locale,
) -> Vec<Said> {
    let graph = EarlierGraph::new(reader, contents, &table.shown);
    let now = Timestamp::from(std::time::SystemTime::now());
    let mut nodes = Vec::from_iter(contents.nodes.iter().filter(|node| node.is_active()));
    nodes.sort_by_key(|node| node.affirmed().min(now));
    let mut all = Vec::new();
    for node in nodes {
        let statements = graph.statements(node);
        if statements.is_empty() {
            continue;
        }
        let said =
            |message| Said { message, statements: statements.clone(), node: Some(node.id.clone()) };
        let turns = contents.turns_of(node);
        if turns.is_empty() {
            let source = if node.source_ref.as_deref() == Some("profile") {
                Source::Profile
            } else {
                Source::Note
            };
            all.push(said(Message { at: node.affirmed(), ..Message::new(source, &node.content) }));
        }
        all.extend(turns.into_iter().cloned().map(message_of).map(said));
    }
    let edits = table_edits(table, &all).into_iter().map(|(preference, is_withdrawn)| {
        let statement = statement_for(preference, is_withdrawn, locale);
        let said = Said::new(Source::Profile, &statement.words.clone(), vec![statement]);
        Said { node: Some(table_node(preference)), ..said }
    });
    all.extend(Vec::from_iter(edits));
    all
}

/// What the table knew and memory did not, each with whether it had been withdrawn.
fn table_edits<'a>(table: &'a EarlierPreferences, said: &[Said]) -> Vec<(&'a Preference, bool)> {
    let statements = said.iter().flat_map(|said| &said.statements);
    let with_any_stance = |one: &Statement| Statement { stance: Some(Stance::Want), ..one.clone() };
    let spoken_of = Vec::from_iter(statements.filter_map(|one| with_any_stance(one).preference()));
    let is_among = |all: &[Preference], one| all.iter().any(|other| is_same_matter(one, other));
    let withdrawn = table.in_memory.iter().filter(|one| !is_among(&table.shown, one));
    let set = table
        .shown
        .iter()
        .filter(|one| !table.in_memory.contains(one) || !is_among(&spoken_of, one));
    withdrawn.map(|one| (one, true)).chain(set.map(|one| (one, false))).collect()
}

struct EarlierGraph<'a> {
    reader: &'a Reader,
    shown: &'a [Preference],
    nodes: HashMap<&'a str, &'a Node>,
    /// By the id of either end.
    edges: HashMap<&'a str, Vec<&'a Edge>>,
}

impl<'a> EarlierGraph<'a> {
    fn new(reader: &'a Reader, contents: &'a Contents, shown: &'a [Preference]) -> Self {
        let mut edges = HashMap::<_, Vec<_>>::new();
        for edge in &contents.edges {
            edges.entry(edge.from.as_str()).or_default().push(edge);
            edges.entry(edge.to.as_str()).or_default().push(edge);
        }
        let nodes = contents.nodes.iter().map(|node| (node.id.as_str(), node)).collect();
        Self { reader, shown, nodes, edges }
    }

    /// Today's reader has the first word, and the edges speak where it finds nothing.
    fn statements(&self, node: &Node) -> Vec<Statement> {
        if node.is_topic() || node.is_note() {
            return Vec::new();
        }
        let read = readings::of_node(self.reader, node);
        let joined = self.as_joined(node);
        let is_musical =
            |all: &[Statement]| all.iter().any(|one| one.wish.is_some() || one.is_note);
        let is_situated = |all: &[Statement]| all.iter().any(|one| one.situation.is_some());
        match joined {
            // A dislike for one situation must never widen into one for all.
            Some(joined) if is_situated(&joined) && is_musical(&joined) && !is_situated(&read) => {
                joined
            }
            Some(joined) if read.is_empty() || !is_musical(&read) && self.was_shown(&joined) => {
                joined
            }
            _ if read.is_empty() => self.implied(node),
            _ => read,
        }
    }

    /// What the node was read as when it was said; `None` if it has been reworded since.
    fn as_joined(&self, node: &Node) -> Option<Vec<Statement>> {
        let evidence =
            node.evidence.as_deref().filter(|all| all.lines().any(|line| line == node.content))?;
        let end = |relation| {
            let is_own = |edge: &&&Edge| {
                let is_quoted = evidence.lines().any(|line| Some(line) == edge.evidence.as_deref());
                edge.from == node.id && edge.relation == relation && is_quoted
            };
            let edge = self.edges.get(node.id.as_str())?.iter().find(is_own)?;
            Some(self.nodes.get(edge.to.as_str())?.content.as_str())
        };
        let liked = end(Relation::Preference).map(|about| (about, Stance::Want));
        let (about, stance) =
            liked.or(end(Relation::Attribute).map(|about| (about, Stance::Avoid)))?;
        let mut statements = self.resolve(about, stance, end(Relation::Scenario), &node.content);
        // A dislike and a withdrawal had the same edge, but only a dislike was in the table.
        for one in statements.iter_mut().filter(|one| one.stance == Some(Stance::Avoid)) {
            if one.preference().is_some_and(|preference| !self.shown.contains(&preference)) {
                one.stance = None;
            }
        }
        Some(statements)
    }

    /// A thing that the listener, or a situation of theirs, has a `preference` edge to.
    fn implied(&self, liked: &Node) -> Vec<Statement> {
        let edges = self.edges.get(liked.id.as_str()).into_iter().flatten();
        let edges =
            edges.filter(|edge| edge.relation == Relation::Preference && edge.to == liked.id);
        let holders = edges.filter_map(|edge| self.nodes.get(edge.from.as_str()));
        let mut statements = Vec::new();
        for holder in
            holders.filter(|holder| holder.is_active() && self.as_joined(holder).is_none())
        {
            let situation = match holder.role {
                Role::Person
                    if SELF.contains(&segue_domain::fold::identity(&holder.content).as_str()) =>
                {
                    None
                }
                Role::Status | Role::Action | Role::Emotion => Some(holder.content.as_str()),
                _ => continue,
            };
            statements.extend(self.resolve(
                &liked.content,
                Stance::Want,
                situation,
                &liked.content,
            ));
        }
        statements.retain(|one| one.wish.is_some());
        statements
    }

    fn was_shown(&self, statements: &[Statement]) -> bool {
        statements.iter().filter_map(Statement::preference).any(|one| self.shown.contains(&one))
    }

    /// A statement for each thing of music that the words name, or else one of the words themselves.
    fn resolve(
        &self,
        about: &str,
        stance: Stance,
        situation: Option<&str>,
        words: &str,
    ) -> Vec<Statement> {
        let named = |words: &str| {
            let parts = self.reader.plan_scene(words).parts.into_iter();
            parts.filter(|part| {
                part.origin == Origin::Said && part.stance == Stance::Want && !part.guessed
            })
        };
        let situation = situation.map(|words| Situation {
            words: words.into(),
            concepts: Vec::from_iter(named(words).filter_map(|part| match part.wish {
                Wish::Concept { id, facet: Facet::Scenario | Facet::Mood } => Some(id),
                _ => None,
            })),
        });
        let free = Statement { situation, ..Statement::new(about, None, Some(stance), words) };
        let typed = named(about).map(|part| Statement {
            name: part.label,
            wish: Some(part.wish),
            ..free.clone()
        });
        // The table has the last word on what it could hold: "I like rock climbing" was not in it.
        let typed = Vec::from_iter(typed.filter(|one| match one.preference() {
            Some(preference) => stance == Stance::Avoid || self.shown.contains(&preference),
            None => one.wish.as_ref().is_some_and(is_a_taste),
        }));
        if typed.is_empty() { vec![free] } else { typed }
    }
}

fn is_a_taste(wish: &Wish) -> bool {
    match wish {
        Wish::Concept { facet, .. } => {
            matches!(facet, Facet::Genre | Facet::Mood | Facet::Instrument)
        }
        Wish::Artist { .. } | Wish::Vocals => true,
        Wish::Year { .. } | Wish::Tempo { .. } | Wish::Energy { .. } | Wish::Length { .. } => true,
        _ => false,
    }
}
