//! Cuts a request into phrases, and says what each is. Words that nothing explains are left bare.

use std::ops::Range;

use segue_domain::{Concept, Facet, Missing, Stance, Wish};

use super::{
    amounts,
    grammar::{GRAMMAR, Role},
};
use crate::{
    Vocabulary,
    patterns::Wording,
    text::{self, Gap, Token, glued},
};

const LONGEST_PHRASE: usize = 8;
const LONGEST_QUESTION: usize = 5;
const SHORTEST_MISTYPED: usize = 6;

#[derive(Debug, Clone, PartialEq)]
pub enum Sense {
    Word(Role),
    Concept(&'static Concept),
    /// "sadder".
    Comparative(&'static Concept),
    Wish(Wish, Stance),
    /// In the last list, from 1; -1 is its end.
    Place(i32),
    /// Something in the library, as what is asked for and as the tracks that it has.
    Name(Box<super::linking::Linked>),
    Absent(Missing),
}

#[derive(Debug, Clone)]
pub struct Mark {
    /// Of tokens.
    pub span: Range<usize>,
    pub sense: Sense,
}

pub struct Sentence<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token>,
    /// The folded tokens, for patterns.
    pub line: Wording,
    /// In order, and never overlapping.
    pub marks: Vec<Mark>,
    pub quotations: Vec<Range<usize>>,
}

impl<'a> Sentence<'a> {
    pub fn read(text: &'a str) -> Self {
        let tokens = text::tokens(text);
        let (line, starts) = line(&tokens);
        let token_at = |byte| starts.partition_point(|&start| start < byte);
        let numbers = amounts::find(&line).into_iter();
        let numbers = numbers
            .map(|(place, sense)| Mark { span: token_at(place.start)..token_at(place.end), sense });
        let marks =
            segment(&tokens, &numbers.filter(|mark| !mark.span.is_empty()).collect::<Vec<_>>());
        let quotations = text::quotations(text, &tokens);
        let mut sentence = Self { text, tokens, line, marks, quotations };
        sentence.drop_false_friends();
        // "What year" and 介绍 are no part of a name.
        for place in GRAMMAR.question.places(&sentence.line) {
            let span = token_at(place.start)..token_at(place.end);
            let asking =
                span.clone().filter(|&at| span.len() <= LONGEST_QUESTION && sentence.is_bare(at));
            for at in asking.collect::<Vec<_>>() {
                sentence.set(at..at + 1, Sense::Word(Role::Filler));
            }
        }
        sentence
    }

    pub fn mark_at(&self, token: usize) -> Option<&Mark> {
        let at = self.marks.partition_point(|mark| mark.span.end <= token);
        self.marks.get(at).filter(|mark| mark.span.contains(&token))
    }

    pub fn role_at(&self, token: usize) -> Option<Role> {
        match self.mark_at(token)?.sense {
            Sense::Word(role) => Some(role),
            _ => None,
        }
    }

    /// The role of the word just before `span`, within its clause.
    pub fn role_before(&self, span: &Range<usize>) -> Option<Role> {
        self.role_at(span.start.checked_sub(1)?)
            .filter(|_| self.tokens[span.start].gap < Gap::Comma)
    }

    pub fn role_after(&self, span: &Range<usize>) -> Option<Role> {
        self.role_at(span.end).filter(|_| !self.ends_clause(span))
    }

    pub fn ends_clause(&self, span: &Range<usize>) -> bool {
        self.tokens.get(span.end).is_none_or(|next| next.gap >= Gap::Comma)
    }

    pub fn has(&self, role: Role) -> bool {
        self.marks.iter().any(|mark| mark.sense == Sense::Word(role))
    }

    pub fn is_bare(&self, token: usize) -> bool {
        token < self.tokens.len() && self.mark_at(token).is_none()
    }

    pub fn bare(&self) -> impl Iterator<Item = usize> {
        (0..self.tokens.len()).filter(|&token| self.is_bare(token))
    }

    /// Runs of bare tokens, each within a clause.
    pub fn bare_runs(&self) -> Vec<Range<usize>> {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for token in self.bare() {
            match runs.last_mut() {
                Some(run) if run.end == token && self.tokens[token].gap < Gap::List => run.end += 1,
                _ => runs.push(token..token + 1),
            }
        }
        runs
    }

