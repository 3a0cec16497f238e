//! A plan as a model writes it, and its checking against the request and the library.

use std::mem::discriminant;

use schemars::JsonSchema;
use segue_domain::{
    Act, Bounds, EntityKind, Facet, Intent, MAX_STAGES, Missing, Origin, Outline, Part, Plan,
    Relation, Stance, ToldStage, Wish, fold,
};
use segue_language::{Conversation, Leaning, Reading, apply};
use serde::{Deserialize, Serialize};

use crate::Reader;

/// Of each list. A model that loops must not cost a look-up for every word.
const MOST_ITEMS: usize = 8;
const LONGEST_DESCRIPTION: usize = 400;
const IMAGINED: f32 = 0.5;

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Draft {
    intent: Purpose,
    /// Whether the message changes the previous plan, and does not start a new one.
    #[serde(default)]
    amends: bool,
    #[serde(default)]
    names: Vec<Name>,
    /// Genres, moods, activities, instruments and languages that are wanted, in English.
    #[serde(default)]
    tags: Vec<String>,
    /// Those that are ruled out, in English. "vocals" asks for instrumentals.
    #[serde(default)]
    without: Vec<String>,
    /// How the music should sound, in one English sentence.
    sound: Option<String>,
    year_from: Option<u16>,
    year_to: Option<u16>,
    bpm_from: Option<u16>,
    bpm_to: Option<u16>,
    count: Option<u16>,
    minutes: Option<u16>,
    /// Only for a journey: its two to six stages, in order.
    #[serde(default)]
    stages: Vec<Stage>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Purpose {
    GraphSearch,
    HybridSearch,
    VectorSearch,
    RecommendByFavorites,
    Journey,
    Information,
    Errand,
    WebSearch,
    AcquireMusic,
    GeneralChat,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
struct Name {
    kind: crate::tools::Kind,
    /// As the listener wrote it.
    written: String,
    /// Its original or official form, where that differs.
    translated: Option<String>,
    /// The listener wants music like it, and not the thing itself.
    #[serde(default)]
    like: bool,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
struct Stage {
    /// A few plain words for its music, in the listener's language, such as "calm piano".
    music: String,
    minutes: Option<u16>,
}

impl Draft {
    pub fn is_errand(&self) -> bool {
        self.intent == Purpose::Errand
    }

    /// A journey's stages, if the draft has them.
    pub fn outline(&self) -> Option<Outline> {
        let told = |Stage { music, minutes }: &Stage| ToldStage {
            music: music.clone(),
            minutes: minutes.filter(|minutes| *minutes > 0).map(f64::from),
        };
        let stages: Vec<_> = self.stages.iter().take(MAX_STAGES).map(told).collect();
        (self.intent == Purpose::Journey && stages.len() > 1).then_some(Outline::Stages { stages })
    }

    /// Whatever the offline planner read for certain stays. `None` if music is wanted and the draft
    /// names none that Segue can find.
    pub fn merge(
        &self,
        text: &str,
        offline: Plan,
        conversation: &Conversation,
        reader: &Reader,
    ) -> Option<Plan> {
        let mut parts = offline.parts.clone();
        parts.retain(|part| {
            part.origin != Origin::Inferred
                || part.hard
                || matches!(part.wish, Wish::Duration { .. })
        });
        let mut certain = parts.iter().filter(|part| part.hard && part.origin == Origin::Said);
        let is_certain = certain.clone().next().is_some();
        // A name can be asked about. Any other constraint would be lost in a look-up.
        let is_narrowed = certain.any(|part| name_of(&part.wish).is_none());
        let mut missing = offline.missing.clone();
        let mut fresh = self.named(text, reader, &mut missing);
        fresh.extend(self.described(reader).chain(self.numbers(text)));
        fresh.iter_mut().for_each(|part| part.label = segue_language::label(part, offline.locale));
        for part in fresh {
            if !parts.iter().any(|known| settles(known, &part)) {
                parts.push(part);
            }
        }
        // The offline reader may have carried the topic on already.
        if self.amends && parts.iter().all(|part| part.origin != Origin::Inherited) {
            let act = Act::Ask { relation: Relation::Refine, parts, missing: Vec::new() };
            parts = apply(&Reading::of(vec![act], offline.locale), conversation).plan.parts;
        }
        let intent = match serde_json::from_value(serde_json::json!(self.intent)).ok()? {
            Intent::GeneralChat if is_certain => offline.intent,
            Intent::Information if is_narrowed => offline.intent,
            intent => intent,
        };
        let is_search =
            matches!(intent, Intent::GraphSearch | Intent::HybridSearch | Intent::VectorSearch);
        let description =
            self.sound.as_ref().map(|sound| sound.chars().take(LONGEST_DESCRIPTION).collect());
        parts.retain(|_| intent != Intent::GeneralChat);
        (!is_search || !parts.is_empty() || !missing.is_empty()).then_some(Plan {
            intent,
            parts,
            missing,
            description,
            confidence: 1.0,
            unread: Vec::new(),
            ..offline
        })
    }

    /// Only names that the listener wrote count, in whichever form the library has them.
    fn named(&self, text: &str, reader: &Reader, missing: &mut Vec<Missing>) -> Vec<Part> {
        let is_written = |name: &&Name| {
            !name.written.trim().is_empty()
                && fold::identity(text).contains(&fold::identity(&name.written))
        };
        let mut parts = Vec::new();
        for name in self.names.iter().filter(is_written).take(MOST_ITEMS) {
            let kind = EntityKind::from(name.kind);
            let mut forms = [&name.written].into_iter().chain(&name.translated);
            let leaning = if name.like { Leaning::Like } else { Leaning::Want };
            let found = forms.find_map(|form| {
                let plan = reader.plan_marked(&[(kind.into(), leaning, form)]);
                plan.parts.into_iter().next().filter(|_| plan.missing.is_empty())
            });
            missing.retain(|absent| {
                !fold::identity(&name.written).contains(&fold::identity(&absent.name))
            });
            match found {
                Some(part) => parts.push(part),
                None => missing.push(Missing {
                    kind,
                    name: name.written.clone(),
                    translated: name.translated.clone(),
                }),
            }
        }
        parts
    }

    /// A model's guess at a genre only leans; what it says is ruled out holds.
    fn described<'a>(&'a self, reader: &'a Reader) -> impl Iterator<Item = Part> + 'a {
        let is_sound = |part: &Part| {
            matches!(part.wish, Wish::Concept { .. } | Wish::Sound { .. } | Wish::Vocals)
        };
        let read = move |words: &str, leaning| {
            reader.plan_described(words, leaning).parts.into_iter().filter(is_sound)
        };
        let tags = self.tags.iter().take(MOST_ITEMS).flat_map(move |tag| read(tag, Leaning::Want));
        let tags = tags.map(|part| Part {
            hard: matches!(part.wish, Wish::Concept { facet: Facet::Language, .. }),
            ..part
        });
        let without =
            self.without.iter().take(MOST_ITEMS).flat_map(move |tag| read(tag, Leaning::Avoid));
        let sound = self.sound.iter().flat_map(move |sound| {
            let sentence = String::from_iter(sound.chars().take(LONGEST_DESCRIPTION));
            reader.plan_scene(&sentence).parts.into_iter().filter(is_sound)
        });
        let sound = sound.filter(|part| {
            !matches!(part.wish, Wish::Concept { facet: Facet::Language | Facet::Region, .. })
        });
        let sound =
            sound.take(MOST_ITEMS).map(|part| Part { hard: false, weight: IMAGINED, ..part });
        without
            .filter(|part| part.stance == Stance::Avoid)
            .chain(tags)
            .chain(sound)
            .map(|part| Part { origin: Origin::Inferred, ..part })
    }

    /// Small models fill these in unasked, so a range is strict only if the request has a number.
    fn numbers(&self, text: &str) -> impl Iterator<Item = Part> {
        let bounds = |from: Option<u16>, to: Option<u16>, usual: std::ops::RangeInclusive<u16>| {
            let [min, max] =
                [from, to].map(|end| end.filter(|end| usual.contains(end)).map(f32::from));
            (min.or(max).is_some() && min.zip(max).is_none_or(|(min, max)| min <= max))
                .then_some(Bounds { min, max })
        };
        let (hard, count) =
            (text.contains(char::is_numeric), self.count.filter(|count| *count > 0));
        let wishes = [
            bounds(self.year_from, self.year_to, 1000..=2200).map(|bounds| Wish::Year { bounds }),
            bounds(self.bpm_from, self.bpm_to, 30..=300).map(|bounds| Wish::Tempo { bounds }),
            count.filter(|_| hard).map(|count| Wish::Count { tracks: count.into() }),
            self.minutes
                .filter(|minutes| hard && *minutes > 0)
                .map(|minutes| Wish::Duration { minutes: minutes.into() }),
        ];
        wishes.into_iter().flatten().map(move |wish| Part {
            wish,
            stance: Stance::Want,
            hard,
            weight: 1.0,
            origin: Origin::Inferred,
            label: String::new(),
            guessed: false,
        })
    }
}

fn name_of(wish: &Wish) -> Option<&str> {
    match wish {
        Wish::Artist { name, .. }
        | Wish::Title { name, .. }
        | Wish::Album { name, .. }
        | Wish::Work { name, .. } => Some(name),
        _ => None,
    }
}

/// Whether `known` leaves no room for `other`: it says the same, the opposite, or would be widened.
fn settles(known: &Part, other: &Part) -> bool {
    match (&known.wish, &other.wish) {
        (Wish::Concept { id, facet }, Wish::Concept { id: other_id, facet: other_facet }) => {
            id == other_id
                || known.hard
                    && other.hard
                    && facet == other_facet
                    && [known.stance, other.stance] == [Stance::Want; 2]
        }
        (
            Wish::Like { name, .. },
            Wish::Artist { name: other, .. } | Wish::Title { name: other, .. },
        ) => name == other,
        (a, b) => {
            a == b
                || a.is_size() && b.is_size()
                || discriminant(a) == discriminant(b) && known.stance == other.stance
        }
    }
}
