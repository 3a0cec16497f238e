//! What the listener's remembered statements mean for music. Reading them blocks.

use std::collections::HashMap;

use segue_domain::{
    Answer, ConceptId, Facet, Intent, Locale, Origin, Part, Plan, Preference, Remembered, Stance,
    Subject, Timestamp, Wish, fold,
};
use segue_language::Vocabulary;
use segue_memory::{Leaning, Node, Role, Statement, terms};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{PHRASES, Reader, reader::softened};

/// The latest statements that are read.
const MOST_STATEMENTS: usize = 5000;

#[derive(Debug, Default)]
pub struct Habits {
    /// The latest first.
    pub(crate) all: Vec<Habit>,
    /// Those that always hold and that the Profile page can show, the latest last.
    pub preferences: Vec<Preference>,
    /// Nodes that later words have wholly contradicted, now ended.
    pub ended: Vec<Node>,
}

#[derive(Debug)]
pub(crate) struct Habit {
    pub remembered: Remembered,
    pub when: When,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) enum When {
    Always,
    /// In a request for any of these, or for a kind of one.
    During(Vec<ConceptId>),
    /// A situation that the vocabulary lacks holds in a request with all of its terms.
    Words(Vec<String>),
}

/// What an edit of the Profile page keeps beside its words.
#[derive(Serialize, Deserialize)]
struct Reading {
    preference: Preference,
    withdrawn: bool,
}

/// What one node says of one thing. No stance withdraws what was said before.
struct Claim {
    preference: Option<Preference>,
    parts: Vec<Part>,
    when: When,
    stance: Option<Stance>,
}

impl Habits {
    /// `statements` come oldest first. Of two on one matter, the later holds.
    pub fn read(reader: &Reader, statements: &[(Node, Option<Statement>)]) -> Self {
        let (mut habits, mut settled) =
            (Self::default(), HashMap::<String, (Option<Stance>, Timestamp)>::new());
        for (node, statement) in statements.iter().rev().take(MOST_STATEMENTS) {
            let claims = statement
                .as_ref()
                .map_or_else(|| edited(reader, node), |said| claims(reader, said));
            let later = |claim: &Claim| {
                settled
                    .get(&claim.matter())
                    .filter(|(stance, _)| *stance != claim.stance)
                    .map(|(_, at)| *at)
            };
            let contradicted = Option::<Vec<_>>::from_iter(claims.iter().map(later))
                .and_then(|times| times.into_iter().max());
            // A thing that some situation prefers is still a thing.
            let is_own_words = statement.as_ref().is_none_or(|said| !said.span.is_empty());
            habits.ended.extend(contradicted.filter(|_| is_own_words).map(|at| node.ended(at)));
            for claim in claims {
                if settled.contains_key(&claim.matter()) {
                    continue;
                }
                settled.insert(claim.matter(), (claim.stance, node.affirmed()));
                if claim.stance.is_some() {
                    let remembered = |part| Remembered {
                        part,
                        memory: node.id.clone(),
                        words: node.content.clone(),
                        at: node.timestamp,
                    };
                    habits.all.extend(claim.parts.into_iter().map(|part| Habit {
                        remembered: remembered(part),
                        when: claim.when.clone(),
                    }));
                    habits.preferences.extend(claim.preference);
                }
            }
        }
        habits.preferences.reverse();
        habits
    }

    /// The memory of a preference that was set, or `withdrawn`, on the Profile page or by a tool.
    pub fn node_for(preference: &Preference, withdrawn: bool, locale: Locale) -> Node {
        let id = ConceptId(preference.value.clone());
        let what = match preference.subject {
            Subject::Concept(_) => {
                Vocabulary::builtin().get(&id).map_or(id.own_name(), |known| known.name(locale))
            }
            _ => &preference.value,
        };
        let phrase = match (preference.subject, preference.stance) {
            _ if withdrawn => "stated-neither",
            (Subject::Note, _) => "stated-note",
            (_, Stance::Want) => "stated-like",
            (_, Stance::Avoid) => "stated-dislike",
        };
        let words = PHRASES.say(locale, phrase, &[("what", what.into())]);
        let mut node = Node {
            evidence: Some(words.clone()),
            source_ref: Some("profile".into()),
            ..Node::new(Role::Status, &words)
        };
        node.metadata.insert(
            Node::READING.into(),
            json!(Reading { preference: preference.clone(), withdrawn }),
        );
        node
    }

