//! Reads the marks from left to right, and gives each wish its stance and its weight.

use std::ops::Range;

use segue_domain::{Concept, Facet, Missing, Origin, Part, Stance, TrackId, Wish};

use super::{
    Context,
    grammar::Role,
    linking::{Linked, linked},
    marks::{Mark, Sense, Sentence},
};
use crate::{Names, Vocabulary, names::Kind, text::Gap};

const A_BIT: f32 = 0.6;
const VERY: f32 = 1.4;
/// A theme is mostly in the words, and an instrument is plainly audible.
const THEME: f32 = 0.7;
const INSTRUMENT: f32 = 1.3;

#[derive(Default)]
pub struct Wishes {
    /// Their labels are still empty, but for those of names.
    pub parts: Vec<Part>,
    pub missing: Vec<Missing>,
    /// What was ruled out, which the text encoder must not hear.
    pub unheard: Vec<Range<usize>>,
    /// "Sadder", "less loud": each concept, and whether more of it is wanted.
    pub shifts: Vec<(&'static Concept, Stance)>,
    /// It pointed at a track that is not there.
    pub points_at_nothing: bool,
}

/// What the words so far do to the next wish.
#[derive(Default, Clone, Copy)]
struct Scope {
    /// The word that rules out, and its first token.
    negation: Option<(Role, usize)>,
    /// The negation has been applied, and only carries on through a list.
    is_spent: bool,
    degree: Option<f32>,
    more: bool,
    likened: bool,
}

pub fn read(sentence: &Sentence, names: &Names, context: &Context) -> Wishes {
    let mut reader =
        Reader { sentence, names, context, scope: Scope::default(), wishes: Wishes::default() };
    let mut at = 0;
    while at < sentence.tokens.len() {
        match sentence.tokens[at].gap {
            Gap::Stop => reader.scope = Scope::default(),
            Gap::Comma => {
                reader.scope = Scope { likened: reader.scope.likened, ..Scope::default() }
            }
            _ => {}
        }
        match sentence.mark_at(at) {
            Some(mark) => (_, at) = (reader.take(mark), mark.span.end),
            None => (_, at) = (reader.pass_over(at), at + 1),
        }
    }
    reader.wishes.join_likened_pair();
    reader.wishes
}

struct Reader<'a> {
    sentence: &'a Sentence<'a>,
    names: &'a Names,
    context: &'a Context,
    scope: Scope,
    wishes: Wishes,
}

