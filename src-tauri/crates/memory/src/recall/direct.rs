//! Direct search: keywords and meaning as standardised scores, with what order and time add.

use std::collections::BTreeSet;

use segue_domain::{Timestamp, fold};

use super::{Method, Question};
use crate::{
    Params,
    index::{Doc, Index, Vector},
    now,
    period::Period,
    words::{is_slight, terms},
};

/// A small space has no spread to speak of, so these stand in for it.
const LEAST_KEYWORD_SPREAD: f32 = 0.3;
const LEAST_COSINE_SPREAD: f32 = 0.05;
/// People tell of a day's events in the week after it.
const TOLD_WITHIN: i64 = 7 * Timestamp::MS_PER_DAY;
const MS_PER_YEAR: i64 = 31_556_952_000;

/// Each by place in the index.
pub(super) struct Direct {
    pub scores: Vec<f32>,
    pub cosines: Vec<f32>,
    pub is_relevant: Vec<bool>,
}

impl Direct {
    pub fn search(
        index: &Index,
        params: &Params,
        question: &Question,
        vector: Option<&Vector>,
    ) -> Self {
        let cosines = Vec::from_iter(index.docs.iter().map(|doc| doc.cosine(vector)));
        let period = Period::named_in(&question.text, now());
        let named = speakers_in(index, &question.text);
        let mut asked = BTreeSet::from_iter(terms(
            period.as_ref().map_or(&question.text, |period| &period.rest),
        ));
        // A speaker's name is mostly written by those who speak to them.
        for name in named.iter().flat_map(|&speaker| terms(&index.speakers[speaker])) {
            asked.remove(&name);
        }
        let keywords = index.keyword_scores(&asked);
        match question.method {
            Method::Keyword => {
                return Self {
                    is_relevant: keywords.iter().map(|&score| score > 0.0).collect(),
                    scores: keywords,
                    cosines,
                };
            }
            Method::Vector => {
                return Self {
                    is_relevant: vec![true; cosines.len()],
                    scores: cosines.clone(),
                    cosines,
                };
            }
            _ => {}
        }
        let telling = asked.iter().any(|term| is_slight(term)) && asked.len() > 1;
        let telling =
            telling.then(|| index.keyword_scores(asked.iter().filter(|term| !is_slight(term))));
        let matches = Vec::from_iter(
            telling
                .as_ref()
                .unwrap_or(&keywords)
                .iter()
                .zip(&cosines)
                .map(|(&score, &cosine)| score > 0.0 || cosine >= params.relevant),
        );
        let both = standardised(&keywords, LEAST_KEYWORD_SPREAD)
            .zip(standardised(&cosines, LEAST_COSINE_SPREAD));
        let own = Vec::from_iter(
            both.map(|(keyword, meaning)| params.keyword * keyword + params.meaning * meaning),
        );

        let mut found = Self { scores: own.clone(), is_relevant: matches.clone(), cosines };
        found.add_context(index, params, &own, &matches);
        for (at, doc) in index.docs.iter().enumerate() {
            let is_named = doc.speaker.is_some_and(|speaker| named.contains(&speaker));
            let is_dated = period
                .as_ref()
                .zip(doc.item.timestamp())
                .is_some_and(|(period, at)| tells_of(period, at));
            found.scores[at] += params.speaker * f32::from(is_named && named.len() == 1)
                + params.date * f32::from(is_dated);
            found.is_relevant[at] |= is_dated || is_named && asked.is_empty();
        }
        found
    }

    /// A turn is read with those around it. `own` and `matches` are each doc's alone.
    fn add_context(&mut self, index: &Index, params: &Params, own: &[f32], matches: &[bool]) {
        let (mut firsts, mut bests) = (vec![0; own.len()], vec![0.0f32; own.len()]);
        for (at, doc) in index.docs.iter().enumerate() {
            firsts[at] = doc.before.map_or(at, |before| firsts[before]);
            bests[firsts[at]] = bests[firsts[at]].max(own[at]);
        }
        let beyond =
            |near: Option<usize>, step: fn(&Doc) -> Option<usize>| step(&index.docs[near?]);
        for (at, doc) in index.docs.iter().enumerate() {
            // One person's requests in a row are not an exchange.
            let converses = |near: &usize| {
                doc.speaker.is_some() || by_assistant(doc) != by_assistant(&index.docs[*near])
            };
            let answers = doc.before.is_some_and(|before| index.docs[before].asks);
            let shares = [
                (doc.before, if answers { params.answer } else { params.neighbour }),
                (doc.after, params.neighbour),
                (beyond(doc.before, |doc| doc.before), params.neighbour),
                (beyond(doc.after, |doc| doc.after), params.neighbour / 2.0),
            ];
            for (near, share) in shares
                .into_iter()
                .filter_map(|(near, share)| Some((near.filter(converses)?, share)))
            {
                self.scores[at] += share * own[near].max(0.0);
                self.is_relevant[at] |= matches[near];
            }
            if doc.before.iter().chain(&doc.after).any(converses) {
                self.scores[at] +=
                    params.topic * bests[firsts[at]] + params.substance * index.fullness(doc);
            }
        }
    }
}

fn by_assistant(doc: &Doc) -> bool {
    doc.item.turn().is_some_and(|turn| turn.by_assistant)
}

fn speakers_in(index: &Index, text: &str) -> Vec<usize> {
    let words = format!(" {} ", fold::words(text));
    let is_named = |name: &String| match name.contains(fold::is_han) {
        true => words.contains(name),
        // Folding has joined a possessive to its name.
        false => [" ", "s "].iter().any(|end| words.contains(&format!(" {name}{end}"))),
    };
    (0..index.speakers.len()).filter(|&speaker| is_named(&index.speakers[speaker])).collect()
}

fn tells_of(Period { span, is_yearly, .. }: &Period, at: Timestamp) -> bool {
    let since = at.0.saturating_sub(span.start.0);
    let since = if *is_yearly { since.rem_euclid(MS_PER_YEAR) } else { since };
    (0..span.end.0 - span.start.0 + TOLD_WITHIN).contains(&since)
}

fn standardised(scores: &[f32], least_spread: f32) -> impl Iterator<Item = f32> {
    let count = scores.len() as f32;
    let mean = scores.iter().sum::<f32>() / count;
    let spread = (scores.iter().map(|score| (score - mean).powi(2)).sum::<f32>() / count).sqrt();
    scores.iter().map(move |score| (score - mean) / spread.max(least_spread))
}
