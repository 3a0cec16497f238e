//! A story told in words, as a title and two to six chapters with a plan each.

mod cues;
mod naming;
mod scenes;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use segue_domain::{
    Bounds, Facet, Intent, Locale, MAX_STAGES, Origin, Part, Phrasebook, Plan, SoundProfile,
    Stance, ToldStage, Wish, fold, phrasebook,
};

use crate::title::capitalised;
use cues::{CUES, Level};
use scenes::{Scene, Script};

static PHRASES: LazyLock<Phrasebook> = phrasebook!("story");

/// The four-part arc: each part's name, its share of the time, and its height.
const ARC: [(&str, f64, f32); 4] =
    [("opening", 0.2, 0.2), ("build", 0.3, 0.55), ("turn", 0.28, 0.9), ("close", 0.22, 0.15)];
const LONGEST_NAME: usize = 40;

/// Plans a few words as a request of their own.
pub type Reader<'a> = &'a dyn Fn(&str) -> Plan;

#[derive(Debug, Clone, PartialEq)]
pub struct Story {
    pub title: String,
    pub locale: Locale,
    pub chapters: Vec<Chapter>,
    /// The whole length, where the story states it.
    pub minutes: Option<f64>,
    /// What was not understood, or not found.
    pub remarks: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Chapter {
    pub name: String,
    pub plan: Plan,
    /// Where the story states it.
    pub minutes: Option<f64>,
    /// Its claim on the time that is not stated, beside the other chapters'.
    pub share: f64,
    /// Where it sits among the energies of the music that fits it, from 0 to 1. Chapters that
    /// have one plan differ by this alone.
    pub height: Option<f32>,
}

pub(crate) fn clock() -> &'static crate::time::Clock {
    &CUES.time
}

impl Story {
    /// `None` when no scene of it is understood.
    pub fn read(text: &str, reader: Reader<'_>) -> Option<Self> {
        let script = Script::read(text, reader);
        let own_title = naming::own_title(text, &script);
        Self::of_script(script, own_title, locale_of([text]), reader)
    }

    /// The story of stages that are already apart. `None` when none of them is understood.
    pub fn of_stages(stages: &[ToldStage], reader: Reader<'_>) -> Option<Self> {
        let locale = locale_of(stages.iter().map(|stage| stage.music.as_str()));
        Self::of_script(Script::of_stages(stages), None, locale, reader)
    }

    fn of_script(
        script: Script,
        own_title: Option<String>,
        locale: Locale,
        reader: Reader<'_>,
    ) -> Option<Self> {
        if script.scenes.is_empty() {
            return None;
        }
        let mut story = Self {
            title: String::new(),
            locale,
            chapters: Vec::new(),
            minutes: script.minutes,
            remarks: Vec::new(),
        };
        let rules: Vec<Part> = script
            .throughout
            .iter()
            .flat_map(|words| story.parts(words.written(), reader))
            .collect();
        let mut subjects = Vec::new();
        for scene in story.at_most_six(script.scenes) {
            subjects.push(story.add(&scene, reader));
        }
        story.title = own_title.unwrap_or_else(|| naming::title(&subjects, &rules, locale));
        if rules.is_empty() && story.chapters.iter().all(|chapter| chapter.plan.parts.is_empty()) {
            return None;
        }
        story.bridge_unknown();
        story.fill_out(script.gradual);
        for chapter in &mut story.chapters {
            chapter.obey(&rules);
        }
        Some(story)
    }

    fn at_most_six(&mut self, mut scenes: Vec<Scene>) -> Vec<Scene> {
        if scenes.len() > MAX_STAGES {
            let fills = [("scenes", scenes.len().into()), ("most", MAX_STAGES.into())];
            self.remarks.push(PHRASES.say(self.locale, "merged", &fills));
        }
        while scenes.len() > MAX_STAGES {
            let size = |&at: &usize| -> usize {
                scenes[at - 1..=at].iter().map(|scene| scene.words.folded().len()).sum()
            };
            let at = (1..scenes.len()).min_by_key(size).unwrap_or(1);
            let later = scenes.remove(at);
            scenes[at - 1].absorb(&later);
        }
        scenes
    }

    /// What `words` ask of the music. How much of it is the story's to say.
    fn parts(&mut self, words: &str, reader: Reader<'_>) -> Vec<Part> {
        let Plan { mut parts, missing, .. } = reader(words);
        let absent = missing.into_iter().map(|missing| [("name", missing.name.into())]);
        self.remarks.extend(absent.map(|fills| PHRASES.say(self.locale, "missing", &fills)));
        parts.retain(|part| !matches!(part.wish, Wish::Count { .. } | Wish::Duration { .. }));
        parts
    }

    /// Adds a scene's chapter, and returns what it is about.
    fn add(&mut self, scene: &Scene, reader: Reader<'_>) -> naming::Subject {
        let name = capitalised(&shortened(scene.words.written()));
        let level = Level::of(&scene.words);
        let words = match level.filter(|level| level.whole) {
            Some(level) => scene.words.without(level.words.places(&scene.words)).trimmed(),
            None => scene.words.clone(),
        };
        let mut parts =
            if words.is_blank() { Vec::new() } else { self.parts(words.written(), reader) };
        if level.is_some_and(|level| level.whole) {
            // What is left of "a gentle warm-up" is too little to guess from.
            parts.retain(|part| part.origin == Origin::Said);
        }
        let subject = naming::Subject::new(&parts, level, self.locale);
        if (level.is_some() || CUES.words.comparative.is_in(&scene.words))
            && !parts.iter().any(names_a_kind)
            && let Some(before) = self.chapters.last()
        {
            let kinds = before.plan.parts.iter().filter(|part| names_a_kind(part));
            parts.extend(kinds.map(|part| Part { origin: Origin::Inherited, ..part.clone() }));
        }
        parts.extend(level.iter().flat_map(|level| level.parts(&name, self.locale)));
        let height = level.and_then(|level| level.height);
        self.chapters.push(Chapter { minutes: scene.minutes, height, ..self.chapter(name, parts) });
        subject
    }

