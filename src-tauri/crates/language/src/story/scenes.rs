//! Cuts a story into its scenes, in order.

use std::ops::Range;

use segue_domain::{Facet, Origin, Plan, Stance, ToldStage, Wish, fold};

use super::{
    Reader,
    cues::{CUES, Level},
};
use crate::patterns::Wording;

/// A clause with no more words than this, or Chinese characters, reads as an item of a list.
const ITEM_WORDS: usize = 3;
const ITEM_CHARACTERS: usize = 6;

#[derive(Debug, Default)]
pub(super) struct Script {
    /// What stood before a lone colon.
    pub heading: Option<Wording>,
    pub scenes: Vec<Scene>,
    /// Words that hold for every scene.
    pub throughout: Vec<Wording>,
    pub minutes: Option<f64>,
    /// It was told as a change from one state to another.
    pub gradual: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Scene {
    pub words: Wording,
    pub minutes: Option<f64>,
}

impl Scene {
    fn new(clause: &Wording) -> Self {
        let times = CUES.time.times(clause);
        let minutes = times.iter().map(|time| time.minutes).reduce(|a, b| a + b);
        let words = clause.without(times.into_iter().map(|time| time.place).collect()).trimmed();
        Self { words, minutes }
    }

    fn is_item(&self) -> bool {
        let words = self.words.folded();
        let characters = words.chars().filter(|&c| fold::is_han(c)).count();
        words.split_whitespace().count() <= ITEM_WORDS && characters <= ITEM_CHARACTERS
    }

    pub fn absorb(&mut self, next: &Scene) {
        let words = [&self.words, &next.words].into_iter().filter(|words| !words.is_blank());
        self.words = Wording::joined(words.map(Wording::written), ", ", "，");
        self.minutes = self.minutes.into_iter().chain(next.minutes).reduce(|a, b| a + b);
    }
}

impl Script {
    pub fn of_stages(stages: &[ToldStage]) -> Self {
        let scene = |stage: &ToldStage| {
            let scene = Scene::new(&Wording::new(&stage.music));
            Scene { minutes: stage.minutes.or(scene.minutes), ..scene }
        };
        let scenes = stages.iter().map(scene).filter(|scene| !scene.words.is_blank());
        Self { scenes: scenes.collect(), ..Self::default() }
    }

    pub fn read(text: &str, reader: Reader<'_>) -> Self {
        let mut script = Self::default();
        let text = script.take_whole_time(&Wording::new(text.trim()));
        let text = script.take_heading(text.without(CUES.framing.places(&text)));
        let mut passages: Vec<Vec<Scene>> = Vec::new();
        for passage in CUES.next.split(&text) {
            let states = script.take_arc(passage, reader);
            passages.extend(states.iter().map(|state| script.clauses(state)));
        }
        passages.retain(|clauses| !clauses.is_empty());
        script.take_edges(&mut passages, reader);
        let ordered = passages.len() > 1;
        let telling = match (ordered, &script.heading) {
            (true, _) => Telling::InOrder,
            (false, Some(_)) => Telling::UnderHeading,
            (false, None) => Telling::Plainly,
        };
        script.scenes = passages.into_iter().flat_map(|p| group(p, telling, reader)).collect();
        script.settle_times();
        script
    }

    fn take_whole_time(&mut self, text: &Wording) -> Wording {
        let whole = CUES.time.times(text).into_iter().find(|time| time.whole);
        self.minutes = whole.as_ref().map(|time| time.minutes);
        text.without(whole.map(|time| time.place).into_iter().collect())
    }

    fn take_heading(&mut self, text: Wording) -> Wording {
        let folded = text.folded();
        let is_time_of_day = |mark: &Range<usize>| {
            let is_digit = |c: char| c.is_ascii_digit();
            folded[..mark.start].ends_with(is_digit) && folded[mark.end..].starts_with(is_digit)
        };
        let mut marks = CUES.words.heading.places(&text);
        marks.retain(|mark| !is_time_of_day(mark));
        let [mark] = &marks[..] else { return text };
        let heading = text.part(0..mark.start);
        let rest = text.part(mark.end..folded.len());
        if rest.is_blank() || CUES.next.split(&heading).len() > 1 {
            return text;
        }
        let heading = Scene::new(&heading);
        self.minutes = self.minutes.or(heading.minutes);
        self.heading = Some(heading.words).filter(|words| !words.is_blank());
        self.throughout.extend(self.heading.clone());
        rest
    }

