//! Finds the names that a request gives and the library lacks, by the words around them.

use std::ops::Range;

use segue_domain::{EntityKind, Missing};

use super::{
    grammar::{GRAMMAR, Role},
    marks::{Sense, Sentence},
};
use crate::text::Gap;

const LONGEST_NAME: usize = 10;

/// `describes` says whether some words are plainly a scene or a feeling.
pub fn mark_absent(sentence: &mut Sentence, describes: &dyn Fn(&str) -> bool) {
    for span in sentence.quotations.clone() {
        let is_linked = span
            .clone()
            .any(|at| matches!(sentence.mark_at(at).map(|mark| &mark.sense), Some(Sense::Name(_))));
        let is_pointed_at = sentence.text[..sentence.tokens[span.start].place.start]
            .ends_with('《')
            || called(sentence, &span).is_some();
        if !is_linked && (is_pointed_at || span.clone().any(|at| sentence.is_bare(at))) {
            let kind = called(sentence, &span).unwrap_or(EntityKind::Title);
            mark(sentence, span, kind);
        }
    }
    // "Hello by Adele": an everyday word is a title too, where its capital and "by" say so.
    let is_title = |span: &Range<usize>| {
        sentence.role_at(span.start) == Some(Role::Filler)
            && sentence.role_after(span) == Some(Role::By)
            && sentence.is_capitalised(span)
    };
    let titles: Vec<_> = (0..sentence.tokens.len()).map(|at| at..at + 1).filter(is_title).collect();
    for span in titles {
        mark(sentence, widened(sentence, &span), EntityKind::Title);
    }
    for run in sentence.bare_runs() {
        if !sentence.is_bare(run.start) {
            continue;
        }
        let found = if sentence.tokens[run.start].is_han() {
            chinese(sentence, &run, describes)
        } else {
            latin(sentence, &run, describes)
        };
        if let Some((span, kind)) = found.filter(|(span, _)| span.len() <= LONGEST_NAME) {
            mark(sentence, span, kind);
        }
    }
}

fn mark(sentence: &mut Sentence, span: Range<usize>, kind: EntityKind) {
    let written = sentence.written(&span);
    let name =
        written.strip_suffix("'s").or(written.strip_suffix("’s")).unwrap_or(written).to_owned();
    sentence.set(span, Sense::Absent(Missing { kind, name, translated: None }));
}

/// What the words beside a span say that it is.
fn called(sentence: &Sentence, span: &Range<usize>) -> Option<EntityKind> {
    let is_owned = |at: usize| match sentence.mark_at(at).map(|mark| &mark.sense) {
        Some(Sense::Absent(Missing { kind: EntityKind::Artist, .. })) => true,
        Some(Sense::Name(linked)) => matches!(linked.wish, segue_domain::Wish::Artist { .. }),
        _ => false,
    };
    let owner =
        span.start.checked_sub(1 + usize::from(sentence.role_before(span) == Some(Role::Of)));
    let owner =
        owner.filter(|&at| is_owned(at) && (at + 1 < span.start || sentence.tokens[at].possessive));
    match (sentence.role_before(span), sentence.role_after(span)) {
        (Some(Role::By | Role::Artist), _) | (_, Some(Role::SungBy)) => Some(EntityKind::Artist),
        (Some(Role::Album), _) => Some(EntityKind::Album),
        (_, Some(Role::By))
            if !sentence.ends_clause(&(span.end..span.end + 1))
                && sentence.role_before(span) != Some(Role::Music) =>
        {
            Some(EntityKind::Title)
        }
        (Some(Role::Song), _) if sentence.ends_clause(span) => Some(EntityKind::Title),
        _ if owner.is_some() && sentence.ends_clause(span) => Some(EntityKind::Title),
        _ if sentence.tokens[span.end - 1].possessive && sentence.tokens[span.start].capital => {
            Some(EntityKind::Artist)
        }
        _ => None,
    }
}

