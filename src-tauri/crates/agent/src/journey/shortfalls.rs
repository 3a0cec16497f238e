//! Says what the library could not give.

use segue_domain::{Itinerary, Stage, length_tolerance_s};

use super::{PHRASES, minutes};

/// `ran_out` has an entry for each stage, and loses those of the stages that go.
pub fn drop_empty_stages(itinerary: &mut Itinerary, ran_out: &mut Vec<bool>) {
    let stages = std::mem::take(&mut itinerary.stages).into_iter().zip(std::mem::take(ran_out));
    let mut spare_s = 0.0;
    for (stage, is_dry) in stages {
        if stage.steps.is_empty() {
            let id = if is_dry { "stage-unmatched" } else { "stage-squeezed" };
            itinerary.remarks.push(PHRASES.say(
                itinerary.locale,
                id,
                &[("stage", stage.name.into())],
            ));
            spare_s += stage.planned_s;
        } else {
            itinerary.stages.push(stage);
            ran_out.push(is_dry);
        }
    }
    let mut open: Vec<_> = itinerary.stages.iter_mut().filter(|stage| !stage.timed).collect();
    let open_s: f64 = open.iter().map(|stage| stage.planned_s).sum();
    for stage in &mut open {
        stage.planned_s *= 1.0 + spare_s / open_s;
    }
}

pub fn describe(itinerary: &Itinerary, ran_out: &[bool]) -> Vec<String> {
    let (length_s, asked_s) = (itinerary.duration_s(), itinerary.requested_s);
    let say = |id, stage: &str, length_s, asked_s| {
        let fills = [
            ("stage", stage.into()),
            ("tracks", itinerary.steps().count().into()),
            ("minutes", minutes(length_s)),
            ("asked", minutes(asked_s)),
        ];
        PHRASES.say(itinerary.locale, id, &fills)
    };
    if misses(length_s, asked_s) {
        let is_short = length_s < asked_s && ran_out.contains(&true);
        return vec![say(if is_short { "short" } else { "off" }, "", length_s, asked_s)];
    }
    let stages = itinerary.stages.iter().zip(ran_out).filter_map(|(stage, &is_dry)| {
        let id = if is_dry { "stage-short" } else { "stage-off" };
        let length_s = stage_s(stage);
        ((is_dry || stage.timed) && misses(length_s, stage.planned_s))
            .then(|| say(id, &stage.name, length_s, stage.planned_s))
    });
    stages.collect()
}

fn misses(length_s: f64, asked_s: f64) -> bool {
    (length_s - asked_s).abs() > length_tolerance_s(asked_s)
}

fn stage_s(stage: &Stage) -> f64 {
    stage.steps.iter().map(|step| step.play_s - step.crossfade_s).sum()
}
