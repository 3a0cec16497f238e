use segue_domain::{Label, LabelSource};

use super::*;

#[tokio::test]
async fn edits_win_over_tags_until_they_are_reverted() {
    let library = Fixture::new().await;
    let scanned = file("m/a.flac", 1).by("Ada").on("First").genre("Pop");
    let [a, b] = library.add([scanned.clone(), file("m/b.flac", 2)]).await;
    let many = Edit {
        artists: Some(vec![" Bo ".into(), "".into(), "Bo".into()]),
        labels: [(Facet::Genre, vec!["Jazz".into()])].into(),
        ..Default::default()
    };
    library.edit_tracks(&[a, b], &many).await.unwrap();
    let one = Edit { title: Some("1999".into()), album: Some("".into()), ..Default::default() };
    library.edit_tracks(&[a], &one).await.unwrap();

    library.reread(a, scanned).await;

    let row = library.row(a).await;
    assert_eq!((&*row.title, row.album), ("1999", None));
    assert_eq!((row.artists, row.genres), (vec!["Bo".to_owned()], vec!["Jazz".to_owned()]));
    assert_eq!(library.search("bo").await.len(), 2);

    library.revert_edits(&[a]).await.unwrap();
    let row = library.row(a).await;
    assert_eq!((&*row.title, row.credit.as_deref()), ("a", Some("Ada")));
    assert_eq!(library.details(DEFAULT_PROFILE, a).await.unwrap().edit, None);
}

#[tokio::test]
async fn a_bad_edit_changes_nothing() {
    let library = Fixture::new().await;
    let [track] = library.add([file("m/a.flac", 1)]).await;
    let titled = |title: &str| Edit { title: Some(title.into()), ..Default::default() };
    for (tracks, edit, cause) in [
        (vec![track], titled("  "), "cannot be empty"),
        (vec![track], titled(&"x".repeat(1001)), "at most 1000"),
        (vec![track], Edit { year: Some(10_000), ..titled("x") }, "four digits"),
        (vec![track, TrackId(99)], titled("x"), "no track with the id 99"),
    ] {
        let refusal = library.edit_tracks(&tracks, &edit).await.unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert_eq!(library.row(track).await.title, "a");
}

#[tokio::test]
async fn a_facet_shows_its_strongest_source() {
    let library = Fixture::new().await;
    let [track] = library.add([file("m/a.flac", 1).genre("Pop")]).await;
    let guess = |facet, name: &str| Label {
        facet,
        name: name.into(),
        source: LabelSource::Inferred,
        confidence: 0.5,
    };
    let guesses = vec![guess(Facet::Genre, "rock"), guess(Facet::Mood, "sad")];
    library.set_inferred_labels(&[(track, guesses.clone())]).await.unwrap();
    let shown = async || {
        let labels = library.details(DEFAULT_PROFILE, track).await.unwrap().labels;
        labels.into_iter().map(|label| (label.name, label.source)).collect::<Vec<_>>()
    };
    let pop = ("Pop".to_owned(), LabelSource::File);
    assert_eq!(shown().await, [pop.clone(), ("sad".into(), LabelSource::Inferred)]);

    let seen = library.last_change().await.unwrap();
    library.set_inferred_labels(&[(track, guesses)]).await.unwrap();
    assert_eq!(library.last_change().await.unwrap(), seen);

    let no_mood = Edit { labels: [(Facet::Mood, vec![])].into(), ..Default::default() };
    library.edit_tracks(&[track], &no_mood).await.unwrap();
    assert_eq!(shown().await, [pop]);
}

#[tokio::test]
async fn a_merged_spelling_holds_for_later_files_and_can_be_undone() {
    let library = Fixture::new().await;
    let [jay, chou] =
        library.add([file("m/a.flac", 1).by("Jay"), file("m/b.flac", 2).by("周杰倫")]).await;
    let (from, into) =
        (library.row(jay).await.artist_ids[0], library.row(chou).await.artist_ids[0]);

    library.merge_artists(from, into).await.unwrap();
    let [later, simplified] =
        library.add([file("m/c.flac", 3).by("JAY"), file("m/d.flac", 4).by("周杰伦")]).await;

    let artists = library.artists().await.unwrap();
    assert_eq!(
        (artists.len(), artists[0].tracks, &artists[0].merged),
        (1, 4, &vec!["Jay".to_owned()])
    );
    assert_eq!(library.row(later).await.artists, ["周杰倫"]);
    assert_eq!(library.artist(from).await.unwrap().id, into);
    assert_eq!(library.search("jay").await.len(), 2);
    assert!(library.merge_artists(into, from).await.is_err());

    library.unmerge_artist(into).await.unwrap();
    assert_eq!(library.within(Scope::Artist(from)).await, [jay, later]);
    assert_eq!(library.within(Scope::Artist(into)).await, [chou, simplified]);
}

#[tokio::test]
async fn a_removed_track_stays_out_through_a_rescan_and_comes_back_in_its_playlists() {
    let library = Fixture::new().await;
    let [a, b, c] = library.add([1, 2, 3].map(|n| file(&format!("m/{n}.flac"), n))).await;
    let list = library.create_playlist(DEFAULT_PROFILE, "Mine", &[a, b, c]).await.unwrap();

    library.remove_tracks(&[a]).await.unwrap();
    library.reread(a, file("m/1.flac", 1)).await;
    library.set_playlist_tracks(list, &[c, b]).await.unwrap();

    assert_eq!(library.within(Scope::All).await, [b, c]);
    assert_eq!(library.within(Scope::Removed).await, [a]);
    assert_eq!(library.facts(&encoders(), &[a]).await.unwrap(), []);
    library.bring_back(&[a]).await.unwrap();
    assert_eq!(library.playlist_tracks(list).await.unwrap(), [c, b, a]);
}

#[tokio::test]
async fn an_exclusion_covers_its_folder_or_genre_and_nothing_else() {
    let library = Fixture::new().await;
    let tracks = library
        .add([
            file("m/books/x/a.mp3", 1),
            file("m/bookshop/a.mp3", 2).genre("Pop"),
            file("m/a.mp3", 3).genre("Pop").genre("CHRISTMAS"),
        ])
        .await;
    let excluded = async || {
        let facts = library.facts(&encoders(), &tracks).await.unwrap();
        facts.iter().map(|track| track.excluded).collect::<Vec<_>>()
    };
    let books = Exclusion::Folder { path: place("m/books") };
    let christmas = Exclusion::Genre { name: "Christmas".into() };

    library.exclude(&books).await.unwrap();
    library.exclude(&christmas).await.unwrap();
    assert_eq!(excluded().await, [true, false, true]);

    library.include(&christmas).await.unwrap();
    assert_eq!(excluded().await, [true, false, false]);
    assert_eq!(library.exclusions().await.unwrap(), [books]);
}
