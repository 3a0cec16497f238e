//! Stated likes and dislikes to nodes, with no chat model.

use std::collections::HashMap;

use segue_domain::fold;

use crate::{
    Edge, Leaning, Node, Relation, Role, Statement, Turn,
    index::Index,
    store::Edit,
    words::{split_speaker, terms},
};

/// What an imported graph calls the listener.
const SELF: [&str; 8] = ["i", "me", "user", "theuser", "listener", "thelistener", "我", "用户"];

/// Who spoke, of what, and for when. A later statement on the same matter ends an earlier one.
type Matter = (Option<String>, Vec<String>, Vec<String>);

fn matter(speaker: Option<&str>, Statement { about, situation, .. }: &Statement) -> Matter {
    let or_whole = |words: &str| {
        Some(terms(words)).filter(|terms| !terms.is_empty()).unwrap_or_else(|| vec![words.into()])
    };
    (
        speaker.map(Into::into),
        or_whole(about),
        situation.as_deref().map(or_whole).unwrap_or_default(),
    )
}

/// Each statement becomes a node in the speaker's own words, joined to its subject and its situation.
pub(crate) fn capture(index: &Index, stated: &[(&Turn, Statement)]) -> Vec<Edit> {
    let (mut standing, mut named) = (HashMap::new(), HashMap::new());
    for (doc, node) in index.docs.iter().filter_map(|doc| Some((doc, doc.active()?))) {
        match doc.statement() {
            Some(said) => {
                _ = standing
                    .insert(matter(node.speaker.as_deref(), said), (said.leaning, node.clone()))
            }
            None => _ = named.insert((node.role, fold::identity(&node.content)), node.id.clone()),
        }
    }
    let mut edits = Vec::new();
    for (turn, said) in stated {
        let (speaker, text) = split_speaker(&turn.content);
        let (words, at) = (&text[said.span.clone()], turn.timestamp);
        let node = |role, content| Node {
            timestamp: Some(at),
            evidence: Some(words.into()),
            source_ref: Some(turn.id.clone()),
            ..Node::new(role, content)
        };
        let mut new = Node { speaker: speaker.map(Into::into), ..node(Role::Status, words) };
        let matter = matter(speaker, said);
        match standing.get(&matter) {
            Some((leaning, old)) if *leaning == said.leaning => {
                let known = old
                    .evidence
                    .iter()
                    .flat_map(|evidence| evidence.lines())
                    .filter(|line| *line != words);
                let evidence = Some(Vec::from_iter(known.chain([words])).join("\n"));
                new = Node { evidence, ..old.restated(at.max(old.affirmed())) };
            }
            // History may be told out of order.
            Some((_, old)) if old.affirmed() > at => new = new.ended(old.affirmed()),
            Some((_, old)) => {
                edits.extend([
                    Edit::Put(old.ended(at)),
                    Edit::Join(Edge::new(&old.id, Relation::Sequence, &new.id, Some(words))),
                ]);
            }
            None => {}
        }
        edits.push(Edit::Put(new.clone()));
        let towards =
            if said.leaning == Leaning::For { Relation::Preference } else { Relation::Attribute };
        let situation =
            said.situation.as_ref().map(|situation| (Role::Action, situation, Relation::Scenario));
        for (role, content, relation) in
            [(Role::Thing, &said.about, towards)].into_iter().chain(situation)
        {
            let id = named.entry((role, fold::identity(content))).or_insert_with(|| {
                let mut part = node(role, content);
                part.metadata.insert("channel".into(), "topic".into());
                edits.push(Edit::Put(part.clone()));
                part.id
            });
            edits.push(Edit::Join(Edge::new(&new.id, relation, id, Some(words))));
        }
        if new.is_active() {
            standing.insert(matter, (said.leaning, new));
        }
    }
    edits
}

/// What a `preference` edge says of the listener. Another person's taste says nothing.
pub(crate) fn implied(holder: &Node, liked: &Node) -> Option<Statement> {
    let situation = match holder.role {
        Role::Person if SELF.contains(&fold::identity(&holder.content).as_str()) => None,
        Role::Status | Role::Action | Role::Emotion if !liked.is_topic() => {
            Some(holder.content.to_lowercase())
        }
        _ => return None,
    };
    Some(Statement {
        leaning: Leaning::For,
        about: liked.content.to_lowercase(),
        situation,
        span: 0..0,
    })
}
