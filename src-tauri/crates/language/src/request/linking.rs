//! Finds the library's artists, titles, albums and works in a request.
//!
//! A large library has a title for nearly every word, so a match alone means little. It counts when
//! the words around it call it a name, or when nothing else explains it.

use std::{cmp::Reverse, ops::Range};

use segue_domain::{ConceptId, TrackId, Wish};

use super::{
    grammar::Role,
    marks::{Sense, Sentence},
};
use crate::{
    Names,
    names::{Fit, Group, Kind, spelt_in_pinyin},
    text::{Gap, glued},
};

const LONGEST_NAME: usize = 16;
const LONGEST_MISTYPED: usize = 6;

#[derive(Debug, Clone, PartialEq)]
pub struct Linked {
    pub wish: Wish,
    pub name: String,
    pub tracks: Vec<TrackId>,
}

/// A reading that was nearly taken.
#[derive(Debug, Clone)]
pub enum Doubt {
    /// Any of these, of which the first was taken.
    Among(Vec<Group>),
    /// The words were read as a sound, and are also this name.
    Name(Group),
    /// The words were read as a name, and are also a sound.
    Sound(String),
}

#[derive(Clone)]
struct Match<'n> {
    span: Range<usize>,
    fit: Fit,
    possessive: bool,
    groups: Vec<&'n Group>,
}

/// Marks the names in `sentence`.
pub fn link(sentence: &mut Sentence, names: &Names) -> Option<Doubt> {
    let matches = matches(sentence, names);
    let judge = Judge { sentence, matches: &matches };
    let (mut chosen, mut doubt) = (Vec::<Match>::new(), None);
    let is_free =
        |chosen: &[Match], one: &Match| chosen.iter().all(|other| !overlap(&other.span, &one.span));
    for (person, work) in judge.pairs() {
        if is_free(&chosen, &person) && is_free(&chosen, &work) {
            chosen.extend([person, work]);
        }
    }
    for one in &matches {
        if !is_free(&chosen, one) {
            continue;
        }
        match judge.alone(one) {
            Verdict::Yes(taken, doubted) => (_, doubt) = (chosen.push(taken), doubt.or(doubted)),
            Verdict::Maybe(group) => doubt = doubt.or(Some(Doubt::Name(group))),
            Verdict::No => {}
        }
    }
    for one in chosen {
        sentence.set(one.span, Sense::Name(Box::new(linked(&one.groups, names))));
    }
    doubt
}

/// The longest first, and an exact match before a typo.
fn matches<'n>(sentence: &Sentence, names: &'n Names) -> Vec<Match<'n>> {
    let (tokens, mut found) = (&sentence.tokens, Vec::new());
    let spans = (0..tokens.len()).flat_map(|start| {
        (start + 1..=tokens.len().min(start + LONGEST_NAME)).map(move |end| start..end)
    });
    let may_be_mistyped = sentence.bare().count() <= 2 * LONGEST_MISTYPED;
    for span in spans {
        let (key, last) = (glued(&tokens[span.clone()]), &tokens[span.end - 1]);
        let mut hits: Vec<_> = names.find(&key).collect();
        let mut possessive = false;
        let is_bare = span.clone().any(|at| sentence.is_bare(at));
        if let Some(owner) =
            key.strip_suffix('s').filter(|_| hits.is_empty() && (last.possessive || is_bare))
        {
            hits = names.find(owner).filter(|(group, _)| group.kind.is_person()).collect();
            possessive = true;
        }
        let is_edged = sentence.is_bare(span.start) || sentence.is_bare(span.end - 1);
        if hits.is_empty() && may_be_mistyped && is_edged && span.len() <= LONGEST_MISTYPED {
            let spoken = spelt_in_pinyin(&key).filter(|_| span.len() > 2).unwrap_or_default();
            let homophones =
                names.find(&spoken).map(|(group, _)| group).filter(|group| group.kind.is_person());
            hits = homophones.chain(names.near(&key)).map(|group| (group, Fit::Typo)).collect();
            possessive = last.possessive;
        }
        if let Some(fit) = hits.iter().map(|&(_, fit)| fit).min() {
            let mut groups: Vec<_> =
                hits.into_iter().filter(|hit| hit.1 == fit || hit.0.kind.is_person()).collect();
            groups.sort_by_key(|&(group, fit)| (fit, Reverse(group.tracks.len())));
            found.push(Match {
                span,
                fit,
                possessive,
                groups: groups.into_iter().map(|(group, _)| group).collect(),
            });
        }
    }
    found.sort_by_key(|one| (one.fit == Fit::Typo, Reverse(one.span.len()), one.fit));
    found
}

