//! A reversal puts back what one change replaced, in its order, and nothing else.

use segue_domain::{Plan, PlaylistId};

use super::*;

impl Fixture {
    async fn with_tracks<const N: usize>() -> (Self, [TrackId; N]) {
        let library = Self::new().await;
        let files = std::array::from_fn(|n| file(&format!("m/{n}.flac"), n as u128));
        let tracks = library.add(files).await;
        (library, tracks)
    }

    async fn take_back(&self, reversal: Reversal) {
        self.reverse(DEFAULT_PROFILE, reversal).await.unwrap();
    }

    async fn entries(&self, playlist: PlaylistId) -> Vec<TrackId> {
        self.playlist_tracks(playlist).await.unwrap()
    }

    async fn lists(&self) -> Vec<Playlist> {
        self.playlists(DEFAULT_PROFILE).await.unwrap()
    }

    async fn give(&self, tracks: &[TrackId], kind: SignalKind) -> Reversal {
        self.rate(DEFAULT_PROFILE, tracks, kind).await.unwrap()
    }
}

#[tokio::test]
async fn entries_return_to_their_places_even_after_later_changes() {
    let (library, [a, b, c, d]) = Fixture::with_tracks().await;
    let list = library.create_playlist(DEFAULT_PROFILE, "Mine", &[c, a, b, a]).await.unwrap();
    for changed in [&[][..], &[a, a, b, c]] {
        let change = library.set_playlist_tracks(list, changed).await.unwrap();
        library.take_back(change).await;
        assert_eq!(library.entries(list).await, [c, a, b, a]);
    }

    let first = library.set_playlist_tracks(list, &[c, a, a]).await.unwrap();
    library.set_playlist_tracks(list, &[a, a, d]).await.unwrap();
    library.take_back(first).await;
    assert_eq!(library.entries(list).await, [a, b, a, d]);
}

#[tokio::test]
async fn a_deleted_or_renamed_collection_comes_back_as_it_was() {
    let (library, [a, b]) = Fixture::with_tracks().await;
    library.create_playlist(DEFAULT_PROFILE, "[\"1\"]", &[b, a]).await.unwrap();
    library.create_live_playlist(DEFAULT_PROFILE, "1999", &Plan::default()).await.unwrap();
    library.signal(a, SignalKind::Save).await;
    let before = library.lists().await;
    for list in &before {
        let renaming = library.rename_playlist(list.id, "Other").await.unwrap();
        let deletion = library.delete_playlist(list.id).await.unwrap();
        library.take_back(deletion).await;
        library.take_back(renaming).await;
        assert_eq!(library.lists().await, before);
    }

    let saved = before[0].id;
    let deletion = library.delete_playlist(saved).await.unwrap();
    library.signal(b, SignalKind::Save).await;
    library.take_back(deletion).await;
    assert_eq!((library.lists().await.len(), library.entries(saved).await), (3, vec![a, b]));
}

#[tokio::test]
async fn an_undone_rating_leaves_the_log_the_likes_and_the_saves_in_their_old_order() {
    let (library, [a, b, c, d]) = Fixture::with_tracks().await;
    library.give(&[a, b, c], SignalKind::Like).await;
    library.give(&[a, b, c], SignalKind::Save).await;
    let saved = library.lists().await[0].id;
    let log = library.signals(DEFAULT_PROFILE).await.unwrap();
    for kind in [SignalKind::Dislike, SignalKind::Later, SignalKind::Save, SignalKind::Clear] {
        let rating = match kind {
            SignalKind::Clear => library.clear_opinions(DEFAULT_PROFILE, &[b, d]).await.unwrap(),
            _ => library.give(&[b, d], kind).await,
        };
        library.take_back(rating).await;
        assert_eq!(library.within(Scope::Liked).await, [c, b, a], "{kind:?}");
        assert_eq!(library.entries(saved).await, [a, b, c], "{kind:?}");
        assert_eq!(library.signals(DEFAULT_PROFILE).await.unwrap(), log, "{kind:?}");
    }
}

#[tokio::test]
async fn an_undone_edit_gives_each_track_its_own_values_and_keeps_later_edits() {
    let library = Fixture::new().await;
    let [a, b] =
        library.add([file("m/a.flac", 1).on("Quay").genre("Pop"), file("m/b.flac", 2)]).await;
    let album = |album: &str| Edit { album: Some(album.into()), ..Default::default() };
    library.edit_tracks(&[b], &album("Mine")).await.unwrap();
    let both = Edit { labels: [(Facet::Genre, vec!["Jazz".into()])].into(), ..album("") };
    let edit = library.edit_tracks(&[a, b], &both).await.unwrap();
    library.edit_tracks(&[b], &Edit { year: Some(1999), ..Default::default() }).await.unwrap();

    library.take_back(edit).await;

    assert_eq!(library.details(DEFAULT_PROFILE, a).await.unwrap().edit, None);
    let row = library.row(b).await;
    assert_eq!((row.album.as_deref(), row.year, row.genres.len()), (Some("Mine"), Some(1999), 0));
    let revert = library.revert_edits(&[b]).await.unwrap();
    library.take_back(revert).await;
    assert_eq!(library.row(b).await, row);
}

#[tokio::test]
async fn an_undone_merge_leaves_earlier_merges_and_albums_as_they_were() {
    let library = Fixture::new().await;
    let files = [(1, "Ada"), (2, "Adda"), (3, "Bo"), (4, "Beau")].map(|(n, name)| {
        let file = file(&format!("m/{n}/a.flac"), n).by(name).on("Own");
        file.tagged(|tags| tags.album_artist = Some(name.into()))
    });
    let mut artists = Vec::new();
    for track in library.add(files).await {
        artists.push(library.row(track).await.artist_ids[0]);
    }
    library.merge_artists(artists[1], artists[0]).await.unwrap();
    library.merge_artists(artists[3], artists[2]).await.unwrap();
    let shelves = async || (library.artists().await.unwrap(), library.albums(None).await.unwrap());
    let before = shelves().await;

    let merge = library.merge_artists(artists[2], artists[0]).await.unwrap();
    library.take_back(merge).await;
    assert_eq!(shelves().await, before);
    let separation = library.unmerge_artist(artists[0]).await.unwrap();
    library.take_back(separation).await;
    assert_eq!(shelves().await, before);
}

#[tokio::test]
async fn a_removed_folder_comes_back_with_each_file_as_it_was() {
    let (library, [here, lost]) = Fixture::with_tracks().await;
    let root = library.add_root(&place("m")).await.unwrap();
    library.lose(lost).await;
    let removal = library.remove_root(root.id).await.unwrap();
    library.take_back(removal).await;
    assert_eq!(library.roots().await.unwrap()[0].path, root.path);
    assert_eq!(library.within(Scope::All).await, [here, lost]);
    assert!(library.row(here).await.available && !library.row(lost).await.available);
}