    /// Says in the reply that the request's statements were kept.
    pub fn acknowledge(text: &str, answer: &mut Answer) {
        if !answer.markdown && !Statement::all_in(text).is_empty() {
            let noted = PHRASES.say(answer.plan.locale, "noted", &[]);
            let gap = if answer.plan.locale == Locale::Zh { "" } else { " " };
            answer.reply = if answer.intent == Intent::GeneralChat {
                noted
            } else {
                format!("{noted}{gap}{}", answer.reply)
            };
        }
    }

    pub(crate) fn standing(&self) -> impl Iterator<Item = &Part> {
        self.all
            .iter()
            .filter(|habit| habit.when == When::Always)
            .map(|habit| &habit.remembered.part)
    }
}

impl Claim {
    fn matter(&self) -> String {
        match &self.preference {
            Some(Preference { subject, value, .. }) => json!([subject, fold::identity(value)]),
            None => json!([self.parts.first().map(|part| &part.wish), self.when]),
        }
        .to_string()
    }
}

fn asked(said: &Statement) -> String {
    if said.leaning == Leaning::Against {
        say("request-without", &said.about)
    } else {
        said.about.clone()
    }
}

fn say(phrase: &str, words: &str) -> String {
    PHRASES.say(
        if words.contains(fold::is_han) { Locale::Zh } else { Locale::En },
        phrase,
        &[("what", words.into())],
    )
}

fn edited(reader: &Reader, node: &Node) -> Vec<Claim> {
    let reading =
        node.metadata.get(Node::READING).and_then(|reading| Reading::deserialize(reading).ok());
    Vec::from_iter(reading.map(|Reading { preference, withdrawn }| Claim {
        parts: reader.stated(&preference),
        when: When::Always,
        stance: (!withdrawn).then_some(preference.stance),
        preference: Some(preference),
    }))
}

fn claims(reader: &Reader, said: &Statement) -> Vec<Claim> {
    let (parts, has_other_words) = reader.known_words(&asked(said));
    // "I love cooking" and "I like rock climbing" are not about music.
    let is_musical = |part: &Part| match part.wish {
        Wish::Concept {
            facet: Facet::Scenario | Facet::Theme | Facet::Region | Facet::Language,
            ..
        } => segue_language::names_music(&said.about),
        Wish::Concept { .. } => {
            !has_other_words || parts.len() > 1 || segue_language::names_music(&said.about)
        }
        Wish::Artist { .. }
        | Wish::Vocals
        | Wish::Year { .. }
        | Wish::Tempo { .. }
        | Wish::Energy { .. }
        | Wish::Length { .. } => true,
        _ => false,
    };
    let when = said.situation.as_deref().map_or(When::Always, |words| situation(reader, words));
    let claim = |part: &Part| {
        let subject = match &part.wish {
            Wish::Artist { name, .. } => Some((Subject::Artist, name.clone())),
            Wish::Concept { id, facet } => Some((Subject::Concept(*facet), id.0.clone())),
            _ => None,
        };
        let preference = subject
            .filter(|_| when == When::Always)
            .map(|(subject, value)| Preference { subject, value, stance: part.stance });
        let stance = (said.leaning != Leaning::Neither).then_some(part.stance);
        Claim { preference, parts: vec![softened(part.clone())], when: when.clone(), stance }
    };
    parts.iter().filter(|part| is_musical(part)).map(claim).collect()
}

fn situation(reader: &Reader, words: &str) -> When {
    let concepts =
        reader.known_words(&say("request-when", words)).0.into_iter().filter_map(|part| match part
            .wish
        {
            Wish::Concept { id, facet: Facet::Scenario | Facet::Mood }
                if part.stance == Stance::Want =>
            {
                Some(id)
            }
            _ => None,
        });
    match Vec::from_iter(concepts) {
        none if none.is_empty() => When::Words(terms(words)),
        concepts => When::During(concepts),
    }
}

/// Why a request was made, as far as its plan tells.
pub fn purposes(plan: &Plan) -> Vec<String> {
    let wanted =
        plan.parts.iter().filter(|part| part.stance == Stance::Want && part.origin == Origin::Said);
    wanted
        .filter(|part| matches!(part.wish, Wish::Concept { .. } | Wish::Artist { .. }))
        .map(|part| part.label.clone())
        .collect()
}
