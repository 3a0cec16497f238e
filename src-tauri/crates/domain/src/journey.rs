//! Journeys: what is asked for, what is stored, and what the listener sees.

use serde::{Deserialize, Serialize};
use specta::Type;

use crate::{AlbumId, ArtistId, JourneyId, Locale, Plan, Timestamp, Track, TrackId};

pub const MAX_STAGES: usize = 6;

/// How far a journey, or a stage with a stated time, may be from the length that was asked for.
pub fn length_tolerance_s(requested_s: f64) -> f64 {
    (requested_s * 0.03).max(60.0)
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct JourneyRequest {
    pub outline: Outline,
    /// `None` takes the length that the story states, or else an hour.
    pub minutes: Option<f64>,
    pub seed: u32,
    /// For the names and notices of a curve or a route. A story is answered in its own language.
    pub locale: Locale,
}

/// The ways to describe a journey.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Outline {
    Story {
        text: String,
    },
    Curve {
        curve: Curve,
    },
    /// From the first track to the last, by way of the others.
    Route {
        stops: Vec<TrackId>,
    },
    /// A story that comes already cut, as a chat model or a tool gives it.
    Stages {
        stages: Vec<ToldStage>,
    },
}

/// One stage of a journey, in words.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct ToldStage {
    pub music: String,
    pub minutes: Option<f64>,
}

/// Energy and mood over a journey: straight lines between points that are in order of time.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Curve(pub Vec<CurvePoint>);

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Type)]
pub struct CurvePoint {
    /// From 0, the start of the journey, to 1, its end.
    pub at: f32,
    /// From 0 to 1, as a track's.
    pub energy: f32,
    /// From -1, dark, to 1, bright. `None` leaves the mood free.
    #[serde(default)]
    pub mood: Option<f32>,
}

impl Curve {
    /// The curve's value at any time. It is level before its first point and after its last.
    pub fn at(&self, at: f32) -> CurvePoint {
        let (before, after) = self.0.split_at(self.0.partition_point(|point| point.at <= at));
        match (before.last(), after.first()) {
            (Some(from), Some(to)) => {
                let share = (at - from.at) / (to.at - from.at);
                let between = |from: f32, to: f32| from + (to - from) * share;
                let mood = from.mood.zip(to.mood).map(|(from, to)| between(from, to));
                CurvePoint { at, energy: between(from.energy, to.energy), mood }
            }
            (Some(end), None) | (None, Some(end)) => CurvePoint { at, ..*end },
            (None, None) => CurvePoint { at, energy: 0.5, mood: None },
        }
    }
}

/// A journey as it is stored, in JSON: give every new field a default.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Itinerary {
    pub title: String,
    pub outline: Outline,
    pub locale: Locale,
    pub requested_s: f64,
    pub seed: u32,
    /// What was planned, before any track was chosen.
    pub curve: Curve,
    pub stages: Vec<Stage>,
    /// Tracks that the listener took out, which no later edit brings back.
    pub declined: Vec<TrackId>,
    /// About how the outline was understood.
    pub remarks: Vec<String>,
    /// About what the library could not give. Every edit writes these afresh.
    pub shortfalls: Vec<String>,
}

impl Itinerary {
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.stages.iter().flat_map(|stage| &stage.steps)
    }

    /// As it plays when some tracks are passed over. Each new join gets a crossfade that fits it.
    pub fn without(mut self, is_left_out: impl Fn(TrackId) -> bool) -> Self {
        let mut longest_crossfade_s = 0.0;
        for stage in &mut self.stages {
            stage.steps.retain(|step| !is_left_out(step.track));
            for step in &mut stage.steps {
                step.crossfade_s = step.crossfade_s.min(longest_crossfade_s);
                longest_crossfade_s = step.play_s / 3.0;
            }
        }
        self
    }

    /// The length of the mix, as it plays and as it is exported.
    pub fn duration_s(&self) -> f64 {
        self.steps().map(|step| step.play_s - step.crossfade_s).sum()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    pub name: String,
    pub plan: Plan,
    pub planned_s: f64,
    /// The listener stated its time, so it is held as closely as the whole length.
    pub timed: bool,
    pub steps: Vec<Step>,
}

/// One track's place in the mix.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub track: TrackId,
    pub pinned: bool,
    /// The silence at its start, which is skipped.
    pub skip_s: f64,
    /// How long it sounds, from there to the silence at its end.
    pub play_s: f64,
    /// Its overlap with the step before.
    pub crossfade_s: f64,
}

