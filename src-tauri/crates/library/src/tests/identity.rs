//! What hangs on a track stays with it, whatever becomes of its file.

use segue_domain::Span;

use super::*;

#[tokio::test]
async fn everything_follows_a_file_that_is_moved_renamed_and_retagged() {
    let library = Fixture::new().await;
    let [track] = library.add([file("m/a.flac", 1).by("Old")]).await;
    library.signal(track, SignalKind::Like).await;
    library.signal(track, SignalKind::Play).await;
    library.hear(track).await;
    let list = library.create_playlist(DEFAULT_PROFILE, "Mine", &[track]).await.unwrap();
    library.edit_tracks(&[track], &Edit { year: Some(1999), ..Default::default() }).await.unwrap();

    assert_eq!(library.reread(track, file("m/new/b.flac", 1).by("New")).await, [track]);

    let row = library.row(track).await;
    assert_eq!((row.path, &*row.title), (place("m/new/b.flac"), "b"));
    assert_eq!((row.liked, row.plays, row.year, row.bpm), (true, 1, Some(1999), Some(Bpm(120.0))));
    assert_eq!(library.fact(track).await.embedding, Some(analysed(track).embedding));
    assert_eq!(library.playlist_tracks(list).await.unwrap(), [track]);
    assert_eq!(library.search("new").await, [track]);
    assert_eq!(library.search("old").await, []);
    assert_eq!(library.artists().await.unwrap().len(), 1);
}

#[tokio::test]
async fn new_audio_in_a_file_is_analysed_again() {
    let library = Fixture::new().await;
    let [track] = library.add([file("m/a.flac", 1)]).await;
    library.hear(track).await;
    library.signal(track, SignalKind::Like).await;

    library.reread(track, file("m/a.flac", 2)).await;

    let row = library.row(track).await;
    assert_eq!((row.liked, row.bpm, row.duration_s), (true, None, Some(180.0)));
    assert_eq!(library.unanalysed(&encoders().acoustic).await.unwrap(), 1);
}

#[tokio::test]
async fn two_files_that_swap_names_keep_their_own_likes() {
    let library = Fixture::new().await;
    let [a, b] = library.add([file("m/a.flac", 1), file("m/b.flac", 2)]).await;
    library.signal(a, SignalKind::Like).await;

    let swap = vec![
        FileChange::Read { known: Some(library.file_of(a).await), file: file("m/b.flac", 1) },
        FileChange::Read { known: Some(library.file_of(b).await), file: file("m/a.flac", 2) },
    ];
    library.apply(swap).await.unwrap();

    assert_eq!(library.tracks_at(&place("m/b.flac")).await.unwrap(), [a]);
    assert_eq!(library.within(Scope::Liked).await, [a]);
    assert_eq!(library.counts().await.unwrap().available, 2);
}

#[tokio::test]
async fn a_file_that_two_scans_both_find_is_catalogued_once() {
    let library = Fixture::new().await;
    let first = library.add([file("m/a.flac", 1)]).await;
    assert_eq!(library.add([file("m/a.flac", 1)]).await, first);
    assert_eq!(library.counts().await.unwrap().tracks, 1);
}

#[tokio::test]
async fn copies_share_a_like_and_stand_in_for_each_other() {
    let library = Fixture::new().await;
    let [one, copy, other] =
        library.add([file("m/a.flac", 1), file("m/copy.flac", 1), file("m/b.flac", 2)]).await;
    library.signal(one, SignalKind::Like).await;
    let list = library.create_playlist(DEFAULT_PROFILE, "Mine", &[one, other]).await.unwrap();
    assert!(library.row(copy).await.liked && !library.row(other).await.liked);
    assert_eq!(library.within(Scope::Liked).await, [one]);

    library.lose(one).await;

    assert_eq!(library.within(Scope::Liked).await, [copy]);
    assert_eq!(library.playlist_tracks(list).await.unwrap(), [copy, other]);
    assert_eq!(library.playables(&[one]).await.unwrap()[0].path, place("m/copy.flac"));
}

#[tokio::test]
async fn tracks_found_to_sound_the_same_become_one_recording() {
    let library = Fixture::new().await;
    let [flac, mp3] = library.add([file("m/a.flac", 1), file("m/a.mp3", 2)]).await;
    library.signal(mp3, SignalKind::Dislike).await;

    let heard = |track, key| Analysed {
        print: Some(crate::Print { bytes: vec![1, 2, 3], keys: vec![key, 7] }),
        ..analysed(track)
    };
    let results = vec![heard(flac, 1), heard(mp3, 2)];
    library.store_analysis(&encoders().acoustic, results, |a, b| a == b).await.unwrap();
    library.reread(mp3, file("m/renamed.mp3", 2)).await;

    assert!(library.row(flac).await.disliked);
    assert_eq!(library.fact(flac).await.recording, library.fact(mp3).await.recording);
}

