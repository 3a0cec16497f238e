//! Headings for an answer and for a journey, made from a plan's parts and never from cut words.

use std::sync::LazyLock;

use segue_domain::{
    Bounds, Concept, ConceptId, Facet, Locale, Order, Origin, Part, Phrasebook, Plan, SoundProfile,
    Stance, Wish, phrasebook,
};

use crate::{Vocabulary, chips, label};

static PHRASES: LazyLock<Phrasebook> = phrasebook!("title");

/// The most names that a title lists before "and more".
const MOST_NAMES: usize = 3;
/// The most words of one facet that a title holds.
const MOST_WORDS: usize = 2;
/// A valence or an arousal nearer to 0 than this says nothing.
const NEUTRAL: f32 = 0.25;

/// The heading of a list: `Calm jazz with piano`, `Most played songs by Enya`, `安静的雨天爵士`.
/// What is ruled out is left to the chips.
pub fn title(plan: &Plan) -> String {
    let wanted = Wanted::of(plan);
    let pieces = wanted.names(|wish| match wish {
        Wish::Title { name, .. } | Wish::Album { name, .. } | Wish::Work { name, .. } => Some(name),
        _ => None,
    });
    let artists = wanted.names(|wish| match wish {
        Wish::Artist { name, .. } => Some(name),
        _ => None,
    });
    let places = wanted.names(|wish| match wish {
        Wish::Folder { name } | Wish::Collection { name } => Some(name),
        _ => None,
    });
    let likes = wanted.names(|wish| match wish {
        Wish::Like { name, .. } => Some(name),
        _ => None,
    });
    let title = match (pieces, wanted.description(), artists, places, likes) {
        (Some(pieces), _, Some(artists), ..) => wanted.wrap("pieces", &artists, &pieces),
        (Some(only), ..) | (_, None, Some(only), None, _) | (_, None, None, Some(only), None) => {
            return only;
        }
        (_, None, None, None, Some(likes)) => wanted.wrap("more-like", &likes, ""),
        (_, None, None, None, None) => wanted.say("anything"),
        (_, description, artists, places, likes) => {
            let mut title = description.unwrap_or_else(|| wanted.say("songs"));
            let likes = likes.filter(|_| artists.is_none());
            for (id, names) in [("by", artists), ("like", likes), ("from", places)] {
                title = names.iter().fold(title, |rest, names| wanted.wrap(id, names, &rest));
            }
            title
        }
    };
    capitalised(&title)
}

/// Nouns for what a stage of a journey is about, the most telling first: `jazz`, `morning`, `hope`.
pub(crate) fn themes(parts: &[Part], locale: Locale) -> Vec<String> {
    let wanted = Wanted { parts: parts.iter().collect(), locale };
    let artists = wanted.wishes().filter_map(|wish| match wish {
        Wish::Artist { name, .. } | Wish::Like { name, .. } => Some(name.clone()),
        _ => None,
    });
    let facets = [Facet::Genre, Facet::Scenario, Facet::Mood, Facet::Instrument, Facet::Theme];
    let concepts = facets.into_iter().flat_map(|facet| wanted.concepts(facet)).chain(wanted.feel());
    let nouns = concepts.map(|concept| {
        let fills = [("id", concept.id.0.as_str().into()), ("name", wanted.bare(concept).into())];
        PHRASES.say(locale, "noun", &fills)
    });
    artists.chain(nouns).collect()
}

/// The heading of a journey from one theme to another, or of one with a single theme, or none.
pub(crate) fn journey_title(themes: &[&str], locale: Locale) -> String {
    capitalised(&match *themes {
        [] => PHRASES.say(locale, "journey", &[]),
        [only] => PHRASES.say(locale, "journey-of", &[("what", only.into())]),
        [first, .., last] => PHRASES.say(
            locale,
            "journey-between",
            &[("first", first.into()), ("last", last.into())],
        ),
    })
}

pub(crate) fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The parts that a title may draw on.
struct Wanted<'a> {
    parts: Vec<&'a Part>,
    locale: Locale,
}

impl<'a> Wanted<'a> {
    fn of(plan: &'a Plan) -> Self {
        let parts = plan.parts.iter().filter(|part| part.origin != Origin::Remembered);
        Self { parts: parts.collect(), locale: plan.locale }
    }

    /// The kind of music, with all that is not a name; `None` when the plan says nothing of it.
    fn description(&self) -> Option<String> {
        let qualifiers = self.qualifiers();
        let mut words = match self.head() {
            Some(head) => head,
            None if qualifiers.is_empty() => return None,
            None if self.concepts(Facet::Scenario).is_empty() => self.say("songs"),
            None => self.say("mix"),
        };
        for (id, what) in qualifiers {
            words = self.wrap(id, &what, &words);
        }
        Some(words)
    }

