//! A request to a plan. docs/asking.md says what is understood.

mod absent;
mod amounts;
mod feeling;
mod follow_up;
mod grammar;
mod labels;
mod linking;
mod marks;
#[cfg(test)]
mod tests;
mod wishes;

use segue_domain::{
    Action, Descriptors, Facet, Intent, Locale, Origin, Part, Plan, Stance, TrackId, Wish, fold,
};

pub use self::labels::{label, refinements};
use self::{
    grammar::{GRAMMAR, Role},
    marks::{Sense, Sentence},
    wishes::{Wishes, inferred},
};
use crate::{Impression, Names, Story, Vocabulary};

const PLAYLIST_MINUTES: f32 = 60.0;
/// Words this near to a described situation are not someone's name.
const DESCRIBES: f32 = 0.55;

pub struct Planner<'a> {
    pub names: &'a Names,
    /// What the text encoder makes of some words. It is asked only when some are unknown.
    pub sense: &'a dyn Fn(&str) -> Impression,
}

/// What a request may refer to.
#[derive(Debug, Default, Clone)]
pub struct Context {
    /// Of the last turn that asked for music.
    pub plan: Option<Plan>,
    /// The tracks that it gave, in order.
    pub listed: Vec<(TrackId, Option<Descriptors>)>,
    pub playing: Option<TrackId>,
    is_question: bool,
}

impl Context {
    pub fn new(
        plan: Option<Plan>,
        listed: Vec<(TrackId, Option<Descriptors>)>,
        playing: Option<TrackId>,
    ) -> Self {
        Self { plan, listed, playing, is_question: false }
    }
}

/// The language to answer in. A Chinese name in an English sentence leaves it English.
pub fn locale_of(text: &str) -> Locale {
    Sentence::read(text).locale()
}

/// Whether the words say that they are of music: "rain songs", and not "rain".
pub fn names_music(text: &str) -> bool {
    let sentence = Sentence::read(text);
    sentence.has(Role::Music) || sentence.has(Role::Song)
}

/// The place in a list that a request points at, from 1; -1 is its end.
pub fn place_in(text: &str) -> Option<i32> {
    Sentence::read(text).marks.iter().find_map(|mark| match mark.sense {
        Sense::Place(place) => Some(place),
        _ => None,
    })
}

impl Sentence<'_> {
    fn locale(&self) -> Locale {
        let is_han = |mark: &&marks::Mark| self.tokens[mark.span.start].is_han();
        let words = || self.marks.iter().filter(|mark| matches!(mark.sense, Sense::Word(_)));
        let (chinese, all) = (words().filter(is_han).count(), words().count());
        if self.text.contains(fold::is_han) && 2 * chinese >= all { Locale::Zh } else { Locale::En }
    }
}