/// The part of a track that is not silence, in seconds from the track's start.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Audible {
    pub start_s: f64,
    pub end_s: f64,
}

/// A journey as the listener sees it. Scripts read this as JSON: add fields, never rename.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Journey {
    pub id: JourneyId,
    pub title: String,
    /// The length of the mix: the tracks' lengths, less skipped silence and crossfades.
    pub duration_s: f64,
    pub requested_s: f64,
    pub seed: u32,
    pub outline: Outline,
    /// What was planned. The tracks' own energies are the actual curve.
    pub curve: Curve,
    pub stages: Vec<JourneyStage>,
    pub notices: Vec<String>,
}

impl Journey {
    pub fn tracks(&self) -> impl Iterator<Item = &JourneyTrack> {
        self.stages.iter().flat_map(|stage| &stage.tracks)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct JourneyStage {
    pub name: String,
    pub plan: Plan,
    pub start_s: f64,
    pub duration_s: f64,
    pub planned_s: f64,
    pub tracks: Vec<JourneyTrack>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct JourneyTrack {
    #[serde(flatten)]
    pub track: Track,
    /// When it starts to fade in, in seconds of the mix.
    pub start_s: f64,
    /// The silence at its start, which is skipped.
    pub skip_s: f64,
    /// How long it sounds.
    pub play_s: f64,
    /// Its overlap with the track before.
    pub crossfade_s: f64,
    pub planned_energy: f32,
    pub pinned: bool,
}

/// A line in the list of saved journeys.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct JourneySummary {
    pub id: JourneyId,
    pub title: String,
    pub duration_s: f64,
    pub tracks: u32,
    pub stages: Vec<String>,
    pub curve: Curve,
    /// When it was last made, edited or played.
    pub used_at: Timestamp,
}

/// A change to a saved journey. The rest re-fits around it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum JourneyEdit {
    /// A pinned track stays in its stage through every later edit, unless it is disliked.
    Pin {
        track: TrackId,
        pinned: bool,
    },
    /// For the track named, which is then pinned, or else for the best that fits there.
    Swap {
        track: TrackId,
        with: Option<TrackId>,
    },
    Remove {
        track: TrackId,
    },
    /// Other tracks for the stage at this index, counted from 0.
    Redo {
        stage: u32,
    },
    Rename {
        title: String,
    },
}

/// What a radio starts from.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Type)]
#[serde(tag = "kind", content = "id", rename_all = "snake_case")]
pub enum RadioSeed {
    Track(TrackId),
    Artist(ArtistId),
    Album(AlbumId),
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_is_straight_between_its_points_and_level_beyond_them() {
        let curve = Curve(vec![
            CurvePoint { at: 0.25, energy: 0.0, mood: Some(-1.0) },
            CurvePoint { at: 0.75, energy: 1.0, mood: Some(0.0) },
        ]);
        assert_eq!(curve.at(0.5), CurvePoint { at: 0.5, energy: 0.5, mood: Some(-0.5) });
        assert_eq!(curve.at(0.0).energy, 0.0);
        assert_eq!(curve.at(1.0).energy, 1.0);
    }

    #[test]
    fn the_first_stored_form_still_reads() {
        let stored = r#"{
            "title": "Dawn", "outline": {"kind": "story", "text": "dawn"}, "locale": "en",
            "requested_s": 400, "seed": 7, "curve": [{"at": 0, "energy": 0.2}],
            "stages": [{"name": "Dawn", "plan": {
                "intent": "hybrid_search", "locale": "en", "parts": [], "missing": [], "action": "show", "confidence": 1
            }, "planned_s": 400, "timed": false, "steps": [
                {"track": 3, "pinned": false, "skip_s": 1, "play_s": 200, "crossfade_s": 0},
                {"track": 4, "pinned": true, "skip_s": 0, "play_s": 205, "crossfade_s": 5}
            ]}],
            "declined": [], "remarks": [], "shortfalls": []
        }"#;
        let itinerary = serde_json::from_str::<Itinerary>(stored).unwrap();
        assert_eq!(itinerary.duration_s(), 400.0);
        assert_eq!(itinerary.clone().without(|_| false), itinerary);
        assert_eq!(itinerary.without(|track| track == TrackId(3)).duration_s(), 205.0);
    }
}