impl Reader<'_> {
    fn pass_over(&mut self, token: usize) {
        match self.scope.negation {
            Some((Role::No, start)) if !self.scope.is_spent => {
                self.wishes.unheard.push(start..token + 1)
            }
            _ => self.scope.negation = None,
        }
        self.scope.is_spent |= self.scope.negation.is_some()
            && !self.sentence.is_bare(token + 1)
            && self.sentence.role_at(token + 1).is_some();
    }

    fn take(&mut self, mark: &Mark) {
        match &mark.sense {
            Sense::Word(role) => self.word(*role, mark),
            Sense::Concept(concept) => self.concept(concept, false, mark),
            Sense::Comparative(concept) => self.concept(concept, true, mark),
            Sense::Wish(wish @ (Wish::Count { .. } | Wish::Duration { .. }), _) => {
                self.wishes.parts.push(said(wish.clone(), true))
            }
            Sense::Wish(wish, stance) => {
                self.add(Part { stance: *stance, ..said(wish.clone(), true) }, mark)
            }
            Sense::Place(place) => {
                let at = if *place < 0 { self.context.listed.len() } else { *place as usize };
                self.point(
                    at.checked_sub(1)
                        .and_then(|at| self.context.listed.get(at))
                        .map(|listed| listed.0),
                    mark,
                );
            }
            Sense::Name(linked) => self.name(linked, mark),
            Sense::Absent(missing) => {
                self.wishes.unheard.push(mark.span.clone());
                self.wishes.missing.extend(self.scope.negation.is_none().then(|| missing.clone()));
            }
        }
    }

    fn word(&mut self, role: Role, mark: &Mark) {
        let scope = &mut self.scope;
        match role {
            Role::No | Role::Not | Role::Less => {
                (scope.negation, scope.is_spent) = (Some((role, mark.span.start)), false)
            }
            Role::But => *scope = Scope::default(),
            // "Nothing with drums" still rules out; "no rap, just jazz" does not.
            Role::Want
            | Role::Play
            | Role::More
            | Role::Same
            | Role::Setting
            | Role::Music
            | Role::Of
                if scope.is_spent =>
            {
                *scope = Scope { more: role == Role::More, ..Scope::default() };
            }
            Role::More => scope.more = true,
            Role::Bit => scope.degree = Some(A_BIT),
            Role::Very => scope.degree = Some(VERY),
            Role::Like | Role::Similar => scope.likened = true,
            Role::Vocals => self.add(said(Wish::Vocals, true), mark),
            Role::Instrumental => {
                self.add(Part { stance: Stance::Avoid, ..said(Wish::Vocals, true) }, mark)
            }
            Role::Favourites => self.add(said(Wish::Favourites, true), mark),
            Role::This if self.points(mark) => self.point(self.context.playing, mark),
            Role::ThisArtist | Role::ThisAlbum => {
                let is_meant = |kind: Kind| {
                    matches!(
                        (role, kind),
                        (Role::ThisArtist, Kind::Artist(_)) | (Role::ThisAlbum, Kind::Album(_))
                    )
                };
                match self
                    .context
                    .playing
                    .and_then(|track| self.names.of(track).find(|group| is_meant(group.kind)))
                {
                    Some(group) => self.name(&linked(&[group], self.names), mark),
                    None => self.wishes.points_at_nothing = true,
                }
            }
            _ => {}
        }
    }

    /// "This" is the playing track only where nothing follows for it to point at: not in "this
    /// evening", nor in "songs that rock".
    fn points(&self, mark: &Mark) -> bool {
        let (s, span) = (self.sentence, &mark.span);
        let is_followed = s.is_bare(span.end)
            || s.mark_at(span.end).is_some_and(|next| !matches!(next.sense, Sense::Word(_)));
        let is_likened = matches!(s.role_before(span), Some(Role::Like | Role::Similar))
            || self.is_likened_later(span);
        let is_commanded = matches!(
            s.role_before(span),
            Some(Role::Play | Role::Add | Role::Acquire | Role::Not | Role::No)
        ) && s.ends_clause(span);
        (span.len() > 1 || !is_followed || s.ends_clause(span))
            && (is_likened || is_commanded || self.context.is_question)
    }

    /// Chinese puts the likeness last: 和这首差不多.
    fn is_likened_later(&self, span: &Range<usize>) -> bool {
        let s = self.sentence;
        let rest = (span.end..s.tokens.len())
            .take_while(|&at| s.tokens[at].gap < Gap::Comma || !s.tokens[at].is_han());
        rest.into_iter().any(|at| {
            s.role_at(at) == Some(Role::Similar)
                && s.mark_at(at).is_some_and(|mark| {
                    !matches!(
                        s.mark_at(mark.span.end).map(|next| &next.sense),
                        Some(Sense::Name(_))
                    )
                })
        })
    }

    fn point(&mut self, track: Option<TrackId>, mark: &Mark) {
        let title =
            track.and_then(|track| self.names.of(track).find(|group| group.kind == Kind::Title));
        let Some((track, title)) = track.zip(title) else {
            return self.wishes.points_at_nothing = true;
        };
        let (tracks, name) = (vec![track], title.name.to_string());
        self.name(
            &Linked {
                wish: Wish::Title { tracks: tracks.clone(), name: name.clone() },
                name,
                tracks,
            },
            mark,
        );
    }

    fn name(&mut self, Linked { wish, name, tracks }: &Linked, mark: &Mark) {
        self.wishes.unheard.push(mark.span.clone());
        let is_likened = self.scope.likened || self.is_likened_later(&mark.span);
        let part = match wish {
            Wish::Concept { .. } => said(wish.clone(), true),
            _ if is_likened => {
                said(Wish::Like { tracks: tracks.clone(), name: name.clone() }, false)
            }
            _ => said(wish.clone(), true),
        };
        self.add(Part { label: name.clone(), ..part }, mark);
    }

    fn concept(&mut self, concept: &'static Concept, is_comparative: bool, mark: &Mark) {
        let softened = self.sentence.role_after(&mark.span) == Some(Role::BitAfter);
        let is_less = matches!(self.scope.negation, Some((Role::Less, _)));
        if is_less
            || self.scope.negation.is_none() && (is_comparative || self.scope.more || softened)
        {
            self.wishes.shifts.push((concept, if is_less { Stance::Avoid } else { Stance::Want }));
        }
        let (vocabulary, scope) = (Vocabulary::builtin(), self.scope);
        let implied = vocabulary.implied(&concept.id).iter().filter_map(|id| vocabulary.get(id));
        let stand_in = implied.into_iter().find(|_| concept.facet == Facet::Region);
        for concept in stand_in
            .into_iter()
            .chain((stand_in.is_none() || scope.negation.is_none()).then_some(concept))
        {
            let is_fact = match concept.facet {
                // Few files say that they are in English, so "American" cannot insist on it.
                Facet::Language => stand_in.is_none() || concept.id.0 != "lang-en",
                Facet::Genre => true,
                Facet::Region => stand_in.is_none() && concept.sound.mix.is_empty(),
                _ => false,
            };
            let weight = match concept.facet {
                Facet::Theme => THEME,
                Facet::Instrument => INSTRUMENT,
                _ => 1.0,
            };
            self.scope = scope;
            self.add(
                Part {
                    weight,
                    ..said(Wish::Concept { id: concept.id.clone(), facet: concept.facet }, is_fact)
                },
                mark,
            );
        }
    }

    fn add(&mut self, mut part: Part, mark: &Mark) {
        let is_freed = self.sentence.role_after(&mark.span) == Some(Role::Free);
        let negation = self.scope.negation.or(is_freed.then_some((Role::No, mark.span.start)));
        part.weight *= self.scope.degree.take().filter(|_| negation.is_none()).unwrap_or(1.0);
        if let Some((role, start)) = negation {
            part.stance = if part.stance == Stance::Want { Stance::Avoid } else { Stance::Want };
            let is_soft = matches!(
                part.wish,
                Wish::Like { .. } | Wish::Concept { facet: Facet::Scenario, .. }
            );
            part.hard =
                !is_soft && (role != Role::Less || !matches!(part.wish, Wish::Concept { .. }));
            self.wishes.unheard.push(start..mark.span.end);
            self.scope.is_spent = true;
        }
        if self.wishes.parts.iter().all(|known| known.wish != part.wish) {
            self.wishes.parts.push(part);
        }
    }
}

impl Wishes {
    /// "Like Blackout by Boris" is one song, and not also all of Boris.
    fn join_likened_pair(&mut self) {
        let seeds = |part: &Part| match &part.wish {
            Wish::Like { tracks, .. } => Some(tracks.clone()),
            _ => None,
        };
        for at in (1..self.parts.len()).rev() {
            let Some((a, b)) = seeds(&self.parts[at - 1]).zip(seeds(&self.parts[at])) else {
                continue;
            };
            let shared: Vec<_> =
                a.iter().copied().filter(|track| b.binary_search(track).is_ok()).collect();
            if !shared.is_empty() {
                self.parts.remove(if a.len() > b.len() { at - 1 } else { at });
                if let Wish::Like { tracks, .. } = &mut self.parts[at - 1].wish {
                    *tracks = shared;
                }
            }
        }
    }
}

pub fn said(wish: Wish, hard: bool) -> Part {
    Part {
        wish,
        stance: Stance::Want,
        hard,
        weight: 1.0,
        origin: Origin::Said,
        label: String::new(),
        guessed: false,
    }
}

pub fn inferred(wish: Wish, weight: f32) -> Part {
    Part { weight, origin: Origin::Inferred, ..said(wish, false) }
}