impl Planner<'_> {
    pub fn plan(&self, text: &str, context: &Context) -> Plan {
        let plan = self.plan_scene(text, context);
        let is_search = matches!(
            plan.intent,
            Intent::GraphSearch | Intent::HybridSearch | Intent::VectorSearch
        );
        let names_one = plan.parts.iter().any(|part| part.wish.names_a_piece());
        if is_search
            && !names_one
            && Story::is_told(text, &|words| self.plan_scene(words, &Context::default()))
        {
            return Plan { intent: Intent::Journey, question: None, ..plan };
        }
        plan
    }

    /// As [`Self::plan`], for words that are one scene of a story.
    pub fn plan_scene(&self, text: &str, context: &Context) -> Plan {
        let mut sentence = Sentence::read(text);
        let doubt = linking::link(&mut sentence, self.names);
        let locale = sentence.locale();
        let is_question = sentence.is_question();
        sentence.mend_typo();
        let describes = |words: &str| matches!((self.sense)(words), Impression::Music { nearness, .. } if nearness > DESCRIBES);
        // Small talk has names of its own, which nobody expects the library to hold.
        let may_be_talk = !sentence.asks_for_music() && !is_question && !sentence.has(Role::By);
        if !(may_be_talk
            && sentence.bare().next().is_some()
            && (sentence.is_talk() || (self.sense)(text) == Impression::Chat))
        {
            absent::mark_absent(&mut sentence, &describes);
        }

        let context = &Context { is_question, ..context.clone() };
        let mut wishes = wishes::read(&sentence, self.names, context);
        let last = context
            .plan
            .as_ref()
            .filter(|_| !is_question && follow_up::follows(&sentence, &wishes));
        let errand = sentence.errand(is_question);
        let mut impression = None;
        if errand.is_none_or(|errand| errand == Intent::Journey) {
            feeling::add_subject(&mut wishes, &sentence);
            impression = feeling::heard_text(&sentence, &wishes).map(|words| (self.sense)(&words));
        }
        let is_chat = errand.is_none() && sentence.is_chat(&wishes, impression.as_ref());
        match (&impression, last) {
            _ if is_chat => wishes = Wishes::default(),
            (_, Some(last)) => follow_up::inherit(&mut wishes, &sentence, last, context),
            (Some(impression), None) => {
                feeling::add_impression(&mut wishes, &sentence, impression, locale)
            }
            (None, None) => feeling::add_opposite(&mut wishes, locale),
        }

        let intent = if is_chat {
            Intent::GeneralChat
        } else {
            errand.unwrap_or_else(|| sentence.search(&wishes))
        };
        let confidence = confidence(intent, is_chat, &wishes, impression.as_ref());
        let mut parts = wishes.parts;
        if sentence.has(Role::Playlist)
            && intent != Intent::GeneralChat
            && !parts.iter().any(is_size)
        {
            parts.push(inferred(Wish::Duration { minutes: PLAYLIST_MINUTES }, 1.0));
        }
        // An inherited label is already whole.
        let is_new = |part: &&mut Part| {
            last.is_none_or(|last| {
                !last.parts.iter().any(|old| old.wish == part.wish && old.label == part.label)
            })
        };
        parts.iter_mut().filter(is_new).for_each(|part| part.label = label(part, locale));
        Plan {
            description: description(&parts),
            question: doubt
                .filter(|_| !is_chat)
                .map(|doubt| labels::question(&doubt, self.names, locale)),
            action: sentence.action(),
            missing: wishes.missing,
            intent,
            locale,
            parts,
            confidence,
            ..Plan::default()
        }
    }
}

