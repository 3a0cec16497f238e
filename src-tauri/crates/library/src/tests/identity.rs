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

/// A file of 400 seconds, cut at these starts. An entry with no title is known by its number.
fn image(audio: u128, entries: &[(&str, f64)]) -> ScannedFile {
    let whole = file("m/live.flac", audio).by("Ada");
    let entry = |(place, &(title, start_s)): (usize, &(&str, f64))| {
        let end_s = entries.get(place + 1).map(|next| next.1);
        let mut track = whole.tracks[0].clone();
        track.span = Span { start_s, end_s };
        track.duration_s = Some(end_s.unwrap_or(400.0) - start_s);
        track.is_untitled = title.is_empty();
        track.tags.title = if title.is_empty() { format!("Track {place}") } else { title.into() };
        track
    };
    ScannedFile { tracks: entries.iter().enumerate().map(entry).collect(), ..whole.clone() }
}

#[tokio::test]
async fn entries_of_a_changed_cue_sheet_stay_with_their_songs() {
    const NEW: usize = usize::MAX;
    type Sheet<'a> = &'a [(&'a str, f64)];
    let titled: Sheet = &[("A", 0.0), ("B", 100.0), ("C", 200.0)];
    let untitled: Sheet = &[("", 0.0), ("", 100.0), ("", 200.0)];
    let twice: Sheet = &[("Rest", 0.0), ("B", 100.0), ("Rest", 200.0)];
    // The sheet before, the audio and the sheet after, and which former entry each entry is.
    let cases: [(Sheet, u128, Sheet, &[usize]); 8] = [
        (titled, 1, &[("Intro", 0.0), ("A", 70.0), ("B", 100.0), ("C", 200.0)], &[NEW, 0, 1, 2]),
        (titled, 1, &[("A", 0.0), ("C", 200.0)], &[0, 2]),
        (titled, 1, &[("B", 0.0), ("A", 100.0), ("Sea", 200.0)], &[0, 1, 2]),
        (titled, 1, &[("A", 0.0), ("Bee", 102.0), ("C", 201.0)], &[0, 1, 2]),
        (titled, 2, &[("Intro", 0.0), ("A", 100.0), ("B", 200.0), ("D", 300.0)], &[NEW, 0, 1, NEW]),
        (untitled, 1, &[("", 0.0), ("", 10.0), ("", 100.0), ("", 200.0)], &[NEW, 0, 1, 2]),
        (untitled, 2, untitled, &[NEW, NEW, NEW]),
        (twice, 1, &[("B", 0.0), ("Rest", 190.0)], &[1, 2]),
    ];
    for (before, audio, after, expected) in cases {
        let library = Fixture::new().await;
        let read = vec![FileChange::Read { known: None, file: image(1, before) }];
        let formers = library.apply(read).await.unwrap().concat();
        let tracks = library.reread(formers[0], image(audio, after)).await;
        let former_place = |track| formers.iter().position(|former| former == track).unwrap_or(NEW);
        assert_eq!(Vec::from_iter(tracks.iter().map(former_place)), expected, "{after:?}");
        assert_eq!(library.tracks_at(&place("m/live.flac")).await.unwrap(), tracks);
        if audio == 1 {
            assert_eq!(library.reread(tracks[0], image(1, before)).await, formers, "{after:?}");
        }
    }
}

#[tokio::test]
async fn other_audio_is_a_new_rip_only_if_it_names_the_same_song() {
    let song = |audio, artist: Option<&str>, duration_s, is_untitled| {
        let mut song =
            file("m/home.flac", audio).tagged(|tags| tags.artists.extend(artist.map(Into::into)));
        song.tracks[0].duration_s = Some(duration_s);
        song.tracks[0].is_untitled = is_untitled;
        song
    };
    for (former_artist, artist, duration_s, is_untitled, expected) in [
        (Some("Ada"), Some("ADA"), 200.0, false, true),
        (Some("Ada"), Some("Bo"), 180.0, false, false),
        (None, None, 181.0, false, true),
        (None, Some("Bo"), 200.0, false, false),
        (Some("Ada"), Some("Ada"), 180.0, true, false),
    ] {
        let library = Fixture::new().await;
        let [track] = library.add([song(1, former_artist, 180.0, false)]).await;
        let file = song(2, artist, duration_s, is_untitled);
        let is_new_rip = library.is_new_rip(library.file_of(track).await, &file).await.unwrap();
        assert_eq!(is_new_rip, expected, "{former_artist:?} to {artist:?}");
    }
}

#[tokio::test]
async fn a_row_with_the_coarse_hash_is_the_same_audio() {
    let library = Fixture::new().await;
    let [track, copy] = library.add([file("m/a.wav", 1), file("m/copy.wav", 1)]).await;
    library.hear(track).await;
    library.signal(copy, SignalKind::Like).await;

    library.reread(track, ScannedFile { coarse_hash: Some(1), ..file("m/moved.wav", 9) }).await;

    let row = library.row(track).await;
    assert_eq!((row.liked, row.bpm), (true, Some(Bpm(120.0))));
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