#[tokio::test]
async fn a_cue_sheet_that_goes_and_comes_back_keeps_its_tracks() {
    let library = Fixture::new().await;
    let whole = file("m/live.flac", 1);
    let part =
        |start_s, end_s| ScannedTrack { span: Span { start_s, end_s }, ..whole.tracks[0].clone() };
    let cut =
        ScannedFile { tracks: vec![part(0.0, Some(90.0)), part(90.0, None)], ..whole.clone() };
    let read = vec![FileChange::Read { known: None, file: cut.clone() }];
    let parts = library.apply(read).await.unwrap().concat();
    library.signal(parts[1], SignalKind::Like).await;
    assert!(!library.row(parts[0]).await.liked);

    let uncut = library.reread(parts[0], whole.clone()).await;
    assert_eq!(library.within(Scope::All).await, uncut);

    assert_eq!(library.reread(uncut[0], cut).await, parts);
    assert_eq!(library.within(Scope::Liked).await, [parts[1]]);
}

#[tokio::test]
async fn an_offline_root_comes_back_whole_at_a_new_place() {
    let library = Fixture::new().await;
    let root = library.add_root(&place("m")).await.unwrap().id;
    let [inside, beside] = library.add([file("m/x/a.flac", 1).on("X"), file("m2/b.flac", 2)]).await;
    library.signal(inside, SignalKind::Like).await;

    library.set_root_online(root, false).await.unwrap();
    assert!(!library.row(inside).await.available && library.row(beside).await.available);
    assert_eq!(library.counts().await.unwrap().tracks, 2);

    library.relocate_root(root, &place("nas/音乐")).await.unwrap();
    library.set_root_online(root, true).await.unwrap();
    let row = library.row(inside).await;
    assert_eq!((row.path, row.available, row.liked), (place("nas/音乐/x/a.flac"), true, true));
    assert_eq!(library.row(beside).await.path, place("m2/b.flac"));
}

#[tokio::test]
async fn a_removed_root_leaves_the_library_and_returns_with_its_likes() {
    let library = Fixture::new().await;
    let root = library.add_root(&place("m")).await.unwrap().id;
    let [track] = library.add([file("m/a.flac", 1)]).await;
    library.signal(track, SignalKind::Like).await;

    library.remove_root(root).await.unwrap();
    assert_eq!(library.within(Scope::All).await, []);

    library.apply(vec![FileChange::Back(library.file_of(track).await)]).await.unwrap();
    assert_eq!(library.within(Scope::Liked).await, [track]);
}

#[tokio::test]
async fn roots_never_nest() {
    let library = Fixture::new().await;
    let inner = library.add_root(&place("m/jazz")).await.unwrap();
    assert_eq!(library.add_root(&place("m/jazz/bebop")).await.unwrap(), inner);
    let outer = library.add_root(&place("m")).await.unwrap();
    assert_eq!(library.roots().await.unwrap(), [outer]);
}

#[cfg(unix)]
#[tokio::test]
async fn a_path_that_is_not_unicode_is_kept_exactly() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    let library = Fixture::new().await;
    let names: [&[u8]; 3] = [b"\xb7\xe7.mp3", "\u{fffd}00b7.mp3".as_bytes(), b"100%_\"'.mp3"];
    for (audio, name) in (1..).zip(names) {
        let path = place("m").join(OsStr::from_bytes(name));
        let [track] = library.add([ScannedFile { path: path.clone(), ..file("a", audio) }]).await;
        assert_eq!(library.row(track).await.path, path);
        assert_eq!(library.tracks_at(&path).await.unwrap(), [track]);
    }
}

#[tokio::test]
async fn a_skipped_file_is_a_problem_until_it_is_read() {
    let library = Fixture::new().await;
    let stamp = Stamp { size: u64::MAX, modified_ns: -5, sidecars: u64::MAX - 1 };
    let (path, code, detail) = (place("m/a.flac"), "empty".into(), "it is empty".into());
    library.apply(vec![FileChange::Skipped { path, stamp, code, detail }]).await.unwrap();
    assert_eq!(library.known_problems(&place("m")).await.unwrap(), [(place("m/a.flac"), stamp)]);
    assert_eq!(library.problems().await.unwrap()[0].code, "empty");

    library.add([file("m/a.flac", 1)]).await;
    assert_eq!(library.problems().await.unwrap(), []);
}
