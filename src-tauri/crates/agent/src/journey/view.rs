//! A stored journey as the listener sees it, and as an answer in a conversation.

use std::collections::HashMap;

use segue_domain::{
    Answer, Intent, Itinerary, Journey, JourneyId, JourneyStage, JourneyTrack, RankedTrack, Track,
};

use super::{PHRASES, minutes};

/// `tracks` are the rows of its steps.
pub fn lay_out(id: JourneyId, itinerary: Itinerary, tracks: Vec<Track>) -> Journey {
    let mut tracks: HashMap<_, _> = tracks.into_iter().map(|track| (track.id, track)).collect();
    let (duration_s, curve) = (itinerary.duration_s(), itinerary.curve);
    let mut end_s = 0.0;
    let stages = itinerary.stages.into_iter().map(|stage| {
        let start_s = end_s;
        let laid = stage.steps.iter().filter_map(|step| {
            let start_s = end_s - step.crossfade_s;
            end_s = start_s + step.play_s;
            Some(JourneyTrack {
                track: tracks.remove(&step.track)?,
                start_s,
                skip_s: step.skip_s,
                play_s: step.play_s,
                crossfade_s: step.crossfade_s,
                planned_energy: curve.at(((start_s + end_s) / 2.0 / duration_s) as f32).energy,
                pinned: step.pinned,
            })
        });
        let tracks = laid.collect();
        let (name, plan, planned_s) = (stage.name, stage.plan, stage.planned_s);
        JourneyStage { name, plan, start_s, duration_s: end_s - start_s, planned_s, tracks }
    });
    Journey {
        id,
        title: itinerary.title,
        duration_s,
        requested_s: itinerary.requested_s,
        seed: itinerary.seed,
        outline: itinerary.outline,
        stages: stages.collect(),
        curve,
        notices: [itinerary.remarks, itinerary.shortfalls].concat(),
    }
}

/// Each track's reason is its stage, and its score how close its energy is to the plan's.
pub fn answer(itinerary: Itinerary, tracks: Vec<Track>) -> Answer {
    let locale = itinerary.locale;
    let journey = lay_out(JourneyId(0), itinerary, tracks);
    let fills = [
        ("title", journey.title.clone().into()),
        ("minutes", minutes(60.0 * (journey.duration_s / 60.0).round().max(1.0))),
        ("stages", journey.stages.len().into()),
    ];
    let tracks = journey.stages.into_iter().flat_map(|stage| {
        stage.tracks.into_iter().map(move |step| RankedTrack {
            score: step
                .track
                .energy
                .map_or(0.0, |energy| 1.0 - (energy - step.planned_energy).abs()),
            track: step.track,
            reason: stage.name.clone(),
            stages: Vec::new(),
        })
    });
    Answer {
        intent: Intent::Journey,
        title: journey.title,
        reply: PHRASES.say(locale, "reply", &fills),
        tracks: tracks.collect(),
        notices: journey.notices,
        ..Answer::default()
    }
}
