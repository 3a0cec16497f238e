//! The numbers in a request: years, tempos, lengths, counts, and places in the last list.

use std::{ops::Range, sync::OnceLock};

use regex::{Captures, Regex};
use segue_domain::{Bounds, Wish};
use serde::Deserialize;

use crate::{
    grammar::GRAMMAR,
    message::Sense,
    patterns::{Wording, compile},
    story::clock,
};

/// "120 BPM" allows this share either way, which is about how well a tempo is measured.
const TEMPO_TOLERANCE: f32 = 0.04;
/// A two-digit decade below this is in the present century.
const CENTURY_TURNS: f32 = 30.0;

#[derive(Deserialize)]
pub struct Amount {
    kind: Kind,
    #[serde(flatten)]
    patterns: std::collections::BTreeMap<Shape, Vec<String>>,
    #[serde(skip)]
    compiled: OnceLock<Vec<(Shape, Regex)>>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Tempo,
    MinutesEach,
    Decade,
    Year,
    Place,
    Count,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Shape {
    Between,
    Below,
    Above,
    Most,
    Least,
    Exact,
    /// Only the number itself is taken.
    Ahead,
}

/// Each with its bytes of the folded line. Of two that overlap, the one listed first wins.
pub fn find(line: &Wording) -> Vec<(Range<usize>, Sense)> {
    let mut found: Vec<(Range<usize>, Sense)> = Vec::new();
    let mut claim = |place: Range<usize>, sense| {
        if found.iter().all(|(taken, _)| taken.end <= place.start || place.end <= taken.start) {
            found.push((place, sense));
        }
    };
    for amount in &GRAMMAR.amounts {
        for (shape, pattern) in amount.compiled() {
            for captures in pattern.captures_iter(line.folded()) {
                let place =
                    if *shape == Shape::Ahead { captures.name("a") } else { captures.get(0) };
                if let Some((place, sense)) = place.zip(amount.kind.read(*shape, &captures)) {
                    claim(place.range(), sense);
                }
            }
        }
        // Before counts, or "ten minutes of sad songs" would be ten songs.
        if amount.kind == Kind::Place {
            for time in clock().times(line) {
                claim(time.place, Sense::Amount(Wish::Duration { minutes: time.minutes as f32 }));
            }
        }
    }
    found
}

impl Amount {
    fn compiled(&self) -> &[(Shape, Regex)] {
        let fill = |pattern: &String| {
            let pattern = pattern
                .replace("{n}", clock().numeral())
                .replace("{year}", r"\b(?:1[5-9]|20)\d\d\b");
            // Unicode's classes take far longer to compile, and the line is folded.
            compile(&pattern.replace(r"\d", "[0-9]").replace(r"\w", "[a-z0-9]"))
        };
        self.compiled.get_or_init(|| {
            self.patterns
                .iter()
                .flat_map(|(&shape, list)| list.iter().map(move |one| (shape, fill(one))))
                .collect()
        })
    }
}

impl Kind {
    fn read(self, shape: Shape, captures: &Captures) -> Option<Sense> {
        let number = |name| {
            let written = captures.name(name)?.as_str();
            let value = GRAMMAR.numbers.get(written).copied();
            Some(value.unwrap_or_else(|| clock().value(written) as f32))
        };
        let (a, b) = (number("a")?, number("b"));
        let bounds = |low: f32, high: f32| match shape {
            Shape::Below => Bounds::at_most(low - 1.0),
            Shape::Above => Bounds::at_least(high + 1.0),
            Shape::Most => Bounds::at_most(low),
            Shape::Least => Bounds::at_least(low),
            _ => Bounds::between(low.min(high), low.max(high)),
        };
        let wish = match self {
            Self::Place => return Some(Sense::Place(a as i32)),
            Self::Count => Wish::Count { tracks: Some(a as u32).filter(|count| *count > 0)? },
            Self::Tempo if shape == Shape::Exact => Wish::Tempo {
                bounds: bounds(
                    (a * (1.0 - TEMPO_TOLERANCE)).round(),
                    (a * (1.0 + TEMPO_TOLERANCE)).round(),
                ),
            },
            Self::Tempo => Wish::Tempo { bounds: bounds(a, b.unwrap_or(a)) },
            Self::MinutesEach => Wish::Length { bounds: bounds(60.0 * a, 60.0 * b.unwrap_or(a)) },
            Self::Year => Wish::Year { bounds: bounds(a, b.unwrap_or(a)) },
            Self::Decade if shape == Shape::Most => {
                Wish::Year { bounds: Bounds::at_most(decade(a) - 1.0) }
            }
            Self::Decade => {
                let thirds = [("early", (0.0, 4.0)), ("mid", (3.0, 7.0)), ("late", (5.0, 9.0))];
                let third = thirds.into_iter().find(|(name, _)| captures.name(name).is_some());
                let (first, last) = third.map_or((0.0, 9.0), |(_, years)| years);
                let (one, other) = (decade(a), decade(b.unwrap_or(a)));
                Wish::Year { bounds: bounds(one.min(other) + first, one.max(other) + last) }
            }
        };
        Some(Sense::Amount(wish))
    }
}

/// Its first year. `八零` and `eight(ies)` are read as 8.
fn decade(number: f32) -> f32 {
    match if (1.0..10.0).contains(&number) { 10.0 * number } else { number } {
        year if year >= 100.0 => year,
        short if short < CENTURY_TURNS => 2000.0 + short,
        short => 1900.0 + short,
    }
}
