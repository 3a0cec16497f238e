//! A story, a curve or a route, as stages with a plan and a time each.

use segue_domain::{
    Bounds, Curve, Itinerary, JourneyRequest, Locale, MAX_STAGES, Plan, SoundProfile, Stage, Track,
    Wish, length_tolerance_s,
};
use segue_language::{Chapter, Story};
use segue_recommend::journey::{Segment, Slope, segments};

use super::{PHRASES, Result, leaning, like, limits, minutes, refusal};

const USUAL_MINUTES: f64 = 60.0;
/// For a stage with no stated time, when the stated ones leave it none.
const SPARE_STAGE_MINUTES: f64 = 5.0;

/// A journey before any track is chosen.
pub struct Brief {
    pub itinerary: Itinerary,
    /// For each stage of a story, as [`Chapter::height`].
    pub heights: Vec<Option<f32>>,
}

impl Brief {
    /// `story` is `None` if the outline was not understood.
    pub fn story(story: Option<Story>, request: &JourneyRequest) -> Result<Self> {
        let mut story = story.ok_or_else(|| refusal(request.locale, "unknown-story", &[]))?;
        let locale = story.locale;
        let asked = request.minutes.or(story.minutes);
        let times = share_out(&mut story, asked);
        let total: f64 = times.iter().sum();
        limits::check_length(asked.unwrap_or(total), locale)?;
        limits::check_length(to_the_second(total), locale)?;
        if let Some(asked) = asked.filter(|&asked| !is_near(total, asked)) {
            let fills = [("minutes", minutes(60.0 * total)), ("asked", minutes(60.0 * asked))];
            story.remarks.push(PHRASES.say(locale, "times-kept", &fills));
        }
        let heights = story.chapters.iter().map(|chapter| chapter.height).collect();
        let stages = story.chapters.into_iter().zip(times).map(|(chapter, minutes)| Stage {
            timed: chapter.minutes.is_some(),
            ..stage(chapter.name, chapter.plan, minutes)
        });
        let outlined = Self::new(request, story.title, stages.collect()).itinerary;
        Ok(Self { itinerary: Itinerary { locale, remarks: story.remarks, ..outlined }, heights })
    }

    pub fn curve(curve: &Curve, request: &JourneyRequest) -> Self {
        let (locale, total) = (request.locale, request.minutes.unwrap_or(USUAL_MINUTES));
        let mut start = 0.0;
        let stages = segments(curve).into_iter().map(|segment| {
            let mood = curve.at(start + segment.share / 2.0).mood;
            start += segment.share;
            let name = PHRASES.say(locale, slope_name(segment.slope), &[]);
            stage(name, segment_plan(segment, mood, locale), total * f64::from(segment.share))
        });
        Self::new(request, curve_title(curve, locale), stages.collect())
    }

    /// The stops are evenly spaced in time, and each has the stage around it.
    pub fn route(stops: &[Track], request: &JourneyRequest) -> Self {
        let (locale, last) = (request.locale, stops.len() - 1);
        let leg = request.minutes.unwrap_or(USUAL_MINUTES) / last as f64;
        let stages = stops.iter().enumerate().map(|(index, stop)| {
            let (id, time) = match index {
                0 => ("first-stop", leg / 2.0),
                _ if index == last => ("last-stop", leg / 2.0),
                _ => ("middle-stop", leg),
            };
            let name = PHRASES.say(locale, id, &[("name", stop.title.as_str().into())]);
            stage(name, like(locale, vec![stop.id], &stop.title), time)
        });
        let ends = [("first", &stops[0]), ("last", &stops[last])];
        let ends = ends.map(|(end, stop)| (end, stop.title.as_str().into()));
        Self::new(request, PHRASES.say(locale, "from-to", &ends), stages.collect())
    }

    fn new(request: &JourneyRequest, title: String, stages: Vec<Stage>) -> Self {
        let itinerary = Itinerary {
            title,
            outline: request.outline.clone(),
            locale: request.locale,
            requested_s: stages.iter().map(|stage| stage.planned_s).sum::<f64>().round(),
            seed: request.seed,
            curve: Curve::default(),
            stages,
            declined: Vec::new(),
            remarks: Vec::new(),
            shortfalls: Vec::new(),
        };
        Self { itinerary, heights: Vec::new() }
    }
}

