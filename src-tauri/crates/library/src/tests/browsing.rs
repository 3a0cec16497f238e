use segue_domain::{Loudness, Lufs};

use super::*;

#[tokio::test]
async fn discs_make_one_album_and_namesakes_make_two() {
    let library = Fixture::new().await;
    let disc = |disc, track| {
        move |tags: &mut Tags| (tags.disc_no, tags.track_no) = (Some(disc), Some(track))
    };
    let [third, second, first, ..] = library
        .add([
            file("m/wall/CD 2/a.flac", 1).by("Ada").on("Wall (Disc 2)").tagged(disc(2, 1)),
            file("m/wall/CD 1/b.flac", 2).by("Ada").on("Wall").tagged(disc(1, 2)),
            file("m/wall/CD 1/c.flac", 3).by("Ada").by("Guest").on("Wall").tagged(disc(1, 1)),
            file("m/ada/a.flac", 4).by("Ada").on("Greatest Hits"),
            file("m/bo/a.flac", 5).by("Bo").on("Greatest Hits"),
            file("m/mix/a.flac", 6).by("Ada").on("Mix"),
            file("m/mix/b.flac", 7).by("Bo").on("Mix"),
        ])
        .await;

    let albums = library.albums(None).await.unwrap();
    let shown = albums.iter().map(|a| (&*a.title, a.artist.as_deref(), a.tracks, a.compilation));
    assert_eq!(
        shown.collect::<Vec<_>>(),
        [
            ("Greatest Hits", Some("Ada"), 1, false),
            ("Greatest Hits", Some("Bo"), 1, false),
            ("Mix", None, 2, true),
            ("Wall", Some("Ada"), 3, false),
        ]
    );
    assert_eq!(library.within(Scope::Album(albums[3].id)).await, [first, second, third]);

    let artists = library.artists().await.unwrap();
    let shown: Vec<_> = artists.iter().map(|a| (&*a.name, a.albums, a.tracks)).collect();
    assert_eq!(shown, [("Ada", 3, 5), ("Bo", 2, 2), ("Guest", 1, 1)]);
    assert_eq!(library.albums(Some(artists[1].id)).await.unwrap().len(), 2);
    assert_eq!(library.within(Scope::Artist(artists[2].id)).await, [first]);

    let counts = library.counts().await.unwrap();
    assert_eq!(
        (counts.tracks, counts.albums, counts.artists, counts.duration_s),
        (7, 4, 3, 1260.0)
    );
}

#[tokio::test]
async fn home_offers_only_what_can_and_should_be_played() {
    let library = Fixture::new().await;
    let [old, fresh, disliked, gone] =
        library.add([1, 2, 3, 4].map(|n| file(&format!("m/{n}.flac"), n))).await;
    let today = Timestamp(100 * Timestamp::MS_PER_DAY);
    for track in [old, disliked, gone] {
        library.signal(track, SignalKind::Play).await;
    }
    let just_now = Signal { track: fresh, kind: SignalKind::Play, at: today };
    library.record(DEFAULT_PROFILE, &[just_now]).await.unwrap();
    library.signal(disliked, SignalKind::Dislike).await;
    library.lose(gone).await;

    let home = library.home(DEFAULT_PROFILE, today).await.unwrap();

    let ids = |shelf: Vec<Track>| shelf.into_iter().map(|track| track.id).collect::<Vec<_>>();
    assert_eq!(ids(home.recently_played), [fresh, old]);
    assert_eq!(ids(home.recently_added), [fresh, old]);
    assert_eq!(ids(home.rediscover), [old]);
}

#[tokio::test]
async fn an_album_has_a_loudness_once_all_its_tracks_have() {
    let library = Fixture::new().await;
    let loudness = |lufs, peak| Loudness { integrated: Lufs(lufs), peak: Some(peak) };
    let tagged = |tags: &mut Tags| tags.track_loudness = Some(loudness(-10.0, 0.9));
    let [loud, quiet] = library
        .add([file("m/a.flac", 1).on("X").tagged(tagged), file("m/b.flac", 2).on("X")])
        .await;
    assert_eq!(library.playables(&[loud]).await.unwrap()[0].album_loudness, None);

    library.store_loudness(quiet, loudness(-20.0, 0.3)).await.unwrap();

    let playable = library.playables(&[quiet]).await.unwrap().remove(0);
    assert_eq!(playable.track_loudness, Some(loudness(-20.0, 0.3)));
    let album = playable.album_loudness.unwrap();
    // The mean of the powers 0.1 and 0.01.
    assert!((album.integrated.0 + 12.596).abs() < 0.01, "{album:?}");
    assert_eq!(album.peak, Some(0.9));
}

#[tokio::test]
async fn vectors_of_two_versions_never_meet() {
    let library = Fixture::new().await;
    let [a, b] = library.add([file("m/a.flac", 1).singing("la la"), file("m/b.flac", 2)]).await;
    library.hear(a).await;
    let text = encoders().text;
    assert_eq!(library.lyrics_to_embed(&text, None, 9).await.unwrap(), [(a, "la la".into())]);
    library.store_lyrics_vectors(&text, &[(a, vec![1.0])]).await.unwrap();
    assert_eq!(library.fact(a).await.lyrics_vector, Some(vec![1.0]));

    let mut next = encoders();
    (next.acoustic.version, next.text.version) = (2, 2);
    let page = library.facts_page(&next, None, 1).await.unwrap();
    assert_eq!((page.len(), &page[0].embedding, &page[0].lyrics_vector), (1, &None, &None));
    assert_eq!(library.facts_page(&next, Some(a), 9).await.unwrap()[0].id, b);
    assert_eq!(library.facts_page(&next, Some(b), 9).await.unwrap(), []);
    assert_eq!(library.unanalysed(&next.acoustic).await.unwrap(), 2);
}
