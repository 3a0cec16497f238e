//! Finds the library's artists, titles, albums and works in a message, and the names that it lacks.
//!
//! A large library has a title for nearly every word, so a match alone means little. It is weighed
//! against how likely the tagger finds it that a name was meant.

use std::{cmp::Reverse, ops::Range};

use segue_domain::{EntityKind, fold};

use super::matching::{Match, is_long, kind_of};
use crate::{
    Names,
    grammar::Role,
    knowledge::{KnownArtist, is_known_artist},
    message::{Message, Sense, overlap},
    names::{Fit, Group, Kind, spelt_in_pinyin},
    tagger::{SpanKind, Tagging, WordTag},
    text::{Gap, glued},
};

/// In words.
const LONGEST_MISTYPED: usize = 8;
/// Each search for a mistyped name reads many names, so a message gets only so many.
const MOST_MISTYPED: usize = 12;
/// A shorter title is a slip away from too many others.
const SHORTEST_MISTYPED_TITLE: usize = 10;
/// Of an artist's name that the tagger took for something else.
const SHORTEST_MISTYPED_NAME: usize = 8;

/// An artist with this many tracks may be named in part. In a library of under 2,500, fewer do.
const FEWEST_OF_PROMINENT: usize = 5;

/// The least probability of a name at which a match is taken: of several words, and of one.
const LONG_MATCH: f32 = 0.15;
const SHORT_MATCH: f32 = 0.4;
/// The least probability at which words count as a name though nothing matches them whole.
pub const SURELY_A_NAME: f32 = 0.7;
/// With this probability of an artist, a title of the same words is not what was meant.
const SURELY_AN_ARTIST: f32 = 0.9;

/// A name in a message.
#[derive(Debug, Clone)]
pub struct Mention<'n> {
    pub words: Range<usize>,
    pub kind: EntityKind,
    /// What goes by it, the likeliest first. Empty if the library lacks it.
    pub groups: Vec<&'n Group>,
    /// It is only a part of their name, a slip away from it, or credited to someone else.
    pub is_guess: bool,
    /// It is an artist who is named only to say whose title is meant.
    pub is_credit: bool,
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

pub struct Linker<'a, 'n> {
    message: &'a Message<'a>,
    tagging: &'a Tagging,
    names: &'n Names,
    matches: &'a [Match<'n>],
}

