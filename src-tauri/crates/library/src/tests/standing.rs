//! Every reader of the log agrees on what stands.

use std::collections::HashSet;

use segue_domain::Opinion;

use super::*;

const HOUR_MS: i64 = 3_600_000;

async fn opinions(library: &Library, log: &mut SignalLog) -> Vec<Opinion> {
    library.catch_up(DEFAULT_PROFILE, log).await.unwrap();
    log.opinions.clone()
}

#[tokio::test]
async fn the_last_word_on_any_copy_holds_for_rows_lists_ranking_the_graph_and_the_player() {
    let library = Fixture::new().await;
    let [one, copy] = library.add([file("m/a.flac", 1), file("m/copy.flac", 1)]).await;
    let mut log = SignalLog::default();
    for (track, kind) in [
        (one, SignalKind::Dislike),
        (copy, SignalKind::Like),
        (one, SignalKind::Clear),
        (copy, SignalKind::Dislike),
    ] {
        library.signal(track, kind).await;
        let expected = (kind == SignalKind::Like, kind == SignalKind::Dislike);
        let row = library.row(one).await;
        assert_eq!((row.liked, row.disliked), expected);
        let liked = library.within(Scope::Liked).await;
        let disliked = library.within(Scope::Disliked).await;
        assert_eq!((liked == [track], disliked == [track]), expected);
        let [opinion] = opinions(&library, &mut log).await[..] else { panic!("one recording") };
        assert_eq!((opinion.liked_at.is_some(), opinion.disliked_at.is_some()), expected);
        let standings = library.listeners().await.unwrap().remove(0).standings;
        assert_eq!(Vec::from_iter(standings.iter().map(|s| (s.liked, s.disliked))), [expected; 2]);
        let unwelcome = library.unwelcome(DEFAULT_PROFILE, Timestamp(0)).await.unwrap();
        assert_eq!(unwelcome == HashSet::from([one, copy]), expected.1);
    }
}

#[tokio::test]
async fn a_track_is_saved_for_as_long_as_it_is_in_the_default_collection() {
    let library = Fixture::new().await;
    let [a, b, c] = library.add([1, 2, 3].map(|n| file(&format!("m/{n}.flac"), n))).await;
    let mut log = SignalLog::default();
    let mut expect_saved = async |expected: &[TrackId]| {
        let mut opinions = opinions(&library, &mut log).await;
        opinions.retain(|opinion| opinion.saved_at.is_some());
        assert_eq!(Vec::from_iter(opinions.iter().map(|opinion| opinion.track)), expected);
        let mut standings = library.listeners().await.unwrap().remove(0).standings;
        standings.retain(|standing| standing.saved);
        assert_eq!(Vec::from_iter(standings.iter().map(|standing| standing.track)), expected);
    };
    library.signal(a, SignalKind::Save).await;
    library.signal(b, SignalKind::Save).await;
    expect_saved(&[a, b]).await;

    let saved = library.playlists(DEFAULT_PROFILE).await.unwrap()[0].id;
    library.set_playlist_tracks(saved, &[b, c]).await.unwrap();
    expect_saved(&[b, c]).await;
    let in_a_year = Timestamp(365 * Timestamp::MS_PER_DAY);
    let home = library.home(DEFAULT_PROFILE, in_a_year).await.unwrap();
    assert_eq!(Vec::from_iter(home.rediscover.iter().map(|track| track.id)), [b]);

    library.clear_opinions(DEFAULT_PROFILE, &[b]).await.unwrap();
    expect_saved(&[c]).await;
    library.delete_playlist(saved).await.unwrap();
    expect_saved(&[]).await;
}

#[tokio::test]
async fn a_rest_lasts_two_hours_unless_it_is_cleared() {
    let library = Fixture::new().await;
    let [track] = library.add([file("m/a.flac", 1)]).await;
    let is_resting = async |hours: i64| {
        let now = Timestamp(1000 + hours * HOUR_MS);
        library.unwelcome(DEFAULT_PROFILE, now).await.unwrap().contains(&track)
    };
    library.signal(track, SignalKind::Later).await;
    assert!(is_resting(1).await && !is_resting(2).await);
    library.signal(track, SignalKind::Clear).await;
    assert!(!is_resting(1).await);
}

#[tokio::test]
async fn what_was_only_shown_is_pruned_by_number_and_by_age() {
    let library = Fixture::new().await;
    let [track] = library.add([file("m/a.flac", 1)]).await;
    library.signal(track, SignalKind::Like).await;
    library.signal(track, SignalKind::Play).await;
    let mut log = SignalLog::default();
    for (times, day, kept) in [(6000, 0, 6000), (1, 1, 5000), (3, 30, 5003), (1, 70, 4)] {
        let at = Timestamp(day * Timestamp::MS_PER_DAY);
        let shown = vec![Signal { track, kind: SignalKind::Shown, at }; times];
        library.record(DEFAULT_PROFILE, &shown).await.unwrap();
        library.catch_up(DEFAULT_PROFILE, &mut log).await.unwrap();
        assert_eq!(log.signals.len(), 2 + kept, "on day {day}");
    }
    let row = library.row(track).await;
    assert_eq!((row.liked, row.plays), (true, 1));
}