    /// The states of "from X to Y", or the passage whole. What comes before "from" holds for all.
    fn take_arc(&mut self, passage: Wording, reader: Reader<'_>) -> Vec<Wording> {
        let from = CUES.arc.from.outside(&CUES.arc.not_from, &passage).into_iter().next();
        let start = from.as_ref().map_or(0, |from| from.end);
        let states = CUES.arc.to.split(&passage.part(start..passage.folded().len()));
        let is_arc = states.iter().filter(|state| !state.is_blank()).count() > 1
            && (from.is_some() || of_one_kind(&states, reader));
        if !is_arc {
            return vec![passage];
        }
        let subject = Scene::new(&passage.part(0..from.map_or(0, |from| from.start)));
        self.minutes = self.minutes.or(subject.minutes);
        self.throughout.extend(Some(subject.words).filter(|words| !words.is_blank()));
        self.gradual = true;
        states
    }

    fn clauses(&mut self, passage: &Wording) -> Vec<Scene> {
        let mut scenes = Vec::new();
        let mut clauses = passage.split(CUES.words.clause.places(passage));
        clauses.retain(|clause| !clause.is_blank());
        let alone = clauses.len() == 1;
        for clause in clauses {
            let marks = CUES.words.throughout.places(&clause);
            if alone || marks.is_empty() {
                scenes.push(Scene::new(&clause));
            } else {
                self.throughout.push(clause.without(marks));
            }
        }
        scenes.retain(|scene| !scene.words.is_blank() || scene.minutes.is_some());
        scenes
    }

    /// A rule or a bare time, in a clause of its own at either end, is about the whole story.
    fn take_edges(&mut self, passages: &mut [Vec<Scene>], reader: Reader<'_>) {
        let others_timed = passages.iter().flatten().filter(|c| c.minutes.is_some()).count() > 1;
        let mut take = |clause: &Scene| match (clause.words.is_blank(), clause.minutes) {
            (true, minutes) if !others_timed => {
                self.minutes = self.minutes.or(minutes);
                true
            }
            (false, None) if is_rule(&reader(clause.words.written())) => {
                self.throughout.push(clause.words.clone());
                true
            }
            _ => false,
        };
        if let Some(first) = passages.first_mut() {
            while first.len() > 1 && take(&first[0]) {
                first.remove(0);
            }
        }
        if let Some(last) = passages.last_mut() {
            while last.len() > 1 && take(&last[last.len() - 1]) {
                last.pop();
            }
        }
    }

    /// The time of a lone scene is the journey's, and a time with no scene is nobody's.
    fn settle_times(&mut self) {
        if let [only] = &mut self.scenes[..] {
            self.minutes = self.minutes.or(only.minutes.take());
        }
        self.scenes.retain(|scene| !scene.words.is_blank());
    }
}

/// How a story shows that it has parts.
#[derive(Clone, Copy, PartialEq)]
enum Telling {
    /// With words of order.
    InOrder,
    /// As a list under a heading.
    UnderHeading,
    Plainly,
}

/// What a clause says, as far as that tells where a scene begins.
#[derive(Clone, Copy)]
struct Gist {
    /// An activity, a scene or a place in a set.
    is_event: bool,
    /// A place in a set, such as a warm-up.
    is_level: bool,
    /// A genre, an instrument or an artist.
    names_music: bool,
    has_mood: bool,
    is_rule: bool,
}

impl Gist {
    fn of(clause: &Scene, reader: Reader<'_>) -> Self {
        let plan = reader(clause.words.written());
        let has = |wanted: Facet| facets(&plan).any(|facet| facet == wanted);
        let has_artist = plan.parts.iter().any(|part| matches!(part.wish, Wish::Artist { .. }));
        let is_level = Level::of(&clause.words).is_some();
        Self {
            is_event: is_level || has(Facet::Scenario),
            is_level,
            names_music: has(Facet::Genre) || has(Facet::Instrument) || has_artist,
            has_mood: has(Facet::Mood),
            is_rule: clause.words.is_blank() || !is_level && is_rule(&plan),
        }
    }

