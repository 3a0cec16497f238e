//! A message to its acts. The tagger says what each clause does and which words matter, and the
//! vocabulary and the library's names say what those words mean. docs/reader.md has the method.

mod acts;
mod asking;
mod commands;
mod descriptions;
mod findings;
mod guessing;
mod labels;
mod library_facts;
mod linking;
mod matching;
mod named;
mod references;
mod statements;
#[cfg(test)]
pub(crate) mod tests;

use std::ops::Range;

use segue_domain::{Act, Action, Locale, Part, PieceState, Plan, Question, Relation, Statement};

pub(crate) use self::labels::PHRASES;
pub use self::{labels::label, references::sound_of};
use self::{
    linking::{Doubt, Linker, Mention},
    matching::Match,
};
use crate::{
    Conversation, Impression, Names, apply,
    grammar::Role,
    message::Message,
    names::Group,
    tagger::{Clause, ClauseKind, Leaning, Span, SpanKind, Tagging},
};

/// Reads messages, against one library's names.
pub struct Planner<'a> {
    pub names: &'a Names,
    /// The text encoder's state for each piece of a text. Empty if the encoder does not work.
    pub states: &'a dyn Fn(&str) -> Vec<PieceState>,
    /// What the text encoder makes of some words. It is asked only when some are unknown.
    pub sense: &'a dyn Fn(&str) -> Impression,
}

/// What a message was read to mean, before any conversation bears on it.
#[derive(Debug, Default, Clone)]
pub struct Reading {
    /// Empty if it was not understood.
    pub acts: Vec<Act>,
    pub locale: Locale,
    pub action: Action,
    /// Words that described the music and were not understood.
    pub unread: Vec<String>,
    /// Set when two readings are close.
    pub question: Option<Question>,
    /// From 0, not understood, to 1.
    pub confidence: f32,
}

/// One message, with all that is known of its words.
struct Reader<'a> {
    message: &'a Message<'a>,
    tagging: &'a Tagging,
    mentions: &'a [Mention<'a>],
    names: &'a Names,
    sense: &'a dyn Fn(&str) -> Impression,
}

impl Reading {
    /// Acts that are known for certain, as those of a button are.
    pub fn of(acts: Vec<Act>, locale: Locale) -> Self {
        Self { acts, locale, confidence: 1.0, ..Self::default() }
    }

    /// The plan that it gives outside any conversation.
    pub fn plan_alone(&self) -> Plan {
        apply(self, &Conversation::default()).plan
    }

    pub fn statements(&self) -> Vec<Statement> {
        let stated = self.acts.iter().filter_map(|act| match act {
            Act::State(statement) => Some(statement.clone()),
            _ => None,
        });
        stated.collect()
    }
}