    fn chapter(&self, name: String, parts: Vec<Part>) -> Chapter {
        let (intent, locale) = (Intent::HybridSearch, self.locale);
        let plan = Plan { intent, locale, parts, confidence: 1.0, ..Plan::default() };
        Chapter { name, plan, minutes: None, share: 1.0, height: None }
    }

    fn bridge_unknown(&mut self) {
        let told = self.chapters.clone();
        let known = |chapter: &&Chapter| !chapter.plan.parts.is_empty();
        for (index, chapter) in self.chapters.iter_mut().enumerate() {
            if chapter.plan.parts.is_empty() {
                let (before, after) = told.split_at(index);
                let neighbours =
                    before.iter().rfind(known).into_iter().chain(after.iter().find(known));
                chapter.plan.parts = blend(neighbours);
                let fills = [("words", chapter.name.as_str().into())];
                self.remarks.push(PHRASES.say(self.locale, "not-understood", &fills));
            }
        }
    }

    /// One scene becomes the four-part arc, and "from X to Y" gets a stage between the two.
    fn fill_out(&mut self, gradual: bool) {
        let name = |id| PHRASES.say(self.locale, id, &[]);
        match &self.chapters[..] {
            [only] => {
                let part = |(id, share, height)| Chapter {
                    name: name(id),
                    share,
                    height: Some(height),
                    ..only.clone()
                };
                self.chapters = ARC.map(part).into();
            }
            [from, to] if gradual && from.minutes.or(to.minutes).is_none() => {
                let between = self.chapter(name("bridge"), blend([from, to].into_iter()));
                self.chapters.insert(1, Chapter { share: 0.8, height: Some(0.5), ..between });
            }
            _ => {}
        }
    }
}

impl Level {
    /// Its feel, and its range of energy where it has one, which then counts for more.
    fn parts(&self, name: &str, locale: Locale) -> Vec<Part> {
        let leaning = |wish, weight| Part {
            wish,
            stance: Stance::Want,
            hard: false,
            weight,
            origin: Origin::Inferred,
            label: name.to_owned(),
            guessed: false,
        };
        let [valence, arousal] = self.feel.map(|level| Some(level).filter(|level| *level != 0.0));
        let feel = Wish::Sound { profile: SoundProfile { valence, arousal, ..Default::default() } };
        let Some([low, high]) = self.energy else { return vec![leaning(feel, 1.0)] };
        let energy = leaning(Wish::Energy { bounds: Bounds::between(low, high) }, 1.5);
        vec![leaning(feel, 0.5), Part { label: crate::label(&energy, locale), ..energy }]
    }
}

impl Chapter {
    /// Adds what holds throughout, unless the chapter has its own word on it. A mood for the
    /// whole story only tints each chapter.
    fn obey(&mut self, rules: &[Part]) {
        for rule in rules {
            if self.plan.parts.iter().all(|own| own.wish != rule.wish || !own.hard) {
                let tints = !rule.hard && rule.stance == Stance::Want;
                let weight = rule.weight * if tints { 0.5 } else { 1.0 };
                self.plan.parts.push(Part { weight, ..rule.clone() });
            }
        }
    }
}

/// Something of each. A part stays hard if all of them have it; hard genres are alternatives, so
/// those stay hard if each has one.
fn blend<'a>(chapters: impl Iterator<Item = &'a Chapter> + Clone) -> Vec<Part> {
    let is_genre = |part: &Part| {
        part.stance == Stance::Want
            && matches!(part.wish, Wish::Concept { facet: Facet::Genre, .. })
    };
    let mut parts: Vec<Part> = Vec::new();
    for part in chapters.clone().flat_map(|chapter| &chapter.plan.parts) {
        let alike = |other: &Part| {
            (other.wish == part.wish && other.stance == part.stance)
                || is_genre(part) && is_genre(other)
        };
        let all_hold = chapters.clone().all(|c| c.plan.parts.iter().any(|p| p.hard && alike(p)));
        if !parts.iter().any(|known| known.wish == part.wish) {
            parts.push(Part { hard: all_hold, origin: Origin::Inferred, ..part.clone() });
        }
    }
    parts
}

fn locale_of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Locale {
    let is_chinese = texts.into_iter().any(|text| text.contains(fold::is_han));
    if is_chinese { Locale::Zh } else { Locale::En }
}

fn names_a_kind(part: &Part) -> bool {
    part.hard
        && matches!(part.wish, Wish::Artist { .. } | Wish::Concept { facet: Facet::Genre, .. })
}

/// On one line, and cut at a word where it is long. A Chinese character is two letters wide.
fn shortened(words: &str) -> String {
    let line = words.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut width = 0;
    let over = line.char_indices().find(|&(_, c)| {
        width += if fold::is_han(c) { 2 } else { 1 };
        width > LONGEST_NAME
    });
    let Some((end, _)) = over else { return line };
    let end = line[..end].rfind([' ', '，']).filter(|&gap| gap > end / 2).unwrap_or(end);
    format!("{}…", line[..end].trim_end_matches(','))
}
