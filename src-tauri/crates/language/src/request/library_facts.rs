//! A span that names one of the library's own facts, as filters and orders.

use segue_domain::{Bounds, Order, Part, Period, Wish};

use crate::{
    facts,
    tagger::{Leaning, Span, SpanKind},
};

/// Empty if the words do not say enough. A period may stand elsewhere in the clause.
pub fn parts(span: &Span, words: &str, clause: &str) -> Vec<Part> {
    let is_denied = span.kind == SpanKind::Played && facts::denies_playing(clause);
    let is_ruled_out = is_denied || matches!(span.leaning, Leaning::Avoid | Leaning::Less);
    let filter = |wish| {
        let part = Part::said(wish, true);
        if is_ruled_out { part.avoided() } else { part }
    };
    let period = facts::period(words).or_else(|| facts::period(clause));
    let during = period.map(|period| Part::said(Wish::Played { period }, true));
    let worded = |tagged| vec![order(facts::order(words).unwrap_or(tagged))];
    let never = Bounds::between(0.0, 0.0);
    match span.kind {
        SpanKind::Liked => vec![filter(Wish::Favourites)],
        SpanKind::Added => {
            // "Recently added" is the newest there are, however long ago that was.
            let stated = period.filter(|period| is_ruled_out || *period != Period::LATELY);
            let added = stated.map(|period| filter(Wish::Added { period }));
            added.into_iter().chain((!is_ruled_out).then(|| order(Order::RecentlyAdded))).collect()
        }
        SpanKind::Played | SpanKind::Plays => match (facts::play_count(words), period) {
            (Some(bounds), None) if bounds.max == Some(0.0) => vec![plays(bounds)],
            (Some(bounds), _) if bounds.max != Some(0.0) => {
                [filter(Wish::Plays { bounds })].into_iter().chain(during).collect()
            }
            (Some(_), Some(period)) => vec![Part::said(Wish::Played { period }, true).avoided()],
            (_, Some(period)) => vec![filter(Wish::Played { period })],
            _ if is_ruled_out => vec![plays(never)],
            _ if span.kind == SpanKind::Played => vec![order(Order::RecentlyPlayed)],
            _ => vec![order(Order::LeastPlayed)],
        },
        SpanKind::Folder => vec![filter(Wish::Folder { name: words.into() })],
        SpanKind::Collection => vec![filter(Wish::Collection { name: words.into() })],
        SpanKind::Format => {
            Vec::from_iter(facts::format(words).map(|format| filter(Wish::Format { format })))
        }
        SpanKind::Key => {
            let key = facts::key(words).map(|key| Wish::Key { key });
            let wish = key.or_else(|| facts::mode(words).map(|mode| Wish::Mode { mode }));
            Vec::from_iter(wish.map(filter))
        }
        SpanKind::MostPlayed if is_ruled_out => vec![order(Order::LeastPlayed)],
        SpanKind::MostPlayed => during.into_iter().chain([order(Order::MostPlayed)]).collect(),
        SpanKind::LeastPlayed => vec![order(Order::LeastPlayed)],
        SpanKind::LastPlayed => vec![order(Order::RecentlyPlayed)],
        SpanKind::Longest => worded(Order::Longest),
        SpanKind::Shortest => worded(Order::Shortest),
        SpanKind::Fastest => worded(Order::Fastest),
        SpanKind::Slowest => worded(Order::Slowest),
        SpanKind::Newest => worded(Order::Newest),
        SpanKind::Oldest => worded(Order::Oldest),
        _ => Vec::new(),
    }
}

fn order(by: Order) -> Part {
    Part::said(Wish::Order { by }, true)
}

fn plays(bounds: Bounds) -> Part {
    Part::said(Wish::Plays { bounds }, true)
}
