//! Reads the lasting likes and dislikes in a message. Nothing else knows how that is done.

use segue_domain::{Facet, Locale, Part, Situation, Stance, Statement, Wish, fold};
use segue_memory::{Leaning, Statement as Clause};

use crate::{PHRASES, Reader};

impl Reader {
    /// The statements in some words, in the order said. It blocks.
    pub fn statements(&self, text: &str) -> Vec<Statement> {
        Clause::all_in(text).iter().flat_map(|clause| statements_of(self, clause, text)).collect()
    }
}

/// The words with each dislike of some music put as a request would put it, since "I can't write with
/// vocals on" does not ask for vocals.
pub(crate) fn as_request(reader: &Reader, text: &str) -> String {
    let mut words = text.to_owned();
    for clause in Clause::all_in(text).iter().rev() {
        if clause.leaning == Leaning::Against && !musical_parts(reader, clause).is_empty() {
            let situation = clause
                .situation
                .iter()
                .map(|situation| format!("{}, ", say("request-when", situation)));
            let request = String::from_iter(situation.chain([asked(clause)]));
            words.replace_range(clause.span.clone(), &request);
        }
    }
    words
}

fn statements_of(reader: &Reader, clause: &Clause, text: &str) -> Vec<Statement> {
    let stance = match clause.leaning {
        Leaning::For => Some(Stance::Want),
        Leaning::Against => Some(Stance::Avoid),
        Leaning::Neither => None,
    };
    let free_words = Statement {
        situation: clause.situation.as_deref().map(|words| situation(reader, words)),
        ..Statement::new(&clause.about, None, stance, &text[clause.span.clone()])
    };
    let parts = musical_parts(reader, clause);
    if parts.is_empty() {
        return vec![free_words];
    }
    let is_alone = parts.len() == 1;
    let statement = |part: Part| Statement {
        name: match &part.wish {
            Wish::Artist { name, .. } | Wish::Title { name, .. } | Wish::Album { name, .. } => {
                name.clone()
            }
            _ if is_alone => clause.about.clone(),
            _ => {
                segue_language::label(&Part { stance: Stance::Want, ..part.clone() }, locale(text))
            }
        },
        stance: stance.map(|_| part.stance),
        guessed: part.guessed,
        wish: Some(part.wish),
        ..free_words.clone()
    };
    parts.into_iter().map(statement).collect()
}

/// "I love cooking" and "I like rock climbing" are not about music.
fn musical_parts(reader: &Reader, clause: &Clause) -> Vec<Part> {
    let (parts, has_other_words) = reader.known_words(&asked(clause));
    let names_music = segue_language::names_music(&clause.about);
    let is_musical = |part: &&Part| match part.wish {
        Wish::Concept {
            facet: Facet::Scenario | Facet::Theme | Facet::Region | Facet::Language,
            ..
        } => names_music,
        Wish::Concept { .. } => !has_other_words || parts.len() > 1 || names_music,
        Wish::Artist { .. }
        | Wish::Title { .. }
        | Wish::Album { .. }
        | Wish::Vocals
        | Wish::Year { .. }
        | Wish::Tempo { .. }
        | Wish::Energy { .. }
        | Wish::Length { .. } => true,
        _ => false,
    };
    // In "Silent Night by Sinatra", the artist only picks among the versions.
    let names_a_piece = parts.iter().any(|part| part.wish.names_a_piece());
    let is_subject = |part: &&Part| !names_a_piece || part.wish.names_a_piece();
    parts.iter().filter(is_musical).filter(is_subject).cloned().collect()
}

fn situation(reader: &Reader, words: &str) -> Situation {
    let (parts, _) = reader.known_words(&say("request-when", words));
    let wanted = parts.into_iter().filter(|part| part.stance == Stance::Want);
    let concepts = wanted.filter_map(|part| match part.wish {
        Wish::Concept { id, facet: Facet::Scenario | Facet::Mood } => Some(id),
        _ => None,
    });
    Situation { words: words.into(), concepts: concepts.collect() }
}

fn asked(clause: &Clause) -> String {
    match clause.leaning {
        Leaning::Against => say("request-without", &clause.about),
        _ => clause.about.clone(),
    }
}

fn say(phrase: &str, words: &str) -> String {
    PHRASES.say(locale(words), phrase, &[("what", words.into())])
}

fn locale(words: &str) -> Locale {
    if words.contains(fold::is_han) { Locale::Zh } else { Locale::En }
}
