use segue_domain::{Curve, CurvePoint, Intent};

use super::*;

fn request(outline: Outline, minutes: Option<f64>) -> JourneyRequest {
    JourneyRequest { outline, minutes, seed: 1, locale: Locale::En }
}

fn curve(points: &[(f32, f32)]) -> Curve {
    Curve(points.iter().map(|&(at, energy)| CurvePoint { at, energy, mood: None }).collect())
}

/// Understands everything, so that these tests are of the times alone.
fn reader(words: &str) -> Plan {
    Plan {
        intent: Intent::VectorSearch,
        ..leaning(Locale::En, [(Wish::Lyrics { about: words.into() }, words.into())])
    }
}

fn story(text: &str, minutes: Option<f64>) -> Result<Itinerary> {
    let request = request(Outline::Story { text: text.into() }, minutes);
    Ok(Brief::story(Story::read(text, &reader), &request)?.itinerary)
}

fn times(itinerary: &Itinerary) -> Vec<f64> {
    itinerary.stages.iter().map(|stage| (stage.planned_s / 60.0).round()).collect()
}

#[test]
fn stated_times_are_kept_and_the_rest_is_shared() {
    for (text, asked, expected) in [
        ("calm, then a run, then sleep", None, vec![20.0, 20.0, 20.0]),
        ("calm, then a 30 minute run, then sleep", Some(50.0), vec![10.0, 30.0, 10.0]),
        ("10 minutes of calm, then a 20 minute run", None, vec![10.0, 20.0]),
        ("10 minutes of calm, then a 20 minute run", Some(30.0), vec![10.0, 20.0]),
        ("10 minutes of calm, then a 20 minute run", Some(45.0), vec![10.0, 20.0, 15.0]),
        ("work for two hours, then sleep", None, vec![120.0, 10.0]),
        ("calm, then a run, 40 minutes", None, vec![20.0, 20.0]),
        ("calm, then a run, 40 minutes", Some(20.0), vec![10.0, 10.0]),
    ] {
        let itinerary = story(text, asked).unwrap();
        assert_eq!(times(&itinerary), expected, "{text}, {asked:?}");
        assert!(itinerary.remarks.is_empty(), "{:?}", itinerary.remarks);
    }
}

#[test]
fn stated_times_that_overrun_the_length_win_and_say_so() {
    let itinerary = story("a 40 minute run, then sleep", Some(30.0)).unwrap();
    assert_eq!(times(&itinerary), [40.0, 5.0]);
    assert!(itinerary.remarks[0].contains("45 minutes"));
}

#[test]
fn a_length_within_a_story_has_the_same_limits() {
    for text in ["work for 200 hours, then sleep", "a 10000 minute journey from calm to wild"] {
        assert!(story(text, None).unwrap_err().to_string().contains("1 to 1440"), "{text}");
    }
}

#[test]
fn bad_input_is_refused_by_name_in_both_languages() {
    let told = |text: &str| Outline::Story { text: text.into() };
    let drawn = |points: &[(f32, f32)]| Outline::Curve { curve: curve(points) };
    for (outline, minutes, english, chinese) in [
        (told(" \n"), None, "empty", "空"),
        (told(&"a".repeat(2001)), None, "2000 characters", "2000"),
        (told("calm"), Some(0.0), "cannot last 0", "不能是 0"),
        (told("calm"), Some(10_000.0), "cannot last 10000", "不能是 10000"),
        (told("calm"), Some(f64::NAN), "cannot last NaN", "不能是"),
        (drawn(&[]), None, "two points", "两个"),
        (drawn(&[(0.5, 0.5)]), None, "two points", "两个"),
        (drawn(&[(0.5, 0.1), (0.5, 0.9)]), None, "two points", "两个"),
        (drawn(&[(1.0, 0.5), (0.0, 0.5)]), None, "in order of time", "按时间"),
        (drawn(&[(0.0, f32::NAN), (1.0, 0.5)]), None, "from 0 to 1", "0 到 1"),
        (drawn(&[(0.0, 0.5); 201]), None, "at most 200", "200"),
        (Outline::Route { stops: vec![TrackId(1)] }, None, "from 2 to 6", "2 到 6"),
    ] {
        for (locale, cause) in [(Locale::En, english), (Locale::Zh, chinese)] {
            let request = JourneyRequest { locale, ..request(outline.clone(), minutes) };
            let message = limits::check(&request).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}

#[test]
fn a_curve_is_named_by_its_shape() {
    for (points, title, stages) in [
        (&[(0.0, 0.1), (1.0, 0.9)][..], "From still to intense", "Rise Rise"),
        (
            &[(0.0, 0.3), (0.4, 0.9), (0.7, 0.9), (1.0, 0.3)],
            "From calm through intense to calm",
            "Rise Peak Descent",
        ),
        (&[(0.0, 0.5), (1.0, 0.5)], "All steady", "Cruise Cruise"),
    ] {
        let curve = curve(points);
        let brief =
            Brief::curve(&curve, &request(Outline::Curve { curve: curve.clone() }, Some(45.0)));
        let names: Vec<_> = brief.itinerary.stages.iter().map(|stage| &*stage.name).collect();
        assert_eq!((&*brief.itinerary.title, &*names.join(" ")), (title, stages));
        assert_eq!(brief.itinerary.requested_s, 2700.0);
    }
}