impl Sentence<'_> {
    fn is_question(&self) -> bool {
        let in_a_name = |place: &std::ops::Range<usize>| {
            let asked = &self.line.folded()[place.clone()].replace([' ', ','], "");
            self.marks.iter().any(|mark| {
                matches!(mark.sense, Sense::Name(_))
                    && crate::text::glued(&self.tokens[mark.span.clone()]).contains(asked)
            })
        };
        !self.has(Role::Chat)
            && GRAMMAR.question.places(&self.line).iter().any(|place| !in_a_name(place))
    }

    /// An intent that a word of the request names outright.
    fn errand(&self, is_question: bool) -> Option<Intent> {
        let asks = |role| {
            self.marks.iter().any(|mark| {
                mark.sense == Sense::Word(role)
                    && !matches!(self.role_before(&mark.span), Some(Role::No | Role::Not))
            })
        };
        let errands = [
            (asks(Role::Acquire) && !is_question, Intent::AcquireMusic),
            (asks(Role::Web), Intent::WebSearch),
            (is_question, Intent::Information),
            (asks(Role::Journey), Intent::Journey),
        ];
        errands.into_iter().find_map(|(is_asked, intent)| is_asked.then_some(intent))
    }

    fn is_talk(&self) -> bool {
        self.has(Role::Chat) || GRAMMAR.talk.is_in(&self.line)
    }

    fn asks_for_music(&self) -> bool {
        [
            Role::Music,
            Role::Song,
            Role::Play,
            Role::Playlist,
            Role::Taste,
            Role::Anything,
            Role::Another,
        ]
        .into_iter()
        .any(|role| self.has(role))
    }

    fn is_chat(&self, wishes: &Wishes, impression: Option<&Impression>) -> bool {
        let names_music = wishes.parts.iter().any(|part| {
            !matches!(part.wish, Wish::Concept { facet: Facet::Scenario, .. } | Wish::Lyrics { .. })
        });
        let is_small_talk = self.is_talk() || impression == Some(&Impression::Chat);
        let says_nothing = self.marks.iter().all(|mark| {
            matches!(
                mark.sense,
                Sense::Word(Role::Filler | Role::Want | Role::This | Role::Very | Role::Determiner)
            )
        }) && self.bare().next().is_none();
        !self.asks_for_music()
            && !names_music
            && wishes.missing.is_empty()
            && !self.is_question()
            && (is_small_talk || says_nothing)
    }

    fn search(&self, wishes: &Wishes) -> Intent {
        let (mut facts, mut feelings, mut both) = (!wishes.missing.is_empty(), false, false);
        for part in &wishes.parts {
            match &part.wish {
                Wish::Favourites if part.stance == Stance::Want => {
                    return Intent::RecommendByFavorites;
                }
                Wish::Count { .. } | Wish::Duration { .. } => {}
                Wish::Tracks { .. } if part.stance == Stance::Avoid => {}
                Wish::Like { .. } => both = true,
                // A guess at a feeling does not change what kind of request it is.
                _ if part.origin == Origin::Inferred => feelings |= !facts,
                Wish::Concept { id, facet: Facet::Scenario } if !GRAMMAR.scenes.contains(id) => {
                    both = true
                }
                Wish::Concept {
                    facet: Facet::Mood | Facet::Scenario | Facet::Instrument, ..
                }
                | Wish::Tempo { .. } => feelings = true,
                Wish::Energy { .. } | Wish::Sound { .. } => feelings = true,
                _ => facts = true,
            }
        }
        both |= !wishes.missing.is_empty() && (self.has(Role::Like) || self.has(Role::Similar))
            || wishes.points_at_nothing;
        match (facts, feelings) {
            _ if self.has(Role::Taste) => Intent::RecommendByFavorites,
            (true, true) => Intent::HybridSearch,
            _ if both => Intent::HybridSearch,
            (true, false) => Intent::GraphSearch,
            (false, true) => Intent::VectorSearch,
            // "Play something" leaves the choice to the listener's taste.
            _ if self.bare().next().is_none()
                && (self.asks_for_music() || !wishes.parts.is_empty()) =>
            {
                Intent::RecommendByFavorites
            }
            _ => Intent::GeneralChat,
        }
    }

    fn action(&self) -> Action {
        let is_told = |role| {
            self.marks.iter().any(|mark| {
                mark.sense == Sense::Word(role)
                    && self
                        .role_before(&mark.span)
                        .is_none_or(|before| !matches!(before, Role::No | Role::Not))
            })
        };
        match (is_told(Role::Add), is_told(Role::Play)) {
            (true, _) => Action::Append,
            (false, true) => Action::Play,
            (false, false) => Action::Show,
        }
    }
}

fn confidence(
    intent: Intent,
    is_chat: bool,
    wishes: &Wishes,
    impression: Option<&Impression>,
) -> f32 {
    match impression {
        _ if is_chat => 1.0,
        _ if intent == Intent::GeneralChat || wishes.points_at_nothing => 0.0,
        None => 1.0,
        Some(Impression::Music { nearness, .. }) => nearness.min(0.9),
        Some(_) => 0.5,
    }
}

fn is_size(part: &Part) -> bool {
    matches!(part.wish, Wish::Count { .. } | Wish::Duration { .. })
}

/// The wanted sound, in English.
fn description(parts: &[Part]) -> Option<String> {
    let wanted = parts.iter().filter(|part| part.stance == Stance::Want);
    let names = wanted.flat_map(|part| match &part.wish {
        Wish::Concept { id, .. } => {
            Vec::from_iter(Vocabulary::builtin().get(id).map(|concept| concept.en.as_str()))
        }
        Wish::Sound { profile } => profile
            .mix
            .iter()
            .filter(|(_, weight)| **weight > 0.3)
            .map(|(name, _)| name.as_str())
            .collect(),
        _ => Vec::new(),
    });
    Some(names.collect::<Vec<_>>().join(", ")).filter(|names| !names.is_empty())
}