    /// As the listener wrote it.
    pub fn written(&self, span: &Range<usize>) -> &'a str {
        &self.text[self.tokens[span.start].place.start..self.tokens[span.end - 1].place.end]
    }

    /// Whether the span starts with a capital that neither its place nor a headline's style explains.
    pub fn is_capitalised(&self, span: &Range<usize>) -> bool {
        let small_words = (1..self.tokens.len()).filter(|&at| {
            let token = &self.tokens[at];
            !span.contains(&at)
                && token.capital
                && token.text.len() > 2
                && token.gap < Gap::Stop
                && matches!(
                    self.role_at(at),
                    Some(Role::Filler | Role::Music | Role::Setting | Role::Like | Role::Similar)
                )
        });
        let first = &self.tokens[span.start];
        let later = self.tokens[span.clone()].iter().skip(1).any(|token| token.capital);
        first.capital && (first.gap < Gap::Stop || later) && small_words.count() == 0
    }

    /// Replaces whatever the span was thought to be.
    pub fn set(&mut self, span: Range<usize>, sense: Sense) {
        self.marks.retain(|mark| mark.span.end <= span.start || span.end <= mark.span.start);
        let at = self.marks.partition_point(|mark| mark.span.start < span.start);
        self.marks.insert(at, Mark { span, sense });
    }

    /// Reads a lone unknown word as a name of music with one slip in it.
    pub fn mend_typo(&mut self) {
        let [at] = self.bare().take(2).collect::<Vec<_>>()[..] else { return };
        let word = &self.tokens[at].text;
        let is_near = |name: &str| {
            name.len().min(word.len()) >= SHORTEST_MISTYPED
                && !name.starts_with(word)
                && name.is_ascii()
                && name.bytes().next() == word.bytes().next()
                && name.len().abs_diff(word.len()) <= 1
                && strsim::osa_distance(name, word) == 1
        };
        let concepts =
            Vocabulary::builtin().names().filter(|(_, concept)| concept.facet != Facet::Scenario);
        let concepts = concepts.map(|(name, concept)| (name, Sense::Concept(concept)));
        let roles = GRAMMAR.roles.iter().filter(|(_, role)| **role != Role::Filler);
        let senses = concepts.chain(roles.map(|(name, role)| (name.as_str(), Sense::Word(*role))));
        if let Some((_, sense)) =
            senses.filter(|(name, _)| is_near(name)).min_by_key(|(name, _)| *name)
        {
            self.set(at..at + 1, sense);
        }
    }

    /// Whether "a" or "my" opens its phrase: "a smoky old club".
    fn is_a_thing(&self, span: &Range<usize>) -> bool {
        let before = (0..span.start).rev().take_while(|&at| self.tokens[at + 1].gap < Gap::Comma);
        before.filter_map(|at| self.role_at(at)).next() == Some(Role::Determiner)
    }

    /// 快 in 快递 is not "fast", and "my house" is not a genre.
    fn drop_false_friends(&mut self) {
        let is_false = |mark: &Mark| {
            let (span, first) = (&mark.span, &self.tokens[mark.span.start]);
            let joined = |at: usize, other: usize| {
                self.is_bare(other)
                    && self.tokens[at].gap == Gap::None
                    && self.tokens[other].is_han()
            };
            let in_a_word =
                span.start.checked_sub(1).is_some_and(|before| joined(span.start, before))
                    || joined(span.end, span.end);
            let goes_on = matches!(
                self.role_after(span),
                Some(Role::Music | Role::Song | Role::Playlist | Role::Album | Role::Artist)
            ) || self
                .mark_at(span.end)
                .is_some_and(|next| matches!(next.sense, Sense::Concept(_)));
            let is_everyday =
                GRAMMAR.everyday.contains(&glued(&self.tokens[span.clone()])) && !goes_on;
            match mark.sense {
                Sense::Concept(_)
                | Sense::Word(
                    Role::Play
                    | Role::Not
                    | Role::No
                    | Role::This
                    | Role::Like
                    | Role::Another
                    | Role::More
                    | Role::Song
                    | Role::Music,
                ) if first.is_han() && span.len() == 1 && in_a_word => {
                    !matches!(mark.sense, Sense::Word(Role::Play | Role::Like))
                        || span.start > 0 && self.is_bare(span.start - 1)
                }
                Sense::Concept(_) if is_everyday => {
                    self.bare().next().is_some() && (self.is_a_thing(span) || in_a_word)
                }
                _ => false,
            }
        };
        self.marks = self.marks.iter().filter(|mark| !is_false(mark)).cloned().collect();
    }
}

