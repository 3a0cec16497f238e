//! The ways in which a listener may write a name that the library holds.

use std::sync::LazyLock;

use regex::Regex;
use segue_domain::{fold, resource};
use serde::Deserialize;

use super::{Fit, Kind};
use crate::{Vocabulary, knowledge::KnownArtist};

const SHORTEST_SURNAME: usize = 4;
const FEWEST_INITIALS: usize = 3;
const BRACKETS: [char; 10] = ['(', ')', '[', ']', '（', '）', '【', '】', '/', '|'];

#[derive(Deserialize)]
struct Written {
    article: String,
    and: String,
    subtitle: String,
    movement: String,
    catalogue: String,
    band: String,
}

struct Habits {
    written: Written,
    subtitle: Regex,
    movement: Regex,
    catalogue: Regex,
    band: Regex,
}

static HABITS: LazyLock<Habits> = LazyLock::new(|| {
    let written: Written =
        toml::from_str(resource!("vocabulary/spellings.toml")).expect("spellings.toml is valid");
    let [subtitle, movement, catalogue, band] =
        [&written.subtitle, &written.movement, &written.catalogue, &written.band]
            .map(|pattern| Regex::new(pattern).expect("spellings.toml holds valid patterns"));
    Habits { written, subtitle, movement, catalogue, band }
});

/// Folded keys, the best fitting first.
pub(super) fn of(kind: Kind, name: &str) -> Vec<(String, Fit)> {
    if let Kind::Label(facet) = kind {
        let ids = Vocabulary::builtin().resolve(facet, name);
        let own = ids.iter().filter_map(|id| id.0.strip_prefix("tag:"));
        return own.map(|key| (key.to_owned(), Fit::Whole)).collect();
    }
    let mut keys: Vec<(String, Fit)> = Vec::new();
    let mut add = |name: &str, fit| keys.extend(plainly(name).map(|key| (key, fit)));
    add(name, Fit::Whole);
    let cut = if matches!(kind, Kind::Work(_)) { &HABITS.catalogue } else { &HABITS.subtitle };
    let main = cut.find(name).map_or(name, |subtitle| &name[..subtitle.start()]);
    if main != name && !kind.is_person() {
        add(main, Fit::Whole);
    }
    in_each_script(name).iter().for_each(|half| add(half, Fit::Whole));
    if kind.is_person() {
        if let Some((surname, given)) = name.split_once(", ") {
            add(&format!("{given} {surname}"), Fit::Whole);
            add(surname, Fit::Part);
        }
        // "Bob Marley & The Wailers" and "Bill Evans Trio" go by their leader's name.
        let leader = HABITS.band.find(name).map(|band| &name[..band.start()]);
        let leader = leader.filter(|leader| leader.contains(' '));
        leader.iter().for_each(|leader| add(leader, Fit::Whole));
        if let Some(known) = KnownArtist::credited_as(name) {
            for alias in known.aliases().chain([known.name()]) {
                add(alias, if known.is_short_form(alias) { Fit::Part } else { Fit::Whole });
            }
        }
        keys.extend(spelt_in_pinyin(name).map(|key| (key, Fit::Whole)));
        keys.extend(shortened(leader.unwrap_or(name)).into_iter().map(|key| (key, Fit::Part)));
    }
    keys.retain(|(key, _)| !key.is_empty());
    keys
}

/// The work that a title such as `Suite No. 1: II. Allemande` is a movement of.
pub(super) fn work_in(title: &str) -> Option<&str> {
    HABITS.movement.find(title).map(|movement| &title[..movement.start()])
}

/// `None` for fewer than two Chinese characters.
pub(crate) fn spelt_in_pinyin(name: &str) -> Option<String> {
    let syllables =
        if name.is_ascii() { Vec::new() } else { fold::pinyin(&fold::simplified(name)) };
    (syllables.len() > 1).then(|| fold::identity(&syllables.concat()))
}

/// As it is, less its article, and with `&` spelt out.
pub(super) fn plainly(name: &str) -> impl Iterator<Item = String> {
    let Written { article, and, .. } = &HABITS.written;
    let bare = name.split_once(' ').filter(|(first, _)| first.eq_ignore_ascii_case(article));
    let spelt = name.contains('&').then(|| fold::identity(&name.replace('&', and)));
    [name].into_iter().chain(bare.map(|(_, rest)| rest)).map(fold::identity).chain(spelt)
}

/// The two names in `周杰伦 Jay Chou` or `Lemon (柠檬)`.
fn in_each_script(name: &str) -> Vec<&str> {
    let is_latin = |c: char| c.is_alphabetic() && c < '\u{2000}';
    let is_eastern = |c: char| c.is_alphabetic() && !is_latin(c);
    let (Some(latin), Some(eastern)) = (name.find(is_latin), name.find(is_eastern)) else {
        return Vec::new();
    };
    let (first, second) = name.split_at(latin.max(eastern));
    let apart = first.ends_with(' ') || first.ends_with(BRACKETS) || first.ends_with('-');
    let pure = !(second.contains(is_latin) && second.contains(is_eastern));
    if apart && pure { vec![first, second] } else { Vec::new() }
}

/// A surname, a first name, and the initials of a long name.
fn shortened(name: &str) -> Vec<String> {
    let folded = fold::words(name);
    let words: Vec<&str> = folded.split(' ').collect();
    let surname = words[1..].last().filter(|last| last.chars().count() >= SHORTEST_SURNAME);
    let initials = (words.len() >= FEWEST_INITIALS)
        .then(|| words.iter().filter_map(|word| word.chars().next()).collect());
    let first = words.first().filter(|first| words.len() == 2 && first.len() >= SHORTEST_SURNAME);
    surname.into_iter().chain(first).map(|word| (*word).to_owned()).chain(initials).collect()
}
