//! Cuts a story into its scenes, in order.

use segue_domain::{Facet, Origin, Plan, Stance, Wish};

use super::{Reader, cues::CUES};
use crate::patterns::Wording;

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
    /// Words of order stand between its scenes.
    pub ordered: bool,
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

    pub fn absorb(&mut self, next: &Scene) {
        let words = [&self.words, &next.words].into_iter().filter(|words| !words.is_blank());
        self.words = Wording::joined(words.map(Wording::written), ", ", "，");
        self.minutes = self.minutes.into_iter().chain(next.minutes).reduce(|a, b| a + b);
    }
}

impl Script {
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
        script.ordered = ordered;
        script.scenes = passages.into_iter().flat_map(|p| group(p, ordered, reader)).collect();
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
        let [(colon, _)] = folded.match_indices(':').collect::<Vec<_>>()[..] else { return text };
        let (heading, rest) = (text.part(0..colon), text.part(colon + 1..folded.len()));
        let is_time_of_day = folded[..colon].ends_with(|c: char| c.is_ascii_digit());
        if is_time_of_day || rest.is_blank() || CUES.next.split(&heading).len() > 1 {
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
        let clauses = passage.split(CUES.words.clause.places(passage));
        let alone = clauses.iter().filter(|clause| !clause.is_blank()).count() == 1;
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

/// Commas part scenes in "wake up, commute, then work", but not in "calm, warm piano, then rock".
fn group(clauses: Vec<Scene>, ordered: bool, reader: Reader<'_>) -> Vec<Scene> {
    let mut starts: Vec<bool> =
        clauses.iter().map(|clause| clause.minutes.is_some() && !clause.words.is_blank()).collect();
    if clauses.len() > 1 && starts.iter().filter(|&&timed| timed).count() < 2 {
        let is_event = |clause: &Scene| {
            facets(&reader(clause.words.written())).any(|facet| facet == Facet::Scenario)
                || CUES.levels.iter().any(|level| level.words.is_in(&clause.words))
        };
        starts = clauses.iter().map(is_event).collect();
        if !ordered && (clauses.len() < 3 || starts.contains(&false)) {
            starts.fill(false);
        }
    }
    let mut scenes: Vec<Scene> = Vec::new();
    let mut started = false;
    for (clause, starts) in clauses.into_iter().zip(starts) {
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