    /// The noun: the genres, an instrument, or the favourites.
    fn head(&self) -> Option<String> {
        let listed =
            |facet| self.list(self.concepts(facet).iter().map(|one| self.bare(one)).collect());
        let is_liked = self.wishes().any(|wish| *wish == Wish::Favourites);
        let head = match (listed(Facet::Genre), listed(Facet::Instrument)) {
            (Some(genres), Some(_)) if is_liked => Some(genres),
            (Some(genres), Some(instruments)) => Some(self.wrap("with", &instruments, &genres)),
            (genres, instruments) => genres.or(instruments),
        };
        match (head, is_liked) {
            (Some(head), true) => Some(self.wrap("favourite", "", &head)),
            (None, true) => Some(self.say("favourites")),
            (head, false) => head,
        }
    }

    /// The phrases to put around the noun, each with its words, the innermost first.
    fn qualifiers(&self) -> Vec<(&'static str, String)> {
        let first = |facet| self.concepts(facet).first().map(|one| self.bare(one).to_owned());
        let mut moods = self.concepts(Facet::Mood);
        if moods.is_empty() && self.concepts(Facet::Scenario).is_empty() {
            moods.extend(self.feel());
        }
        let love = ConceptId("love".into());
        let theme = self.concepts(Facet::Theme).first().map(|theme| match theme.id == love {
            true => ("kind", self.say("love")),
            false => ("about", self.bare(theme).to_owned()),
        });
        let mut qualifiers = Vec::from_iter(theme);
        qualifiers
            .extend(first(Facet::Language).or(first(Facet::Region)).map(|name| ("kind", name)));
        qualifiers.extend(first(Facet::Scenario).map(|name| ("kind", name)));
        let (orders, others): (Vec<_>, Vec<_>) = self
            .parts
            .iter()
            .filter_map(|part| self.qualifier(part))
            .partition(|(id, _)| *id == "order");
        let (clauses, kinds): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|(id, _)| *id != "kind");
        qualifiers.extend(kinds.into_iter().take(MOST_WORDS));
        let moods: Vec<&str> = moods.iter().take(MOST_WORDS).map(|mood| self.bare(mood)).collect();
        qualifiers
            .extend((!moods.is_empty()).then(|| ("mood", moods.join(&self.say("between-moods")))));
        qualifiers.extend(orders.into_iter().last());
        qualifiers.extend(clauses.into_iter().take(1));
        qualifiers
    }

    fn qualifier(&self, part: &Part) -> Option<(&'static str, String)> {
        let locale = self.locale;
        Some(match (&part.wish, part.stance) {
            (Wish::Vocals, Stance::Avoid) => ("kind", self.say("instrumental")),
            (Wish::Played { .. } | Wish::PlayedLately { .. }, _) => ("clause", label(part, locale)),
            (_, Stance::Avoid) => return None,
            (Wish::Order { by: Order::FirstAdded }, _) => ("order", self.say("earliest")),
            (Wish::Order { .. }, _) => ("order", label(part, locale)),
            (Wish::Added { .. } | Wish::Plays { .. } | Wish::Mode { .. }, _) => {
                ("clause", label(part, locale))
            }
            (Wish::Key { key }, _) => ("in-key", chips::key(*key, locale)),
            (Wish::Lyrics { about }, _) => ("about", about.clone()),
            (Wish::Format { .. }, _) => ("kind", label(part, locale)),
            (Wish::Year { bounds }, _) => ("kind", self.era(*bounds)?),
            _ => return None,
        })
    }

    /// One year, or one decade.
    fn era(&self, years: Bounds) -> Option<String> {
        let first = years.min? as u32;
        let last = years.max? as u32;
        let shown = if (1920..2000).contains(&first) { first % 100 } else { first };
        match last.checked_sub(first)? {
            0 => Some(self.wrap("year", &first.to_string(), "")),
            9 if first.is_multiple_of(10) => Some(self.wrap("decade", &shown.to_string(), "")),
            _ => None,
        }
    }

    /// The mood nearest to a sound that has no name of its own.
    fn feel(&self) -> Option<&'static Concept> {
        let sign = |level: Option<f32>| match level.unwrap_or(0.0) {
            level if level.abs() < NEUTRAL => 0,
            level => level.signum() as i8,
        };
        let mood = |profile: &SoundProfile| match (sign(profile.valence), sign(profile.arousal)) {
            (1, 1) => Some("upbeat"),
            (0, 1) => Some("energetic"),
            (-1, 1) => Some("intense"),
            (1, 0) => Some("happy"),
            (-1, 0) => Some("dark"),
            (-1, -1) => Some("melancholy"),
            (_, -1) => Some("calm"),
            _ => None,
        };
        self.wishes().find_map(|wish| match wish {
            Wish::Sound { profile } => Vocabulary::builtin().get(&ConceptId(mood(profile)?.into())),
            _ => None,
        })
    }

    fn wishes(&self) -> impl Iterator<Item = &'a Wish> {
        self.parts.iter().filter(|part| part.stance == Stance::Want).map(|part| &part.wish)
    }

    /// The wanted concepts of one facet, those that were said first.
    fn concepts(&self, facet: Facet) -> Vec<&'static Concept> {
        let mut parts = self.parts.clone();
        parts.sort_by_key(|part| part.origin);
        let known = parts.into_iter().filter_map(|part| match &part.wish {
            Wish::Concept { id, .. } if part.stance == Stance::Want => {
                Vocabulary::builtin().get(id)
            }
            _ => None,
        });
        known.filter(|concept| concept.facet == facet).collect()
    }

    /// A concept's name without an article: `walk`, for "a walk".
    fn bare(&self, concept: &'static Concept) -> &'static str {
        let name = concept.name(self.locale);
        let articles = self.say("articles");
        articles
            .split(' ')
            .find_map(|article| name.strip_prefix(article)?.strip_prefix(' '))
            .unwrap_or(name)
    }

    fn names(&self, name: impl Fn(&'a Wish) -> Option<&'a String>) -> Option<String> {
        self.list(
            self.wishes()
                .filter_map(name)
                .map(String::as_str)
                .filter(|name| !name.is_empty())
                .collect(),
        )
    }

    /// `A`, `A and B`, `A, B and C`, or `A, B, C and more`.
    fn list(&self, mut names: Vec<&str>) -> Option<String> {
        names.dedup();
        let comma = self.say("between-names");
        Some(match names[..] {
            [] => return None,
            [only] => only.to_owned(),
            _ if names.len() > MOST_NAMES => {
                self.wrap("and-more", "", &names[..MOST_NAMES].join(&comma))
            }
            [ref others @ .., last] => self.wrap("and", last, &others.join(&comma)),
        })
    }

    fn wrap(&self, id: &str, what: &str, rest: &str) -> String {
        PHRASES.say(self.locale, id, &[("what", what.into()), ("rest", rest.into())])
    }

    fn say(&self, id: &str) -> String {
        PHRASES.say(self.locale, id, &[])
    }
}

#[cfg(test)]
mod tests {
    use segue_domain::{ArtistId, Period};

    use super::*;

    fn concept(id: &str) -> Wish {
        let id = ConceptId(id.into());
        Wish::Concept { facet: Vocabulary::builtin().get(&id).unwrap().facet, id }
    }

    fn artist(name: &str) -> Wish {
        Wish::Artist { id: ArtistId(1), name: name.into() }
    }

    fn part(wish: Wish, stance: Stance) -> Part {
        let label = "too heavy…".into();
        Part { wish, stance, hard: true, weight: 1.0, origin: Origin::Said, label, guessed: false }
    }

    #[test]
    fn a_title_is_made_of_the_wishes_and_never_of_their_labels() {
        let nineties = Wish::Year { bounds: Bounds::between(1990.0, 1999.0) };
        let low = SoundProfile { valence: Some(-0.6), arousal: Some(-0.5), ..Default::default() };
        let like = Wish::Like { tracks: Vec::new(), name: "Enya".into() };
        let most_played = Wish::Order { by: Order::MostPlayed };
        for (wishes, en, zh) in [
            (vec![], "A mix for you", "为你挑的歌"),
            (vec![concept("calm"), concept("piano")], "Calm piano", "平静的钢琴"),
            (
                vec![concept("piano"), concept("jazz"), concept("sad")],
                "Sad jazz with piano",
                "悲伤的钢琴爵士",
            ),
            (vec![concept("walking")], "Walk mix", "散步歌单"),
            (vec![concept("rainy-day"), concept("jazz")], "Rainy day jazz", "雨天爵士"),
            (vec![nineties, concept("rock")], "90s rock", "90 年代摇滚"),
            (vec![concept("love"), concept("sad")], "Sad love songs", "悲伤的爱情歌曲"),
            (vec![Wish::Sound { profile: low }], "Melancholy songs", "忧郁的歌曲"),
            (vec![artist("deadmau5")], "deadmau5", "deadmau5"),
            (["A", "B", "C", "D"].map(artist).into(), "A, B, C and more", "A、B、C等"),
            (
                vec![most_played, artist("Enya")],
                "Most played songs by Enya",
                "Enya：听得最多的歌曲",
            ),
            (vec![like.clone()], "More like Enya", "像Enya的歌"),
            (vec![like, concept("calm")], "Calm songs like Enya", "Enya风格：平静的歌曲"),
            (
                vec![concept("jazz"), Wish::Added { period: Period::TODAY }],
                "Jazz added today",
                "今天添加的爵士",
            ),
            (vec![Wish::Favourites, concept("jazz")], "Favourite jazz", "我喜欢的爵士"),
        ] {
            let wanted = wishes.into_iter().map(|wish| part(wish, Stance::Want));
            let parts: Vec<_> = wanted.chain([part(concept("heavy"), Stance::Avoid)]).collect();
            let titles = [Locale::En, Locale::Zh]
                .map(|locale| title(&Plan { locale, parts: parts.clone(), ..Plan::default() }));
            assert_eq!(titles, [en, zh]);
        }
    }
}
