//! Look-up by time: what happened then, or when something happened.

use indexmap::IndexMap;
use serde::Serialize;
use specta::Type;

use super::{Hit, Question, is_quotation};
use crate::{
    Relation, Result, Space,
    index::Index,
    now,
    period::{Period, date_of},
};

#[derive(Debug, Clone, Serialize, Type)]
pub struct Timeline {
    pub matches: Vec<Moment>,
    /// `period` when the query named a time, `event` when it named something that has one, or `none`.
    pub match_type: &'static str,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Moment {
    /// A date, or the words of a node that stands for a time.
    pub time_anchor: String,
    pub facts: Vec<Hit>,
}

impl Space {
    /// Starts from the `seeds` best matches, and keeps so many `anchors` of so many `facts` each.
    pub async fn timeline(
        &self,
        query: &str,
        seeds: usize,
        anchors: usize,
        facts: usize,
    ) -> Result<Timeline> {
        let found = self.recall(&Question::new(query, seeds)).await?.memories;
        let (index, period) = (self.index().await?, Period::named_in(query, now()));
        let found =
            Vec::from_iter(found.iter().filter_map(|hit| Some((index.place(&hit.id)?, hit.score))));
        let mut moments = IndexMap::<String, Vec<Hit>>::new();
        let mut add = |anchor: String, at: usize, score| {
            let hits = moments.entry(anchor).or_default();
            if hits.len() < facts && hits.iter().all(|hit| hit.id != index.docs[at].item.id()) {
                hits.push(Hit::of(&index, at, score));
            }
        };
        let dated = |at: usize| {
            let when = index.docs[at].item.timestamp();
            when.filter(|when| period.as_ref().is_none_or(|period| period.span.contains(when)))
                .map(|when| date_of(when).to_string())
        };
        for &(at, score) in &found {
            let linked = anchored(&index, at, period.is_none());
            linked.iter().for_each(|&(time, event)| {
                add(index.docs[time].item.content().into(), event, score)
            });
            dated(at)
                .filter(|_| linked.is_empty())
                .into_iter()
                .for_each(|date| add(date, at, score));
        }
        // What has ended since was still so then.
        let is_told = |&at: &usize| {
            index.docs[at].item.node().is_none_or(|node| {
                !node.forgotten && !node.is_topic() && !is_quotation(&index, node)
            })
        };
        for at in (0..index.docs.len()).rev().filter(|_| period.is_some()).filter(is_told) {
            dated(at).into_iter().for_each(|date| add(date, at, 0.0));
        }
        let matches = Vec::from_iter(
            moments
                .into_iter()
                .take(anchors)
                .map(|(time_anchor, facts)| Moment { time_anchor, facts }),
        );
        let match_type = if matches.is_empty() {
            "none"
        } else if period.is_some() {
            "period"
        } else {
            "event"
        };
        Ok(Timeline { matches, match_type })
    }
}

/// The times and events that temporal edges join to a node: as the time, or also as the event.
fn anchored(index: &Index, at: usize, also_as_event: bool) -> Vec<(usize, usize)> {
    let id = index.docs[at].item.id();
    let edges = index
        .edges_of(id)
        .filter(|edge| edge.relation == Relation::Temporal && (also_as_event || edge.to == id));
    let pairs = edges.filter_map(|edge| index.place(&edge.to).zip(index.place(&edge.from)));
    pairs
        .filter(|&(time, event)| {
            index.docs[time].active().and(index.docs[event].active()).is_some()
        })
        .collect()
}
