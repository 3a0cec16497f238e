//! The times that a request states: "ten minutes of", "for an hour and a half", "半小时".

use std::{collections::BTreeMap, ops::Range};

use regex::Regex;
use serde::Deserialize;

use crate::patterns::{Wording, compile, either};

#[derive(Deserialize)]
pub(crate) struct TimeWords {
    hours: Vec<String>,
    minutes: Vec<String>,
    and_a_half: Vec<String>,
    articles: Vec<String>,
    joiners: Vec<String>,
    before: Vec<String>,
    after: Vec<String>,
    whole_before: Vec<String>,
    whole_after: Vec<String>,
    whole_of: Vec<String>,
    each_before: Vec<String>,
    each_after: Vec<String>,
    numbers: BTreeMap<String, f64>,
    multipliers: BTreeMap<String, f64>,
}

pub(crate) struct Clock {
    time: Regex,
    number: Regex,
    numeral: String,
    words: TimeWords,
}

pub(crate) struct StatedTime {
    pub minutes: f64,
    /// It is the whole journey's, not one scene's.
    pub whole: bool,
    pub place: Range<usize>,
}

impl Clock {
    pub fn new(words: TimeWords) -> Self {
        let spelled = words.numbers.keys().chain(words.multipliers.keys());
        let bounded = |word: &String| match word.is_ascii() {
            true => format!(r"\b{word}\b"),
            false => word.clone(),
        };
        let number = either(&spelled.map(bounded).collect::<Vec<_>>());
        let [article, joiner] = [&words.articles, &words.joiners]
            .map(|list| either(&list.iter().map(bounded).collect::<Vec<_>>()));
        let amount = format!(
            r"(?:[0-9]+(?:\.[0-9]+)?|{number}|{article})(?:[ -]?(?:{number}|{article}|{joiner}))*"
        );
        let numeral = format!(r"(?:[0-9]+(?:\.[0-9]+)?|{number}(?: ?{number})*)");
        let [hours, minutes, half] =
            [&words.hours, &words.minutes, &words.and_a_half].map(|list| either(list));
        let time = format!(
            "(?:(?<each_before>{})|(?<whole_before>{}))?{}*\
             (?:(?<hours>{amount})[ -]?{hours}(?<half>{half})?\
             (?:(?: and)? ?(?<odd>{amount})[ -]?{minutes})?|(?<minutes>{amount})[ -]?{minutes})\
             {}?(?:(?<each_after>{})|(?<whole_after>{})|(?<whole_of>{}))?",
            either(&words.each_before),
            either(&words.whole_before),
            either(&words.before),
            either(&words.after),
            either(&words.each_after),
            either(&words.whole_after),
            either(&words.whole_of),
        );
        Self { time: compile(&time), number: compile(&format!("[0-9.]+|{number}")), numeral, words }
    }

    pub fn times(&self, text: &Wording) -> Vec<StatedTime> {
        let times = self.time.captures_iter(text.folded()).filter_map(|found| {
            let has = |name: &str| found.name(name).is_some();
            let amount = |name: &str| found.name(name).map_or(0.0, |a| self.value(a.as_str()));
            let hours = amount("hours") + if has("half") { 0.5 } else { 0.0 };
            let all = found.get(0)?;
            // "journey" stays, for the framing to be recognised by.
            let end = found.name("whole_of").map_or(all.end(), |of| of.start());
            (!has("each_before") && !has("each_after")).then(|| StatedTime {
                minutes: 60.0 * hours + amount("odd") + amount("minutes"),
                whole: has("whole_before") || has("whole_after") || has("whole_of"),
                place: all.start()..end,
            })
        });
        times.collect()
    }

    /// The pattern of a number, in digits or in words.
    pub fn numeral(&self) -> &str {
        &self.numeral
    }

    /// An article alone is one.
    pub fn value(&self, amount: &str) -> f64 {
        let (mut total, mut pending) = (0.0, None::<f64>);
        for word in self.number.find_iter(amount).map(|word| word.as_str().to_lowercase()) {
            if let Some(multiplier) = self.words.multipliers.get(&word) {
                total += pending.take().unwrap_or(1.0) * multiplier;
            } else {
                let value = self.words.numbers.get(&word).copied().or(word.parse().ok());
                pending = Some(pending.unwrap_or(0.0) + value.unwrap_or(0.0));
            }
        }
        total + pending.unwrap_or(if total > 0.0 { 0.0 } else { 1.0 })
    }
}
