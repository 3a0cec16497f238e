use segue_domain::Plan;

use super::*;

#[tokio::test]
async fn the_last_word_on_a_track_holds_and_the_log_keeps_them_all() {
    let library = Fixture::new().await;
    let [track] = library.add([file("m/a.flac", 1)]).await;
    for (kind, liked, disliked) in [
        (SignalKind::Like, true, false),
        (SignalKind::Skip, true, false),
        (SignalKind::Dislike, false, true),
        (SignalKind::Clear, false, false),
    ] {
        library.signal(track, kind).await;
        let row = library.row(track).await;
        assert_eq!((row.liked, row.disliked), (liked, disliked), "{kind:?}");
        assert_eq!(library.within(Scope::Disliked).await.len(), usize::from(disliked));
    }
    assert_eq!(library.signals(DEFAULT_PROFILE).await.unwrap().len(), 4);
    assert!(
        sqlx::query("UPDATE signals SET kind = 'like'").execute(&library.writer).await.is_err()
    );
}

#[tokio::test]
async fn history_comes_in_pages_with_the_latest_first() {
    let library = Fixture::new().await;
    let [a, b] = library.add([file("m/a.flac", 1), file("m/b.flac", 2)]).await;
    for (track, kind) in
        [(a, SignalKind::Play), (a, SignalKind::Like), (b, SignalKind::Skip), (b, SignalKind::Play)]
    {
        library.signal(track, kind).await;
    }
    let first = library.history(DEFAULT_PROFILE, None, 2).await.unwrap();
    let rest = library.history(DEFAULT_PROFILE, Some(first[1].no), 2).await.unwrap();
    let heard: Vec<_> =
        first.iter().chain(&rest).map(|entry| (entry.track.id, entry.kind)).collect();
    assert_eq!(heard, [(b, SignalKind::Play), (b, SignalKind::Skip), (a, SignalKind::Play)]);
}

#[tokio::test]
async fn collections_keep_their_order_and_saving_twice_adds_once() {
    let library = Fixture::new().await;
    let [a, b] = library.add([file("m/a.flac", 1), file("m/b.flac", 2)]).await;
    let fixed = library.create_playlist(DEFAULT_PROFILE, "Fixed", &[b, a, b]).await.unwrap();
    let live =
        library.create_live_playlist(DEFAULT_PROFILE, "Live", &Plan::default()).await.unwrap();
    library.signal(a, SignalKind::Save).await;
    library.signal(a, SignalKind::Save).await;
    library.rename_playlist(fixed, "Renamed").await.unwrap();
    library.reorder_playlists(&[live]).await.unwrap();

    let lists = library.playlists(DEFAULT_PROFILE).await.unwrap();
    let shown: Vec<_> = lists.iter().map(|l| (&*l.name, l.tracks, l.cover, l.is_default)).collect();
    assert_eq!(
        shown,
        [("Live", 0, None, false), ("Saved", 1, Some(a), true), ("Renamed", 3, Some(b), false)]
    );
    assert_eq!(lists[0].plan, Some(Plan::default()));
    assert!(matches!(library.add_to_playlist(live, &[a]).await, Err(Error::Refused(_))));

    library.delete_playlist(fixed).await.unwrap();
    assert!(matches!(library.playlist_tracks(fixed).await, Err(Error::NotFound { .. })));
}

#[tokio::test]
async fn profiles_share_the_music_and_nothing_else() {
    let library = Fixture::new().await;
    let [track] = library.add([file("m/a.flac", 1)]).await;
    let zoe = library.profile_named("Zoë").await.unwrap();
    assert_eq!(library.profile_named(" zoe ").await.unwrap(), zoe);
    let signals =
        [SignalKind::Like, SignalKind::Save].map(|kind| Signal { track, kind, at: Timestamp(1) });
    library.record(zoe, &signals).await.unwrap();
    library.ask(zoe, "I hate jazz", vec![dislike("jazz", "I hate jazz")]).await;

    assert!(library.track(zoe, track).await.unwrap().liked && !library.row(track).await.liked);
    assert_eq!(library.preferences(zoe).await.unwrap().len(), 1);
    assert_eq!(library.preferences(DEFAULT_PROFILE).await.unwrap(), []);
    assert_eq!(library.playlists(DEFAULT_PROFILE).await.unwrap(), []);
    assert!(library.rename_profile(zoe, "default").await.is_err());
    assert!(library.delete_profile(DEFAULT_PROFILE).await.is_err());

    library.delete_profile(zoe).await.unwrap();
    assert_eq!(library.signals(zoe).await.unwrap(), []);
    assert_eq!(library.playlists(zoe).await.unwrap(), []);
    assert_ne!(library.profile_named("Zoë").await.unwrap(), zoe);
}

#[tokio::test]
async fn imported_history_counts_once_and_never_overrules_the_listener() {
    let library = Fixture::new().await;
    let [loved, hated, judged] =
        library.add([1, 2, 3].map(|n| file(&format!("m/{n}.flac"), n))).await;
    library.signal(judged, SignalKind::Dislike).await;
    let rated = |track, rating, plays| ImportedHistory {
        track,
        rating: Some(rating),
        plays,
        last_played: None,
    };
    let history = [rated(loved, 0.8, 40), rated(hated, 0.2, 0), rated(judged, 1.0, 0)];

    library.import_history(DEFAULT_PROFILE, &history).await.unwrap();
    let log = library.signals(DEFAULT_PROFILE).await.unwrap();
    let exported = library.export_history(DEFAULT_PROFILE).await.unwrap();
    library.import_history(DEFAULT_PROFILE, &history).await.unwrap();
    library.import_history(DEFAULT_PROFILE, &exported).await.unwrap();

    assert_eq!(library.signals(DEFAULT_PROFILE).await.unwrap(), log);
    assert_eq!(exported, [history[0], history[1], rated(judged, 0.2, 0)]);
    assert_eq!(library.within(Scope::Liked).await, [loved]);
    assert_eq!(library.row(loved).await.plays, 40);
}
