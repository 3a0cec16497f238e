use segue_domain::{Curve, Itinerary, Locale, Outline, Plan, Stage, Step};

use super::*;

fn itinerary(title: &str) -> Itinerary {
    let step = |id, crossfade_s| Step {
        track: TrackId(id),
        pinned: false,
        skip_s: 0.5,
        play_s: 200.0,
        crossfade_s,
    };
    let steps = vec![step(1, 0.0), step(2, 4.0)];
    let dawn =
        Stage { name: "Dawn".into(), plan: Plan::default(), planned_s: 400.0, timed: false, steps };
    Itinerary {
        title: title.into(),
        outline: Outline::Story { text: "dawn".into() },
        locale: Locale::En,
        requested_s: 400.0,
        seed: 1,
        curve: Curve::default(),
        stages: vec![dawn],
        declined: Vec::new(),
        remarks: Vec::new(),
        shortfalls: Vec::new(),
    }
}

#[tokio::test]
async fn a_journey_is_its_profiles_alone() {
    let library = Fixture::new().await;
    let id = library.add_journey(DEFAULT_PROFILE, &itinerary("Mine")).await.unwrap();
    let listed = library.journeys(DEFAULT_PROFILE).await.unwrap();
    assert_eq!((listed[0].id, listed[0].tracks, listed[0].duration_s), (id, 2, 396.0));

    let guest = library.profile_named("Guest").await.unwrap();
    assert!(library.journeys(guest).await.unwrap().is_empty());
    assert!(matches!(library.journey(guest, id).await, Err(Error::NotFound { .. })));
}

#[tokio::test]
async fn a_blank_title_is_refused_and_changes_nothing() {
    let library = Fixture::new().await;
    let id = library.add_journey(DEFAULT_PROFILE, &itinerary("Kept")).await.unwrap();
    assert!(matches!(library.replace_journey(id, &itinerary(" ")).await, Err(Error::Refused(_))));
    assert_eq!(library.journey(DEFAULT_PROFILE, id).await.unwrap(), itinerary("Kept"));
}

#[tokio::test]
async fn a_restore_brings_a_deleted_journey_back() {
    let library = Fixture::new().await;
    let id = library.add_journey(DEFAULT_PROFILE, &itinerary("Kept")).await.unwrap();
    let backup = backups::backup(&library, "backup.db").await;
    library.delete_journey(id).await.unwrap();
    assert!(library.journeys(DEFAULT_PROFILE).await.unwrap().is_empty());
    backups::restore(library.dir(), &backup).await.unwrap();
    assert_eq!(library.journey(DEFAULT_PROFILE, id).await.unwrap(), itinerary("Kept"));
}

#[tokio::test]
async fn a_deleted_journey_is_put_back_under_its_id() {
    let library = Fixture::new().await;
    let id = library.add_journey(DEFAULT_PROFILE, &itinerary("Kept")).await.unwrap();
    let listed = library.journeys(DEFAULT_PROFILE).await.unwrap();
    let deletion = library.delete_journey(id).await.unwrap();
    library.reverse(DEFAULT_PROFILE, deletion).await.unwrap();
    assert_eq!(library.journeys(DEFAULT_PROFILE).await.unwrap(), listed);
    assert_eq!(library.journey(DEFAULT_PROFILE, id).await.unwrap(), itinerary("Kept"));
}