impl<'a, 'n> Linker<'a, 'n> {
    pub fn new(
        message: &'a Message<'a>,
        tagging: &'a Tagging,
        names: &'n Names,
        matches: &'a [Match<'n>],
    ) -> Self {
        Self { message, tagging, names, matches }
    }

    /// In the order of the message.
    pub fn mentions(&self) -> Vec<Mention<'n>> {
        let mut believed: Vec<_> =
            self.matches.iter().filter_map(|found| self.believe(found)).collect();
        believed.sort_by_key(|mention| (Reverse(mention.words.len()), mention.is_guess));
        let mut mentions: Vec<Mention> = Vec::new();
        for mention in believed {
            if mentions.iter().all(|taken| !overlap(&taken.words, &mention.words)) {
                mentions.push(mention);
            }
        }
        for (at, (words, kind)) in self.unmatched(&mentions).into_iter().enumerate() {
            let mistyped = (at < MOST_MISTYPED).then(|| self.mistyped(&words, kind)).flatten();
            mentions.extend(mistyped.or_else(|| self.absent(words, kind)));
        }
        // "Bohemian rapsody" may look like a description, and is all that was asked for.
        if let Some(words) = self.bare_words().filter(|_| mentions.is_empty()) {
            mentions.extend(self.mistyped(&words, EntityKind::Title));
        }
        mentions.sort_by_key(|mention| mention.words.start);
        for at in 0..mentions.len() {
            self.credit(&mut mentions, at);
        }
        mentions
    }

    /// What else the names that were taken, or a bare word that was not, may have meant.
    pub fn doubt(&self, mentions: &[Mention<'n>]) -> Option<Doubt> {
        for mention in mentions.iter().filter(|mention| mention.is_guess) {
            if mention.groups.iter().any(|group| group.name != mention.groups[0].name) {
                return Some(Doubt::Among(mention.groups.iter().copied().cloned().collect()));
            }
        }
        let bare = self.matches.iter().find(|found| self.is_bare(&found.words))?;
        let whole = bare.groups.iter().filter(|(_, fit)| *fit == Fit::Whole);
        let mut named = whole.map(|(group, _)| *group).filter(|group| kind_of(group).is_some());
        let Some(taken) = mentions.first() else {
            let is_asked = self.tagging.clause_at(bare.words.start).kind.asks_for_music();
            return named.next().filter(|_| is_asked).cloned().map(Doubt::Name);
        };
        let first = *taken.groups.first()?;
        let is_album = |group: &Group| matches!(group.kind, Kind::Album(_));
        let album = named.find(|group| first.kind == Kind::Title && is_album(group));
        if self.is_all_vocabulary(&taken.words) && !self.is_quoted(&taken.words) {
            return Some(Doubt::Sound(self.message.written(&taken.words).to_lowercase()));
        }
        album.map(|album| Doubt::Among(vec![first.clone(), album.clone()]))
    }

    /// Whether the message holds nothing else but "play", "some" and the like.
    pub fn is_bare(&self, words: &Range<usize>) -> bool {
        let mut rest = (0..self.message.tokens.len()).filter(|word| !words.contains(word));
        rest.all(|word| {
            matches!(
                self.message.role_at(word),
                Some(Role::Play | Role::Add | Role::Queue | Role::Filler)
            )
        })
    }

    /// The words from the first span to the last, if they hold an unknown one and are all that is asked.
    fn bare_words(&self) -> Option<Range<usize>> {
        let spans = &self.tagging.spans;
        let words = spans.first()?.words.start..spans.last()?.words.end;
        let is_unknown = words.clone().any(|word| self.message.is_unknown(word));
        (is_unknown && self.is_bare(&words)).then_some(words)
    }

    fn believe(&self, found: &Match<'n>) -> Option<Mention<'n>> {
        let words = &found.words;
        let odds = self.tagging.odds(words, WordTag::name);
        let is_long = is_long(self.message, words);
        let is_quoted = self.is_quoted(words);
        // "Happy" and "rain" are a mood and a scene, unless something calls them a title.
        if self.is_one_concept(words) && !is_quoted && self.is_bare(words) {
            return None;
        }
        let is_tagged = odds > if is_long { LONG_MATCH } else { SHORT_MATCH };
        let is_marked = self.tagging.odds(words, |word| word.marked) > 0.5;
        let is_unknown = words.clone().any(|word| self.message.is_unknown(word));
        let is_clean = !self.cuts_a_span(words);
        // "Slow Tide" looks like a description, and the library knows better.
        let is_distinctive = is_long && is_unknown && is_marked && is_clean;
        let stands_alone = self.stands_alone(words, is_unknown);
        let is_capitalised = words.clone().all(|word| self.message.tokens[word].capital);

        let is_proper = is_long && is_unknown && is_capitalised && is_clean;
        let is_person =
            is_tagged && (is_clean || is_long && is_unknown) || is_distinctive || is_proper;
        // "Tell me" and "love songs" are titles too, and are seldom meant as titles.
        let is_telling = odds > if is_unknown { SHORT_MATCH } else { SURELY_A_NAME };
        let is_piece = is_clean
            && !self.runs_on(words, true)
            && (is_telling || is_distinctive && is_capitalised);
        let is_part = is_clean
            && !self.runs_on(words, false)
            && self.tagging.odds(words, |word| word.artist) > 0.5;
        let is_quoted_title = is_quoted && is_marked && (is_tagged || !self.is_one_concept(words));
        let is_believed = |&&(group, fit): &&(&Group, Fit)| match (kind_of(group), fit) {
            (None, _) => false,
            (Some(EntityKind::Artist), Fit::Whole) => is_person || stands_alone || is_quoted,
            (_, Fit::Whole) => is_piece || stands_alone || is_quoted_title,
            // "Prince" is an artist in his own right, and not Prince Royce.
            _ if self.is_all_vocabulary(words) || self.is_other_artist(words, group) => false,
            _ => is_part && self.is_prominent(group),
        };
        let believed: Vec<_> = found.groups.iter().filter(is_believed).copied().collect();
        let mention = self.of_one_kind(words, &believed)?;
        let is_a_namesake = mention.kind != EntityKind::Artist
            && self.tagging.odds(words, |word| word.artist) > SURELY_AN_ARTIST
            && !stands_alone;
        (!is_a_namesake).then_some(mention)
    }

    /// Whether the words are all that is asked for, and nothing else explains them: "Airbag", or
    /// "play let it be".
    fn stands_alone(&self, words: &Range<usize>, is_unknown: bool) -> bool {
        if !self.is_bare(words) {
            return false;
        }
        let is_played = self.message.has_role(0..words.start, Role::Play);
        let is_asked = self.tagging.clause_at(words.start).kind == crate::tagger::ClauseKind::Ask;
        let is_a_fact = words.clone().filter_map(|word| self.tagging.span_at(word)).any(|span| {
            !span.kind.is_name()
                && !matches!(span.kind, SpanKind::Description | SpanKind::Scene | SpanKind::Film)
        });
        !is_a_fact && (is_asked && is_unknown || is_played && is_long(self.message, words))
    }

    /// The groups of the kind that the tagger finds likeliest, and that fit best.
    fn of_one_kind(
        &self,
        words: &Range<usize>,
        groups: &[(&'n Group, Fit)],
    ) -> Option<Mention<'n>> {
        let likelihood = |&(group, fit): &(&Group, Fit)| {
            let song = self.tagging.odds(words, |word| word.song);
            let odds = match group.kind {
                Kind::Artist(_) | Kind::Composer => {
                    0.2 + 2.0 * self.tagging.odds(words, |word| word.artist)
                }
                Kind::Album(_) => self.tagging.odds(words, |word| word.album),
                Kind::Work(_) => 0.11 + song,
                _ => 0.1 + song,
            };
            if fit == Fit::Whole { odds } else { odds / 4.0 }
        };
        let &(first, fit) = groups.iter().max_by(|a, b| likelihood(a).total_cmp(&likelihood(b)))?;
        let kind = kind_of(first)?;
        let alike = groups.iter().filter(|other| kind_of(other.0) == Some(kind) && other.1 == fit);
        let mut groups: Vec<_> = alike.map(|(group, _)| *group).collect();
        groups.sort_by_key(|group| Reverse(group.tracks.len()));
        let is_guess = fit != Fit::Whole;
        Some(Mention { words: words.clone(), kind, groups, is_guess, is_credit: false })
    }

    /// Whether the words are a piece of a longer span whose rest is not a name in its own right:
    /// "future" in "future islands", but not "drake" in "drake rihanna".
    fn cuts_a_span(&self, words: &Range<usize>) -> bool {
        let is_loose = |rest: Range<usize>| {
            let is_small = rest.clone().all(|word| self.is_small(word));
            let is_other_name = self.matches.iter().any(|other| {
                let touches = other.words.end == words.start || other.words.start == words.end;
                let is_whole = other.groups.iter().any(|(_, fit)| *fit == Fit::Whole);
                let is_person = other.groups.iter().any(|(group, _)| group.kind.is_person());
                let is_telling = is_person || other.words == rest && is_long(self.message, words);
                touches && overlap(&other.words, &rest) && is_whole && is_telling
            });
            !is_small && !is_other_name
        };
        let before = self.tagging.span_at(words.start).map(|span| span.words.start..words.start);
        let after = self.tagging.span_at(words.end - 1).map(|span| words.end..span.words.end);
        before.into_iter().chain(after).any(is_loose)
    }

    /// Whether a name seems to go on, with only a space between, into other words: "Better" in
    /// "The Less I Know The Better". With `stops_at_artists`, an artist's own name ends it.
    fn runs_on(&self, words: &Range<usize>, stops_at_artists: bool) -> bool {
        let continues = |neighbour: usize, first: usize| {
            let is_an_artist = stops_at_artists
                && self.matches.iter().any(|other| {
                    let is_whole_person =
                        |(group, fit): &(&Group, Fit)| group.kind.is_person() && *fit == Fit::Whole;
                    other.words.contains(&neighbour)
                        && !overlap(&other.words, words)
                        && other.groups.iter().any(is_whole_person)
                });
            let tag = &self.tagging.words[neighbour];
            let is_of_one_kind =
                (tag.artist > 0.5) == (self.tagging.odds(words, |word| word.artist) > 0.5);
            let is_opening_article = self.message.tokens[neighbour].text == "the"
                && (neighbour == 0 || self.tagging.words[neighbour - 1].name() < 0.5);
            let is_joined = self.message.text_after(first).trim().is_empty();
            tag.name() > 0.5 && is_of_one_kind && is_joined && !is_an_artist && !is_opening_article
        };
        let before = words.start.checked_sub(1).is_some_and(|before| continues(before, before));
        before || words.end < self.message.tokens.len() && continues(words.end, words.end - 1)
    }

    /// Whether a piece of an artist's name, or a slip, is likely to mean them. In a large library,
    /// nearly any word is a piece of the name of someone who has one track.
    fn is_prominent(&self, group: &Group) -> bool {
        let is_many = group.tracks.len() >= FEWEST_OF_PROMINENT.min(self.names.tracks() / 500);
        is_many || KnownArtist::credited_as(&group.name).is_some_and(|it| it.is_one_person())
    }

    /// The runs of words that the tagger takes for names, and that no mention holds.
    fn unmatched(&self, mentions: &[Mention]) -> Vec<(Range<usize>, EntityKind)> {
        let mut runs = Vec::new();
        for span in &self.tagging.spans {
            let kind = match span.kind {
                SpanKind::Artist => EntityKind::Artist,
                SpanKind::Song => EntityKind::Title,
                SpanKind::Album => EntityKind::Album,
                _ => continue,
            };
            let words: Vec<_> = span.words.clone().collect();
            let is_taken = |word: &usize| mentions.iter().any(|taken| taken.words.contains(word));
            for run in words.split(is_taken).filter(|run| !run.is_empty()) {
                let is_a_scrap =
                    run.len() < words.len() && run.iter().all(|&word| self.is_small(word));
                if !is_a_scrap {
                    let names = self.listed(run[0]..run[0] + run.len(), kind);
                    runs.extend(names.into_iter().map(|name| (name, kind)));
                }
            }
        }
        runs
    }

    /// Divides "beyonce, rihanna" at its comma, and leaves "Earth, Wind & Fire" whole.
    fn listed(&self, words: Range<usize>, kind: EntityKind) -> Vec<Range<usize>> {
        if kind != EntityKind::Artist || self.is_known_artist(&words) {
            return vec![words];
        }
        let is_first =
            |word: &usize| *word == words.start || self.message.tokens[*word].gap == Gap::Comma;
        let starts = Vec::from_iter(words.clone().filter(is_first).chain([words.end]));
        starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
    }

    fn mistyped(&self, words: &Range<usize>, kind: EntityKind) -> Option<Mention<'n>> {
        let is_sure =
            self.tagging.odds(words, WordTag::name) > SURELY_A_NAME || self.is_bare(words);
        if !is_sure || words.len() > LONGEST_MISTYPED || self.is_all_vocabulary(words) {
            return None;
        }
        // "Blur" is not a slip for "Blue".
        if self.is_known_artist(words) {
            return None;
        }
        let key = glued(&self.message.tokens[words.clone()]);
        let is_possessive = self.message.tokens[words.end - 1].possessive;
        let key = key.strip_suffix('s').filter(|_| is_possessive).unwrap_or(&key);
        let spoken = spelt_in_pinyin(key).filter(|_| words.len() > 2).unwrap_or_default();
        let homophones = self.names.find(&spoken).filter(|(group, _)| group.kind.is_person());
        let is_plausible = |&(group, fit): &(&Group, Fit)| {
            let may_be_artist = kind == EntityKind::Artist || key.len() >= SHORTEST_MISTYPED_NAME;
            let is_notable = || self.is_prominent(group) || is_known_artist(&group.name);
            let is_person = group.kind.is_person() && may_be_artist && is_notable();
            // People seldom slip on the first letter: "Save Yourself" is not "Love Yourself".
            let starts_alike = fold::identity(&group.name).chars().next() == key.chars().next();
            let is_piece =
                !group.kind.is_person() && key.len() >= SHORTEST_MISTYPED_TITLE && starts_alike;
            fit == Fit::Whole && kind_of(group).is_some() && (is_person || is_piece)
        };
        let near = self.names.near(key).into_iter().filter(is_plausible);
        let groups: Vec<_> = homophones.chain(near).map(|(group, _)| (group, Fit::Typo)).collect();
        self.of_one_kind(words, &groups)
    }

    fn absent(&self, words: Range<usize>, kind: EntityKind) -> Option<Mention<'n>> {
        let is_known = self.is_known_artist(&words);
        let is_sure = is_known || self.tagging.odds(&words, WordTag::name) > SURELY_A_NAME;
        let may_be_artist = self.tagging.odds(&words, |word| word.artist) > LONG_MATCH;
        let kind = if is_known && may_be_artist { EntityKind::Artist } else { kind };
        let is_credited = self.message.role_at(words.end) == Some(Role::By);
        let is_a_pronoun = words.len() == 1 && !is_known && self.is_small(words.start);
        // "Something for Tom" names whom the music is for.
        let before = words.start.checked_sub(1).map(|word| self.message.tokens[word].text.as_str());
        let follows_music =
            words.start >= 2 && self.message.role_at(words.start - 2) == Some(Role::Music);
        let is_a_listener = !is_known && words.len() == 1 && before == Some("for") && follows_music;
        let is_a_description =
            self.is_all_vocabulary(&words) && !self.is_quoted(&words) && !is_credited;
        let mention =
            Mention { words, kind, groups: Vec::new(), is_guess: false, is_credit: false };
        (is_sure && !is_a_description && !is_a_pronoun && !is_a_listener).then_some(mention)
    }

    /// Narrows the title or album at `at` to the artist who is named beside it.
    fn credit(&self, mentions: &mut [Mention<'n>], at: usize) {
        if mentions[at].kind == EntityKind::Artist {
            return;
        }
        let beside = [at + 1, at.wrapping_sub(1)].into_iter().filter(|&other| {
            let is_artist = mentions.get(other).is_some_and(|it| it.kind == EntityKind::Artist);
            is_artist && words_between(&mentions[at], &mentions[other]).len() <= 3
        });
        let beside: Vec<_> = beside.collect();
        // Under the same words, the artist may have an album where another has a song.
        let exact = self.matches.iter().filter(|found| found.words == mentions[at].words);
        let mut pieces: Vec<_> = exact.flat_map(|found| found.groups.iter().copied()).collect();
        pieces.retain(|(group, _)| !group.kind.is_person());
        pieces.extend(mentions[at].groups.iter().map(|group| (*group, Fit::Typo)));
        for &artist in &beside {
            let owns = |piece: &Group| mentions[artist].groups.iter().any(|it| it.meets(piece));
            let theirs: Vec<_> = pieces.iter().copied().filter(|piece| owns(piece.0)).collect();
            if let Some(piece) = self.of_one_kind(&mentions[at].words, &theirs) {
                mentions[artist].groups.retain(|it| piece.groups.iter().any(|own| own.meets(it)));
                mentions[artist].is_credit = true;
                mentions[artist].is_guess = false;
                mentions[at] = piece;
                return;
            }
        }
        let credited =
            beside.into_iter().find(|&it| self.is_credited(&mentions[at], &mentions[it]));
        match credited.map(|artist| mentions[artist].groups.is_empty()) {
            Some(true) if !mentions[at].is_guess => mentions[at].is_guess = true,
            // It is another artist's, or both misspelt and by someone whom the library lacks.
            Some(_) => mentions[at].groups.clear(),
            None => {}
        }
    }

    /// "Hurt by Adele", "Adele's Hurt", "Adele - Hurt", 阿黛尔的Hurt.
    fn is_credited(&self, piece: &Mention, artist: &Mention) -> bool {
        let between = words_between(piece, artist);
        if piece.words.start < artist.words.start && !between.is_empty() {
            return self.message.has_role(between, Role::By);
        }
        let is_listed = self.message.tokens[between.end].gap > Gap::Space;
        let is_owned = between.clone().all(|word| self.message.tokens[word].text == "的");
        !is_listed && is_owned
    }

    fn is_known_artist(&self, words: &Range<usize>) -> bool {
        KnownArtist::credited_as(self.message.written(words)).is_some()
    }

    fn is_other_artist(&self, words: &Range<usize>, group: &Group) -> bool {
        let named = KnownArtist::credited_as(self.message.written(words));
        named.is_some() && named != KnownArtist::credited_as(&group.name)
    }

    fn is_small(&self, word: usize) -> bool {
        matches!(self.message.role_at(word), Some(Role::Filler | Role::Music | Role::By))
    }

    fn is_quoted(&self, words: &Range<usize>) -> bool {
        self.message.quotations.contains(words)
    }

    fn is_one_concept(&self, words: &Range<usize>) -> bool {
        let phrase = self.message.phrase_at(words.start);
        phrase.is_some_and(|it| it.words == *words && matches!(it.sense, Sense::Concept(_)))
    }

    /// Whether the words are concepts and nothing else, such as "dark ambient".
    fn is_all_vocabulary(&self, words: &Range<usize>) -> bool {
        words.clone().all(|word| {
            let sense = self.message.phrase_at(word).map(|phrase| &phrase.sense);
            matches!(sense, Some(Sense::Concept(_)))
        })
    }
}

fn words_between(a: &Mention, b: &Mention) -> Range<usize> {
    a.words.end.min(b.words.end)..a.words.start.max(b.words.start)
}