/// The line, and the byte at which each token starts in it.
fn line(tokens: &[Token]) -> (Wording, Vec<usize>) {
    let (mut line, mut starts) = (String::new(), Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        let is_spaced = |before: &Token| {
            !before.is_han() && !token.is_han()
                || before.text.ends_with(char::is_numeric)
                    && token.text.starts_with(char::is_numeric)
        };
        match (at.checked_sub(1), token.gap) {
            (None, _) | (_, Gap::None) => {}
            (_, Gap::Comma | Gap::Stop) => line.push(','),
            (Some(before), _) => line.extend(is_spaced(&tokens[before]).then_some(' ')),
        }
        starts.push(line.len());
        line.push_str(&token.text);
    }
    (Wording::new(&line), starts)
}

/// The phrases that cover the most in the longest pieces, so that 我想家 is 我 and 想家.
fn segment(tokens: &[Token], numbers: &[Mark]) -> Vec<Mark> {
    let mut best: Vec<(f32, Option<Mark>)> = vec![(0.0, None); tokens.len() + 1];
    for start in (0..tokens.len()).rev() {
        let ends = (start + 1..=tokens.len().min(start + LONGEST_PHRASE))
            .take_while(|&end| end == start + 1 || tokens[end - 1].gap < Gap::Comma);
        let phrases = ends
            .filter_map(|end| Some(Mark { span: start..end, sense: sense(&tokens[start..end])? }));
        best[start] = (best[start + 1].0, None);
        for mark in phrases.chain(numbers.iter().filter(|mark| mark.span.start == start).cloned()) {
            let worth = match mark.sense {
                Sense::Word(Role::Filler) => 0.9,
                Sense::Word(_) => 1.2,
                Sense::Concept(_) | Sense::Comparative(_) => 1.5,
                _ => 3.0,
            };
            let total = worth * (mark.span.len() as f32).powi(2) + best[mark.span.end].0;
            if total > best[start].0 {
                best[start] = (total, Some(mark));
            }
        }
    }
    let (mut marks, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        let mark = best[at].1.take();
        at = mark.as_ref().map_or(at + 1, |mark| mark.span.end);
        marks.extend(mark);
    }
    marks
}

fn sense(tokens: &[Token]) -> Option<Sense> {
    let (key, vocabulary) = (glued(tokens), Vocabulary::builtin());
    let role = GRAMMAR.roles.get(&key).copied();
    if let Some(concept) =
        vocabulary.called(&key).filter(|_| role.is_none_or(|role| role == Role::Filler))
    {
        return Some(Sense::Concept(concept));
    }
    if role.is_some() || !key.is_ascii() || tokens.last()?.text.len() < 4 {
        return role.map(Sense::Word);
    }
    let stemmed = |suffixes: &[&str]| {
        let mut stems =
            suffixes.iter().filter_map(|suffix| key.strip_suffix(suffix)).flat_map(stems);
        stems.find_map(|stem| vocabulary.called(&stem))
    };
    let is_mood = |concept: &&Concept| concept.facet == Facet::Mood;
    (stemmed(&["er"]).filter(is_mood).map(Sense::Comparative))
        .or_else(|| stemmed(&["est", "ly", "ness"]).filter(is_mood).map(Sense::Concept))
        .or_else(|| {
            stemmed(&["ish", "esque"])
                .or_else(|| vocabulary.called(key.strip_suffix(['s', 'y'])?))
                .map(Sense::Concept)
        })
}

/// What a word may have been before its ending: sadd(er), happi(er), gentl(er).
fn stems(cut: &str) -> Vec<String> {
    let undoubled = cut
        .get(..cut.len().saturating_sub(1))
        .filter(|rest| rest.chars().last() == cut.chars().last());
    let with_y = cut.strip_suffix('i').map(|rest| format!("{rest}y"));
    [cut.to_owned(), format!("{cut}e")]
        .into_iter()
        .chain(undoubled.map(str::to_owned))
        .chain(with_y)
        .collect()
}