impl Planner<'_> {
    pub fn read(&self, text: &str) -> Reading {
        let message = Message::new(text);
        let matches = matching::matches(&message, self.names);
        self.read_matched(&message, self.tag(&message, &matches), &matches)
    }

    /// The plan of words that can only be a request: a scene of a story, or a tool's argument.
    pub fn plan_scene(&self, text: &str) -> Plan {
        let message = Message::new(text);
        let matches = matching::matches(&message, self.names);
        let mut tagging = self.tag(&message, &matches);
        tagging.clauses = whole_request(&message);
        self.read_matched(&message, tagging, &matches).plan_alone()
    }

    /// The plan of words whose parts are known, as the fields of a form or a tool are. An artist
    /// picks among the namesakes of the title that follows it.
    pub fn plan_marked(&self, fields: &[(SpanKind, Leaning, &str)]) -> Plan {
        let mut text = String::new();
        let mut places = Vec::new();
        for (.., words) in fields {
            places.push(text.len()..text.len() + words.len());
            text += words;
            text.push(' ');
        }
        let mut message = Message::new(&text);
        let mut spans = Vec::new();
        for (&(kind, leaning, _), place) in fields.iter().zip(places) {
            let words = words_at(&message, place);
            if !words.is_empty() {
                // A name in a field of its own is as certain as one in quotation marks.
                message.quotations.extend(kind.is_name().then(|| words.clone()));
                spans.push(Span { kind, leaning, words });
            }
        }
        self.read_tagged(&message, Tagging::given(whole_request(&message), spans)).plan_alone()
    }

    /// The plan of words that describe music, even if the library has a song of that name.
    pub fn plan_described(&self, words: &str, leaning: Leaning) -> Plan {
        let message = Message::new(words);
        let span = Span { kind: SpanKind::Description, leaning, words: 0..message.tokens.len() };
        let spans = Vec::from_iter((!span.words.is_empty()).then_some(span));
        let tagging = Tagging::given(whole_request(&message), spans);
        let reader = Reader {
            message: &message,
            tagging: &tagging,
            mentions: &[],
            names: self.names,
            sense: self.sense,
        };
        reader.read().plan_alone()
    }

    fn tag(&self, message: &Message, matches: &[Match]) -> Tagging {
        let states = (self.states)(message.text);
        Tagging::learned(message, &states, &matching::by_word(message, matches))
    }

    fn read_tagged(&self, message: &Message, tagging: Tagging) -> Reading {
        self.read_matched(message, tagging, &matching::matches(message, self.names))
    }

    fn read_matched(&self, message: &Message, mut tagging: Tagging, matches: &[Match]) -> Reading {
        let linker = Linker::new(message, &tagging, self.names, matches);
        let mentions = linker.mentions();
        let doubt = linker.doubt(&mentions);
        // "Play Don't Stop" looks like a command, until the library turns out to have such a song.
        let is_played = mentions.first().is_some_and(|first| {
            let follows_play = message.has_role(0..first.words.start, Role::Play);
            follows_play && !first.groups.is_empty() && linker.is_bare(&first.words)
        });
        if is_played {
            tagging = Tagging::given(whole_request(message), Vec::new());
        }
        let reader = Reader {
            message,
            tagging: &tagging,
            mentions: &mentions,
            names: self.names,
            sense: self.sense,
        };
        if reader.is_rather_a_scene() {
            let words = 0..message.tokens.len();
            let scene = Span { kind: SpanKind::Scene, leaning: Leaning::Want, words };
            let tagging = Tagging::given(whole_request(message), vec![scene]);
            return Reader { tagging: &tagging, mentions: &[], ..reader }.read();
        }
        let mut reading = reader.read();
        let is_request = reading.acts.iter().any(|act| matches!(act, Act::Ask { .. }));
        let doubt = doubt.filter(|_| is_request);
        reading.question = doubt.map(|doubt| self.question(&doubt, reading.locale));
        reading
    }

    /// Each option comes with the plan that choosing it gives.
    fn question(&self, doubt: &Doubt, locale: Locale) -> Question {
        let of_group = |group: &Group| {
            let parts: Vec<Part> = vec![named::parts(&[group], None, self.names).0];
            let act = Act::Ask { relation: Relation::Replace, parts, missing: Vec::new() };
            Reading { action: Action::Play, ..Reading::of(vec![act], locale) }.plan_alone()
        };
        let plans: Vec<Plan> = match doubt {
            Doubt::Among(groups) => groups.iter().map(of_group).collect(),
            Doubt::Name(group) => vec![of_group(group)],
            Doubt::Sound(words) => vec![self.plan_described(words, Leaning::Want)],
        };
        let mut question = labels::question(doubt, self.names, locale);
        for (option, plan) in question.options.iter_mut().zip(plans) {
            option.plan = Some(Box::new(plan));
        }
        question
    }
}

/// The message as one clause that asks for music.
fn whole_request(message: &Message) -> Vec<Clause> {
    let words = 0..message.tokens.len();
    let clause = Clause { kind: ClauseKind::Ask, words, sureness: 1.0 };
    Vec::from_iter((!clause.words.is_empty()).then_some(clause))
}

/// The words that begin within some bytes of the text.
fn words_at(message: &Message, bytes: Range<usize>) -> Range<usize> {
    let from = |byte| message.tokens.partition_point(|token| token.place.start < byte);
    from(bytes.start)..from(bytes.end)
}