    /// Whether `next` only says more of this item, and is no item of its own.
    fn goes_on_with(self, next: Self) -> bool {
        // "calm, warm piano"
        let is_adjective = self.has_mood && !self.names_music && !self.is_event && next.names_music;
        // "dinner, some jazz"
        let is_bare_activity = self.is_event && !self.is_level && !self.names_music;
        let is_its_music = is_bare_activity && next.names_music && !next.is_event;
        // "work, no vocals"
        is_adjective || is_its_music || next.is_rule
    }
}

/// The scenes of one passage. Stated times part them, and so do the commas of a list: "denial,
/// anger, acceptance". In running prose a scene begins at each event.
fn group(clauses: Vec<Scene>, telling: Telling, reader: Reader<'_>) -> Vec<Scene> {
    let timed: Vec<bool> =
        clauses.iter().map(|one| one.minutes.is_some() && !one.words.is_blank()).collect();
    if timed.iter().filter(|&&timed| timed).count() > 1 {
        return scenes_from(clauses, timed);
    }
    let items = with_last_item(&clauses, telling);
    let is_list = telling == Telling::UnderHeading || items.iter().all(Scene::is_item);
    let parts = if is_list { items } else { clauses.clone() };
    if parts.len() < 2 {
        return clauses;
    }
    let gists: Vec<Gist> = parts.iter().map(|part| Gist::of(part, reader)).collect();
    let begins = |at: usize| match at.checked_sub(1) {
        _ if !is_list => gists[at].is_event || parts[at].minutes.is_some(),
        Some(before) => !gists[before].goes_on_with(gists[at]),
        None => true,
    };
    let starts: Vec<bool> = (0..parts.len()).map(begins).collect();
    let count = starts.iter().filter(|&&starts| starts).count();
    // With nothing to show an order, "rain, dinner" is one scene.
    let is_one = count < 2 || telling == Telling::Plainly && count < 3;
    if is_one { scenes_from(clauses, Vec::new()) } else { scenes_from(parts, starts) }
}

/// The clauses, with the last divided where "and" closes a list: "anger, sadness and acceptance".
fn with_last_item(clauses: &[Scene], telling: Telling) -> Vec<Scene> {
    let mut items = clauses.to_vec();
    let is_list = match telling {
        Telling::InOrder => false,
        Telling::UnderHeading => true,
        Telling::Plainly => clauses.len() > 1,
    };
    if let Some(last) = clauses.last().filter(|last| is_list && last.minutes.is_none())
        && let [one, other] = &CUES.words.last_item.split(&last.words)[..]
        && !one.is_blank()
        && !other.is_blank()
    {
        items.pop();
        items.extend([Scene::new(one), Scene::new(other)]);
    }
    items
}

/// Joins each clause that `starts` no scene to the one before. What precedes the first start joins it.
fn scenes_from(clauses: Vec<Scene>, starts: Vec<bool>) -> Vec<Scene> {
    let mut scenes: Vec<Scene> = Vec::new();
    let mut started = false;
    for (clause, starts) in
        clauses.into_iter().zip(starts.into_iter().chain(std::iter::repeat(false)))
    {
        match scenes.last_mut() {
            Some(scene) if !(starts && started) => scene.absorb(&clause),
            _ => scenes.push(clause),
        }
        started |= starts;
    }
    scenes
}

/// "Sad to happy" is an arc, and "jazz to relax" is not.
fn of_one_kind(states: &[Wording], reader: Reader<'_>) -> bool {
    let plans: Vec<Plan> = states.iter().map(|state| reader(state.written())).collect();
    let shared = |facet: Facet| plans.iter().all(|plan| facets(plan).any(|other| other == facet));
    shared(Facet::Mood) || shared(Facet::Genre)
}

fn facets(plan: &Plan) -> impl Iterator<Item = Facet> {
    plan.parts.iter().filter_map(|part| match part.wish {
        Wish::Concept { facet, .. } if part.origin == Origin::Said => Some(facet),
        _ => None,
    })
}

/// Limits what may play, and describes no scene.
fn is_rule(plan: &Plan) -> bool {
    let mut said = plan.parts.iter().filter(|part| part.origin == Origin::Said).peekable();
    said.peek().is_some()
        && said.all(|part| {
            part.stance == Stance::Avoid
                || matches!(
                    part.wish,
                    Wish::Vocals
                        | Wish::Favourites
                        | Wish::Length { .. }
                        | Wish::Concept { facet: Facet::Language, .. }
                )
        })
}
