//! What a journey may be asked to be.

use segue_domain::{Curve, JourneyRequest, Locale, MAX_STAGES, Outline};

use super::{Result, refusal};

const FEWEST_MINUTES: f64 = 1.0;
const MOST_MINUTES: f64 = 1440.0;
const LONGEST_STORY: usize = 2000;
const MOST_POINTS: usize = 200;

pub fn check(request: &JourneyRequest) -> Result<()> {
    let locale = request.locale;
    if let Some(minutes) = request.minutes {
        check_length(minutes, locale)?;
    }
    let (fault, most) = match &request.outline {
        Outline::Story { text } => (story_fault(text), LONGEST_STORY),
        Outline::Stages { stages } => {
            let words = String::from_iter(stages.iter().map(|stage| stage.music.as_str()));
            (story_fault(&words), LONGEST_STORY)
        }
        Outline::Curve { curve } => (curve_fault(curve), MOST_POINTS),
        Outline::Route { stops } => {
            ((!(2..=MAX_STAGES).contains(&stops.len())).then_some("bad-stops"), MAX_STAGES)
        }
    };
    fault.map_or(Ok(()), |fault| Err(refusal(locale, fault, &[("most", most.into())])))
}

pub fn check_length(minutes: f64, locale: Locale) -> Result<()> {
    if (FEWEST_MINUTES..=MOST_MINUTES).contains(&minutes) {
        return Ok(());
    }
    let fills = [
        ("minutes", minutes.to_string().into()),
        ("least", FEWEST_MINUTES.into()),
        ("most", MOST_MINUTES.into()),
    ];
    Err(refusal(locale, "bad-length", &fills))
}

fn story_fault(text: &str) -> Option<&'static str> {
    if text.trim().is_empty() {
        return Some("empty-story");
    }
    text.chars().nth(LONGEST_STORY).map(|_| "long-story")
}

fn curve_fault(Curve(points): &Curve) -> Option<&'static str> {
    let unit = 0.0..=1.0;
    let on_the_chart = points.iter().all(|point| {
        unit.contains(&point.at)
            && unit.contains(&point.energy)
            && point.mood.is_none_or(|mood| unit.contains(&mood.abs()))
    });
    if points.len() > MOST_POINTS {
        Some("many-points")
    } else if points.iter().all(|point| point.at == points[0].at) {
        Some("few-points")
    } else if !on_the_chart || !points.is_sorted_by_key(|point| point.at) {
        Some("bad-point")
    } else {
        None
    }
}