fn latin(
    sentence: &Sentence,
    run: &Range<usize>,
    describes: &dyn Fn(&str) -> bool,
) -> Option<(Range<usize>, EntityKind)> {
    let span = widened(sentence, run);
    let (before, words) = (sentence.role_before(&span), sentence.written(&span));
    // "By the window" names no one.
    let is_place = sentence.role_at(span.start) == Some(Role::Determiner)
        && !sentence.is_capitalised(&(span.start + 1..span.end));
    if let Some(kind) = called(sentence, &span).filter(|_| !is_place || !describes(words)) {
        return Some((span, kind));
    }
    let is_name = if sentence.is_capitalised(&span) {
        !matches!(before, Some(Role::Setting | Role::About | Role::From))
            && (span.len() > 1 || !describes(words))
    } else {
        let is_pointed_at = before == Some(Role::Similar)
            || sentence.role_after(&span) == Some(Role::Of)
            || sentence.has(Role::Acquire);
        is_pointed_at && !is_place && !describes(words)
    };
    is_name.then_some((span, EntityKind::Artist))
}

/// A name runs on through capitals and small words: "The Dark Side of the Moon".
fn widened(sentence: &Sentence, run: &Range<usize>) -> Range<usize> {
    let (tokens, mut span) = (&sentence.tokens, run.clone());
    let is_free = |at: usize| {
        !matches!(
            sentence.mark_at(at).map(|mark| &mark.sense),
            Some(Sense::Name(_) | Sense::Absent(_))
        )
    };
    let is_capital = |at: usize| is_free(at) && tokens[at].capital && tokens[at].text != "i";
    let opens = |at: usize| tokens[at].gap == Gap::Stop && sentence.mark_at(at).is_some();
    while let Some(before) =
        span.start.checked_sub(1).filter(|_| tokens[span.start].gap <= Gap::Space)
    {
        let is_article = tokens[before].text == "the"
            && !matches!(sentence.role_before(&(before..span.end)), Some(Role::Setting));
        if !(is_article || tokens[run.start].capital && is_capital(before) && !opens(before)) {
            break;
        }
        span.start = before;
    }
    let is_small = |at: usize| {
        matches!(sentence.role_at(at), Some(Role::Filler | Role::Determiner | Role::Setting))
            && tokens[at].text.len() <= 3
    };
    let goes_on = |end: usize| {
        let next = (end..tokens.len())
            .take_while(|&at| tokens[at].gap <= Gap::Space)
            .find(|&at| is_capital(at) || !is_small(at))?;
        (is_capital(next) && !tokens[end - 1].possessive).then_some(next + 1)
    };
    while let Some(end) = goes_on(span.end).filter(|_| tokens[run.start].capital) {
        span.end = end;
    }
    span
}

/// A singer is known by a surname, two or three characters before 的.
fn chinese(
    sentence: &Sentence,
    run: &Range<usize>,
    describes: &dyn Fn(&str) -> bool,
) -> Option<(Range<usize>, EntityKind)> {
    let tokens = &sentence.tokens;
    let is_singer = |span: &Range<usize>| {
        let starts_a_word = sentence.mark_at(span.start).is_none_or(|mark| {
            mark.span.start == span.start && !matches!(mark.sense, Sense::Name(_))
        });
        span.end <= tokens.len()
            && span.start <= run.start
            && run.end <= span.end
            && starts_a_word
            && GRAMMAR.surnames.contains(&tokens[span.start].text)
            && (matches!(sentence.role_after(span), Some(Role::Of | Role::SungBy | Role::Similar))
                || span.len() == 3 && sentence.ends_clause(span))
            && sentence.role_before(span) != Some(Role::Setting)
            && (span.len() > 2
                || sentence.bare().all(|at| span.contains(&at))
                    && !describes(sentence.written(span)))
    };
    let spans = (run.start.saturating_sub(2)..=run.start)
        .flat_map(|start| [start..start + 3, start..start + 2]);
    let singer = spans.into_iter().find(is_singer).map(|span| (span, EntityKind::Artist));
    singer.or_else(|| Some((run.clone(), called(sentence, run)?)))
}
