//! Stated likes and dislikes to nodes, with no chat model.

use std::collections::{BTreeSet, HashMap};

use segue_domain::{Stance, Statement, fold};

use crate::{
    Edge, Node, Relation, Role, Turn,
    index::Index,
    now,
    store::Edit,
    words::{split_speaker, terms},
};

/// Who spoke, and the terms of what they spoke of and for when.
type Matter = (Option<String>, BTreeSet<String>);

/// The nodes that only name what statements speak of, by their role and folded words.
pub(crate) struct Topics(HashMap<(Role, String), String>);

impl Topics {
    pub fn of(index: &Index) -> Self {
        let named = index.nodes().filter(|node| {
            node.is_active() && matches!(node.role, Role::Thing | Role::Action) && !node.is_note()
        });
        Self(
            named
                .map(|node| ((node.role, fold::identity(&node.content)), node.id.clone()))
                .collect(),
        )
    }

    /// The edits that join a statement's node to its subject and its situation.
    pub fn join(&mut self, node: &Node, statement: &Statement) -> Vec<Edit> {
        let mut edits = Vec::new();
        for (role, content, relation) in
            topics_of(statement).filter(|topic| !topic.1.trim().is_empty())
        {
            let id = self.0.entry((role, fold::identity(content))).or_insert_with(|| {
                let mut topic = Node {
                    timestamp: node.timestamp,
                    evidence: Some(statement.words.clone()),
                    source_ref: node.source_ref.clone(),
                    ..Node::new(role, content)
                };
                topic.metadata.insert("channel".into(), "topic".into());
                edits.push(Edit::Put(topic.clone()));
                topic.id
            });
            edits.push(Edit::Join(Edge::new(&node.id, relation, id, Some(&statement.words))));
        }
        edits
    }
}

fn topics_of(statement: &Statement) -> impl Iterator<Item = (Role, &str, Relation)> {
    let towards = if is_liking(statement) { Relation::Preference } else { Relation::Attribute };
    let situation = statement.situation.as_ref();
    let situation =
        situation.map(|situation| (Role::Action, &*situation.words, Relation::Scenario));
    [(Role::Thing, &*statement.name, towards)].into_iter().chain(situation)
}

fn is_liking(statement: &Statement) -> bool {
    statement.stance == Some(Stance::Want)
}

fn matter<'a>(speaker: Option<&str>, topics: impl Iterator<Item = &'a str>) -> Matter {
    let or_whole = |words: &str| match terms(words) {
        none if none.is_empty() => vec![words.into()],
        terms => terms,
    };
    (speaker.map(Into::into), topics.flat_map(or_whole).collect())
}

/// For a space with no keeper. Each clause becomes a node in the speaker's own words, and ends an
/// earlier one that said otherwise of the same topics.
pub(crate) fn capture(index: &Index, stated: &[(&Turn, &[Statement])]) -> Vec<Edit> {
    let mut standing = standing(index);
    let mut topics = Topics::of(index);
    let mut edits = Vec::new();
    for &(turn, clause) in stated {
        let Some(first) = clause.first() else { continue };
        let speaker = first.person.as_deref().or(split_speaker(&turn.content).0);
        let at = turn.timestamp;
        let mut new = Node {
            speaker: speaker.map(Into::into),
            timestamp: Some(at),
            evidence: Some(first.words.clone()),
            source_ref: Some(turn.id.clone()),
            ..Node::new(Role::Status, &first.words)
        };
        let matter = matter(speaker, clause.iter().flat_map(topics_of).map(|topic| topic.1));
        match standing.get(&matter) {
            Some((was_liking, old))
                if *was_liking == is_liking(first) && is_same_stance(old, first) =>
            {
                new = old.restated(at.max(old.affirmed()));
                new.add_source(&turn.id, &first.words);
            }
            // History may be told out of order, but a time still to come is a wrong clock's.
            Some((_, old)) if old.affirmed() > at && old.affirmed() <= now() => {
                new = new.ended(old.affirmed());
            }
            Some((_, old)) => edits.extend([
                Edit::Put(old.ended(at)),
                Edit::Join(Edge::new(&old.id, Relation::Sequence, &new.id, Some(&first.words))),
            ]),
            None => {}
        }
        if first.stance.is_none() {
            new.metadata.insert(WITHDRAWS.into(), true.into());
        }
        edits.push(Edit::Put(new.clone()));
        edits.extend(clause.iter().flat_map(|statement| topics.join(&new, statement)));
        if new.is_active() {
            standing.insert(matter, (is_liking(first), new));
        }
    }
    edits
}

/// The metadata that tells a withdrawal from a dislike, since their edges are the same.
const WITHDRAWS: &str = "withdraws";

fn is_same_stance(old: &Node, statement: &Statement) -> bool {
    old.metadata.contains_key(WITHDRAWS) == statement.stance.is_none()
}

/// The statements that hold, as their edges tell, each with whether it is a liking.
fn standing(index: &Index) -> HashMap<Matter, (bool, Node)> {
    let mut standing = HashMap::new();
    for node in index.nodes().filter(|node| node.is_active() && !node.is_topic()) {
        let is_own = |edge: &&Edge| {
            let is_quoted = node.quotes().any(|quote| Some(quote) == edge.evidence.as_deref());
            let to_topic = matches!(
                edge.relation,
                Relation::Preference | Relation::Attribute | Relation::Scenario
            );
            edge.from == node.id && is_quoted && to_topic
        };
        let edges = Vec::from_iter(index.edges_of(&node.id).filter(is_own));
        if !edges.is_empty() {
            let topics =
                edges.iter().filter_map(|edge| Some(index.node(&edge.to)?.content.as_str()));
            let is_liking = edges.iter().any(|edge| edge.relation == Relation::Preference);
            standing.insert(matter(node.speaker.as_deref(), topics), (is_liking, node.clone()));
        }
    }
    standing
}