enum Verdict<'n> {
    Yes(Match<'n>, Option<Doubt>),
    Maybe(Group),
    No,
}

struct Judge<'a, 'n> {
    sentence: &'a Sentence<'a>,
    matches: &'a [Match<'n>],
}

impl<'n> Judge<'_, 'n> {
    /// A person beside something of theirs.
    fn pairs(&self) -> Vec<(Match<'n>, Match<'n>)> {
        let people = self.matches.iter().filter_map(|one| one.only(Kind::is_person));
        let mut pairs = Vec::new();
        for person in people {
            for work in self.matches.iter().filter(|work| !overlap(&work.span, &person.span)) {
                let theirs = |group: &&Group| {
                    is_work(group.kind) && person.groups.iter().any(|person| group.meets(person))
                };
                let work = Match {
                    groups: work.groups.iter().copied().filter(theirs).collect(),
                    ..work.clone()
                };
                if !work.groups.is_empty() && self.are_paired(&person, &work) {
                    let owns = |group: &&Group| work.groups.iter().any(|work| work.meets(group));
                    let person = Match {
                        groups: person.groups.iter().copied().filter(owns).take(1).collect(),
                        ..person.clone()
                    };
                    pairs.push((person, self.one_kind(&work)));
                }
            }
        }
        pairs.sort_by_key(|(person, work)| {
            (person.fit.max(work.fit), Reverse(person.span.len() + work.span.len()))
        });
        pairs
    }

    fn are_paired(&self, person: &Match, work: &Match) -> bool {
        let (s, span) = (self.sentence, &work.span);
        let by =
            s.role_after(span) == Some(Role::By) && s.role_before(&person.span) == Some(Role::By);
        let owned = span.start == person.span.end
            || s.role_before(span) == Some(Role::Of) && span.start == person.span.end + 1;
        let describes = s.role_before(span) == Some(Role::Music)
            || matches!(s.role_after(span), Some(Role::Music | Role::Of));
        let is_named = self.is_quoted(span) || s.is_capitalised(span);
        let is_word = span.len() == 1 && s.role_at(span.start).is_some()
            || s.role_at(span.start) == Some(Role::Music);
        match (self.is_ordinary(&person.span), self.is_ordinary(span)) {
            (false, false) => self.is_whole(&work.span) && self.is_whole(&person.span),
            (true, true) => by && is_named,
            (true, false) => by || owned,
            (false, true) => {
                is_named || (by || owned && s.ends_clause(span)) && !describes && !is_word
            }
        }
    }

    fn alone(&self, one: &Match<'n>) -> Verdict<'n> {
        let (s, span) = (self.sentence, &one.span);
        let calls = |roles: &[Role]| {
            [s.role_before(span), s.role_after(span)]
                .iter()
                .flatten()
                .any(|role| roles.contains(role))
        };
        let person = one.only(Kind::is_person).filter(|_| {
            !calls(&[Role::Album]) && s.role_before(span) != Some(Role::Song)
                || self.is_credited(one)
        });
        if let Some(person) = person.filter(|person| self.is_a_person(person)) {
            let others = person.groups.iter().any(|group| group.name != person.groups[0].name)
                && person.fit != Fit::Whole;
            let doubt =
                others.then(|| Doubt::Among(person.groups.iter().copied().cloned().collect()));
            return Verdict::Yes(person, doubt);
        }
        if let Some(label) = one
            .only(|kind| matches!(kind, Kind::Label(_)))
            .filter(|_| !self.is_ordinary(span) && one.fit == Fit::Whole)
        {
            return Verdict::Yes(label, None);
        }
        let Some(named) =
            one.only(|kind| is_work(kind) || kind.is_person()).filter(|_| self.is_whole(span))
        else {
            return Verdict::No;
        };
        let taken = self.one_kind(&named);
        let other = named.groups.iter().find(|group| {
            matches!(group.kind, Kind::Album(_)) != matches!(taken.groups[0].kind, Kind::Album(_))
        });
        let is_called = calls(&[Role::Song, Role::Album]) || self.is_quoted(span);
        let doubt = other
            .filter(|_| !calls(&[Role::Song, Role::Album]))
            .map(|other| Doubt::Among(vec![taken.groups[0].clone(), (*other).clone()]));
        let is_likened = matches!(s.role_before(span), Some(Role::Like | Role::Similar));
        if !self.is_ordinary(span) {
            let is_scene = self.is_in_a_scene(span)
                || s.role_after(span) == Some(Role::Music)
                || s.role_after(span) == Some(Role::Of)
                    && s.role_at(span.end + 1) == Some(Role::Music)
                    && !s.has(Role::Like)
                    && !s.has(Role::Similar);
            let is_name = is_called
                || s.role_after(span) == Some(Role::By)
                || !is_scene && (self.explains_the_rest(span) || is_likened && span.len() > 1);
            return if is_name && (one.fit != Fit::Typo || self.explains_the_rest(span)) {
                Verdict::Yes(taken, doubt)
            } else {
                Verdict::No
            };
        }
        let concepts = s
            .marks
            .iter()
            .filter(|mark| overlap(&mark.span, span) && matches!(mark.sense, Sense::Concept(_)))
            .count();
        let is_one_word = s.mark_at(span.start).is_some_and(|mark| mark.span == *span);
        let is_announced = s.role_before(span) == Some(Role::Album)
            || s.role_before(span) == Some(Role::Song) && s.ends_clause(span);
        if self.is_quoted(span)
            && (is_likened || calls(&[Role::Song, Role::Album, Role::Play]) || self.is_all(span))
            || is_announced
            || is_likened && s.is_capitalised(span)
        {
            Verdict::Yes(taken, doubt)
        } else if !self.is_all(span) || concepts == 0 && is_one_word {
            Verdict::No
        } else if !is_one_word
            && (concepts == 0
                || s.is_capitalised(span)
                || s.role_before(span) == Some(Role::Determiner))
        {
            Verdict::Yes(
                taken,
                (concepts > 0).then(|| Doubt::Sound(s.written(span).to_lowercase())).or(doubt),
            )
        } else {
            Verdict::Maybe(taken.groups[0].clone())
        }
    }

    fn is_credited(&self, one: &Match) -> bool {
        let s = self.sentence;
        matches!(s.role_before(&one.span), Some(Role::By | Role::Artist))
            || s.role_after(&one.span) == Some(Role::SungBy)
            || one.possessive && s.tokens[one.span.end - 1].possessive
    }

    fn is_a_person(&self, one: &Match) -> bool {
        let (s, span) = (self.sentence, &one.span);
        if !self.is_whole(span) && !self.is_credited(one) && self.is_ordinary(span) {
            return false;
        }
        if self.is_ordinary(span) {
            let is_plain = s.mark_at(span.start).is_some_and(|mark| mark.span == *span);
            return one.fit == Fit::Whole
                && (self.is_credited(one) || !is_plain && s.is_capitalised(span));
        }
        let is_scene = self.is_in_a_scene(span);
        let is_distinct = span.len() > 1 + usize::from(s.tokens[span.start].is_han());
        let is_pointed_at = s.is_capitalised(span)
            || matches!(s.role_before(span), Some(Role::Like | Role::Similar | Role::No))
            || s.role_after(span) == Some(Role::Of);
        self.is_credited(one)
            || one.fit == Fit::Whole && (is_distinct || is_pointed_at)
            || !is_scene && self.explains_the_rest(span)
    }

    /// Of one kind: an album if the request says so, else a work, else a title.
    fn one_kind(&self, one: &Match<'n>) -> Match<'n> {
        let wants_album = self.sentence.has(Role::Album);
        let rank = |group: &Group| match group.kind {
            Kind::Album(_) if wants_album => 0,
            Kind::Work(_) => 1,
            Kind::Title => 2,
            Kind::Album(_) => 3,
            _ => 4,
        };
        let first = one.groups.iter().map(|group| rank(group)).min();
        Match {
            groups: one.groups.iter().copied().filter(|group| Some(rank(group)) == first).collect(),
            ..one.clone()
        }
    }

    /// "For the road" and "my exam" are not names, where "play the Winter Suite" is one.
    fn is_in_a_scene(&self, span: &Range<usize>) -> bool {
        match self.sentence.role_before(span) {
            Some(Role::Determiner) => {
                span.len() == 1 || self.is_in_a_scene(&(span.start - 1..span.end))
            }
            before => matches!(before, Some(Role::Setting | Role::About)),
        }
    }

    /// Every word of it means something else too.
    fn is_ordinary(&self, span: &Range<usize>) -> bool {
        !span.clone().any(|at| self.sentence.is_bare(at))
    }

    /// It cuts no name of music and no number in two.
    fn is_whole(&self, span: &Range<usize>) -> bool {
        let edges = [span.start, span.end - 1].map(|at| self.sentence.mark_at(at));
        let mut held =
            edges.into_iter().flatten().filter(|mark| !matches!(mark.sense, Sense::Word(_)));
        held.all(|mark| span.start <= mark.span.start && mark.span.end <= span.end)
    }

    fn is_quoted(&self, span: &Range<usize>) -> bool {
        self.sentence.quotations.contains(span)
    }

    /// No unknown word is left beside it, but for other people's names.
    fn explains_the_rest(&self, span: &Range<usize>) -> bool {
        let is_named = |at: &usize| {
            let mut others = self.matches.iter().filter(|other| !overlap(&other.span, span));
            others.any(|other| {
                other.span.contains(at) && other.groups.iter().any(|group| group.kind.is_person())
            })
        };
        self.sentence.bare().all(|at| span.contains(&at) || is_named(&at))
    }

    /// The request says nothing else but "play".
    fn is_all(&self, span: &Range<usize>) -> bool {
        let mut rest = (0..self.sentence.tokens.len()).filter(|at| !span.contains(at));
        rest.all(|at| {
            matches!(
                self.sentence.role_at(at),
                Some(
                    Role::Play
                        | Role::Add
                        | Role::Filler
                        | Role::Want
                        | Role::Determiner
                        | Role::Acquire
                        | Role::SungBy
                )
            )
        }) && self.sentence.tokens[span.clone()].iter().skip(1).all(|token| token.gap < Gap::Stop)
    }
}

impl<'n> Match<'n> {
    fn only(&self, is: impl Fn(Kind) -> bool) -> Option<Self> {
        let groups: Vec<_> = self.groups.iter().copied().filter(|group| is(group.kind)).collect();
        (!groups.is_empty()).then(|| Self { groups, ..self.clone() })
    }
}

fn is_work(kind: Kind) -> bool {
    matches!(kind, Kind::Title | Kind::Album(_) | Kind::Work(_))
}

fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

/// The first group; with every spelling of a title, and with all that a composer wrote or played.
pub fn linked(groups: &[&Group], names: &Names) -> Linked {
    let (first, name) = (groups[0], groups[0].name.to_string());
    let joins = |group: &&&Group| {
        first.kind == Kind::Title || first.kind.is_person() && group.name == first.name
    };
    let mut tracks: Vec<_> = groups
        .iter()
        .filter(joins)
        .chain([&first])
        .flat_map(|group| &group.tracks)
        .copied()
        .collect();
    tracks.sort_unstable();
    tracks.dedup();
    let wish = match first.kind {
        Kind::Artist(id) if tracks.len() == first.tracks.len() => {
            Wish::Artist { id, name: name.clone() }
        }
        Kind::Artist(_) | Kind::Composer => Wish::Tracks { tracks: tracks.clone() },
        Kind::Title => Wish::Title { tracks: tracks.clone(), name: name.clone() },
        Kind::Album(id) => Wish::Album { id, name: name.clone() },
        Kind::Work(_) => Wish::Work { tracks: names.in_order(&tracks), name: name.clone() },
        Kind::Label(facet) => {
            let id = crate::Vocabulary::builtin()
                .resolve(facet, &name)
                .into_iter()
                .find(|id| id.own_name() != id.0);
            Wish::Concept { id: id.unwrap_or_else(|| ConceptId(name.clone())), facet }
        }
    };
    Linked { wish, name, tracks }
}
