//! The lasting likes and dislikes in some words, read by the rules of `statements.toml`.

use std::{collections::BTreeMap, ops::Range, sync::LazyLock};

use regex::{Captures, Regex};
use segue_domain::{fold, resource};
use serde::Deserialize;

use crate::{graph::LONGEST_NODE, words::compile};

static RULES: LazyLock<Rules> = LazyLock::new(Rules::read);

/// In characters. A longer clause is prose, and not a plain statement.
const LONGEST_CLAUSE: usize = 300;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Statement {
    pub leaning: Leaning,
    /// In lower case.
    pub about: String,
    pub situation: Option<String>,
    /// Its bytes in the text.
    pub span: Range<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Leaning {
    For,
    Against,
    /// Withdraws an earlier statement.
    Neither,
}

struct Rules {
    breaks: Regex,
    openers: Regex,
    passing: Regex,
    before: Regex,
    after: Regex,
    vague: Regex,
    no_situation: Regex,
    situations: Vec<Regex>,
    /// Each with whether it needs a situation.
    leanings: Vec<(Regex, Leaning, bool)>,
}

impl Statement {
    pub fn all_in(text: &str) -> Vec<Self> {
        // Each byte of the plain copy knows where its character begins in the text.
        let (mut plain, mut places) = (String::new(), Vec::new());
        let mut end = 0;
        for (at, c) in text.char_indices().take(LONGEST_NODE) {
            plain.extend(plainly(c));
            places.resize(plain.len(), at);
            end = at + c.len_utf8();
        }
        places.push(end);
        let read = |mut clause: Range<usize>| {
            let is_asked = plain[clause.end..].starts_with('?');
            clause.start += plain[clause.clone()].len() - plain[clause.clone()].trim_start().len();
            while let Some(opener) = RULES.openers.find(&plain[clause.clone()]) {
                clause.start += opener.end();
            }
            let words = plain[clause.clone()].trim_end_matches([' ', ',', '\r']);
            let is_lasting = !is_asked
                && words.chars().nth(LONGEST_CLAUSE).is_none()
                && !RULES.passing.is_match(words);
            let span = places[clause.start]..places[clause.start + words.len()];
            is_lasting
                .then(|| RULES.situated(words))
                .flatten()
                .map(|statement| Self { span, ..statement })
        };
        RULES.clauses(&plain).into_iter().filter_map(read).collect()
    }
}

fn plainly(c: char) -> Option<char> {
    match c {
        '\'' | '’' => None,
        '！'..='～' => char::from_u32(c as u32 - 0xfee0).map(|c| c.to_ascii_lowercase()),
        '\u{a0}' | '\u{3000}' | '\t' => Some(' '),
        _ if fold::is_han(c) => fold::simplified(c.encode_utf8(&mut [0; 4])).chars().next(),
        _ => c.to_lowercase().next(),
    }
}

impl Rules {
    fn read() -> Self {
        #[derive(Deserialize)]
        struct Written {
            breaks: String,
            openers: String,
            passing: String,
            before: String,
            after: String,
            vague: String,
            no_situation: String,
            situations: Vec<String>,
            parts: BTreeMap<String, String>,
            rules: Vec<Rule>,
        }
        #[derive(Deserialize)]
        struct Rule {
            leaning: Leaning,
            patterns: Vec<String>,
            #[serde(default)]
            situated: Vec<String>,
        }
        let written: Written =
            toml::from_str(resource!("memory/statements.toml")).expect("statements.toml is valid");
        let fill = |pattern: String| {
            written
                .parts
                .iter()
                .fold(pattern, |text, (name, part)| text.replace(&format!("{{{name}}}"), part))
        };
        // Twice, since one part may name another.
        let filled = |pattern: &String| compile(&fill(fill(pattern.clone())));
        let leanings = [false, true].into_iter().flat_map(|is_situated| {
            written.rules.iter().flat_map(move |rule| {
                let patterns = if is_situated { &rule.situated } else { &rule.patterns };
                patterns.iter().map(move |pattern| (filled(pattern), rule.leaning, is_situated))
            })
        });
        Self {
            breaks: filled(&written.breaks),
            openers: filled(&written.openers),
            passing: filled(&written.passing),
            before: filled(&written.before),
            after: filled(&written.after),
            vague: filled(&written.vague),
            no_situation: filled(&written.no_situation),
            situations: written.situations.iter().map(filled).collect(),
            leanings: leanings.collect(),
        }
    }

    fn clauses(&self, text: &str) -> Vec<Range<usize>> {
        let (mut clauses, mut start) = (Vec::new(), 0);
        for found in self.breaks.captures_iter(text) {
            let (gap, next) = (found.get_match(), found.iter().skip(1).flatten().next());
            clauses.push(start..gap.start());
            start = next.map_or(gap.end(), |next| next.start());
        }
        clauses.push(start..text.len());
        clauses
    }

    fn situated(&self, clause: &str) -> Option<Statement> {
        let mut splits = self.situations.iter().filter_map(|pattern| pattern.captures(clause));
        let split = splits.find_map(|found| {
            let when = Some(&found["when"]).filter(|when| !self.no_situation.is_match(when))?;
            self.plain(&joined(&found, &["rest", "more"]), Some(when))
        });
        split.or_else(|| self.plain(clause, None))
    }

    fn plain(&self, clause: &str, situation: Option<&str>) -> Option<Statement> {
        let mut rules =
            self.leanings.iter().filter(|(.., is_situated)| !is_situated || situation.is_some());
        let (found, leaning) =
            rules.find_map(|(pattern, leaning, _)| Some((pattern.captures(clause)?, *leaning)))?;
        let about =
            self.after.replace_all(&self.before.replace(&found["about"], ""), "").trim().to_owned();
        let own = Some(joined(&found, &["when", "verb", "tail"])).filter(|words| !words.is_empty());
        let situation = own.or(situation.map(Into::into));
        (!about.is_empty() && !self.vague.is_match(&about)).then_some(Statement {
            leaning,
            about,
            situation,
            span: 0..0,
        })
    }
}

fn joined(found: &Captures, names: &[&str]) -> String {
    names.iter().filter_map(|name| Some(found.name(name)?.as_str())).collect()
}