fn stage(name: String, plan: Plan, minutes: f64) -> Stage {
    Stage { name, plan, planned_s: 60.0 * minutes, timed: false, steps: Vec::new() }
}

fn to_the_second(minutes: f64) -> f64 {
    (60.0 * minutes).round() / 60.0
}

/// Close enough that the search, aiming at the one, still lands within the other's tolerance.
fn is_near(minutes: f64, asked: f64) -> bool {
    60.0 * (minutes - asked).abs() < 0.1 * length_tolerance_s(60.0 * asked)
}

/// Each chapter's minutes. Stated times are kept; where all are stated and time is left over, the
/// last scene goes on in a chapter of its own.
fn share_out(story: &mut Story, asked: Option<f64>) -> Vec<f64> {
    let chapters = &mut story.chapters;
    let stated: f64 = chapters.iter().filter_map(|chapter| chapter.minutes).sum();
    let is_open = |chapter: &&Chapter| chapter.minutes.is_none();
    if let Some(last) = chapters.last().cloned()
        && asked.is_some_and(|asked| asked > stated && !is_near(stated, asked))
        && !chapters.iter().any(|chapter| is_open(&chapter))
    {
        let name = PHRASES.say(story.locale, "onward", &[]);
        match chapters.len() {
            MAX_STAGES => chapters[MAX_STAGES - 1].minutes = None,
            _ => chapters.push(Chapter { name, minutes: None, ..last }),
        }
    }
    let stated: f64 = chapters.iter().filter_map(|chapter| chapter.minutes).sum();
    let shares: f64 = chapters.iter().filter(is_open).map(|chapter| chapter.share).sum();
    let spare = match asked {
        Some(asked) if asked > stated => asked - stated,
        Some(_) => SPARE_STAGE_MINUTES * shares,
        None => (USUAL_MINUTES - stated).max(2.0 * SPARE_STAGE_MINUTES * shares),
    };
    let time = |chapter: &Chapter| chapter.minutes.unwrap_or(spare * chapter.share / shares);
    chapters.iter().map(time).collect()
}

fn slope_name(slope: Slope) -> &'static str {
    match slope {
        Slope::Rising => "rising",
        Slope::Falling => "falling",
        Slope::Low => "low",
        Slope::Level => "level",
        Slope::High => "high",
    }
}

fn segment_plan(segment: Segment, mood: Option<f32>, locale: Locale) -> Plan {
    /// So that a level stretch still has tracks to choose from.
    const MARGIN: f32 = 0.05;
    let (low, high) = (segment.energy.min.unwrap_or(0.0), segment.energy.max.unwrap_or(1.0));
    let (low, high) = ((low - MARGIN).max(0.0), (high + MARGIN).min(1.0));
    let percent = |energy: f32| ((100.0 * energy).round() as u32).into();
    let label = PHRASES.say(locale, "energy", &[("low", percent(low)), ("high", percent(high))]);
    let energy = (Wish::Energy { bounds: Bounds::between(low, high) }, label);
    let profile =
        SoundProfile { valence: mood, arousal: Some(low + high - 1.0), ..Default::default() };
    leaning(locale, [energy, (Wish::Sound { profile }, String::new())])
}

/// Names the two ends, and the point furthest beyond them.
fn curve_title(curve: &Curve, locale: Locale) -> String {
    let level = |energy: f32| ((5.0 * energy) as i32).min(4);
    let (first, last) = (level(curve.at(0.0).energy), level(curve.at(1.0).energy));
    let beyond = |&level: &i32| (level - first.max(last)).max(first.min(last) - level);
    let middle =
        curve.0.iter().map(|point| level(point.energy)).max_by_key(beyond).unwrap_or(first);
    let id = match beyond(&middle) {
        1.. => "from-to-via",
        _ if first == last => "throughout",
        _ => "from-to",
    };
    let word = |level: i32| PHRASES.say(locale, "intensity", &[("level", level.into())]).into();
    PHRASES.say(
        locale,
        id,
        &[("first", word(first)), ("middle", word(middle)), ("last", word(last))],
    )
}
