use super::*;

#[tokio::test]
async fn names_are_found_however_they_are_typed() {
    let library = Fixture::new().await;
    let [lighthouse, helene, thunder, bangs, wide, sonata] = library
        .add([
            file("m/1.flac", 1).titled("風中的燈塔").by("林晚秋").on("绿色海岸"),
            file("m/2.flac", 2).titled("Don’t Wait").by("Hélène Müller"),
            file("m/3.flac", 3).titled("Thunder Road").by("AC/DC").on("Ultra Indigo"),
            file("m/4.flac", 4).titled("Myth").by("!!!"),
            file("m/5.flac", 5).titled("ＴＯＫＹＯ　ﾄﾞﾗｲﾌﾞ"),
            file("m/6.flac", 6).tagged(|tags| tags.composer = Some("Dvořák".into())),
        ])
        .await;
    for (found, spellings) in [
        (lighthouse, &["灯塔", "燈塔", "中的", "晚秋", "綠色", "林晚秋 灯塔"][..]),
        (lighthouse, &["dengta", "deng ta", "linwanqiu", "Lin Wanqiu", "lwq", "lvse"]),
        (
            helene,
            &["helene", "HÉLÈNE", "He\u{301}le\u{300}ne", "ｍｕｌｌｅｒ", "don't", "dont wait"],
        ),
        (thunder, &["acdc", "AC/DC", "ac dc", "under", "road thunder", "thunder & indigo"]),
        (bangs, &["!!!"]),
        (wide, &["tokyo", "ドライブ"]),
        (sonata, &["dvorak"]),
    ] {
        for typed in spellings {
            assert_eq!(library.search(typed).await, [found], "{typed}");
        }
    }
    for typed in ["rain", "塔灯", "thunder helene", "%", "_"] {
        assert_eq!(library.search(typed).await, [], "{typed}");
    }
}

#[tokio::test]
async fn lyrics_are_found_by_any_part_of_a_line() {
    let library = Fixture::new().await;
    let [chinese, english] = library
        .add([
            file("m/1.flac", 1).singing("月光落在舊碼頭\n我們沒有說再見"),
            file("m/2.flac", 2).singing("The café is closing\nand the harbour sleeps"),
        ])
        .await;
    for typed in ["码头", "碼頭", "光落", "没有说再见"] {
        assert_eq!(library.search(typed).await, [chinese], "{typed}");
    }
    for typed in ["cafe is", "HARBOUR", "the harb"] {
        assert_eq!(library.search(typed).await, [english], "{typed}");
    }
    assert_eq!(library.search("sleeps harbour").await, []);

    library.reread(english, file("m/2.flac", 2).singing("A different song")).await;
    assert_eq!(library.search("harbour").await, []);
    assert_eq!(library.search("different").await, [english]);
}

#[tokio::test]
async fn the_best_match_comes_first() {
    let library = Fixture::new().await;
    let [sung, artist, start, whole] = library
        .add([
            file("m/1.flac", 1).singing("down by the river"),
            file("m/2.flac", 2).by("Big River"),
            file("m/3.flac", 3).titled("River Song"),
            file("m/4.flac", 4).titled("River"),
        ])
        .await;
    assert_eq!(library.search("river").await, [whole, start, artist, sung]);
}

#[tokio::test]
async fn albums_artists_and_genres_are_folded_as_tracks_are() {
    let library = Fixture::new().await;
    let [track, ..] = library
        .add([
            file("m/1.flac", 1).by("張國榮").on("常在心頭").genre("Cantopop"),
            file("m/2.flac", 2).by("Ada").on("Other").genre("Jazz"),
            file("m/3.flac", 3).genre("jazz"),
        ])
        .await;
    let row = library.row(track).await;
    for typed in ["国荣", "zhang guo", "zgr"] {
        assert_eq!(library.find_artists(typed).await.unwrap(), row.artist_ids, "{typed}");
    }
    assert_eq!(library.find_artists("心头").await.unwrap(), []);
    assert_eq!(library.find_albums("心头").await.unwrap(), [row.album_id.unwrap()]);
    assert_eq!(library.genres().await.unwrap(), ["Cantopop", "Jazz"]);
}

#[tokio::test]
async fn what_is_typed_is_never_syntax() {
    let library = Fixture::new().await;
    library.add([file("m/1.flac", 1).singing("one two three")]).await;
    for typed in
        ["\"", "one OR four", "NEAR(one three)", "words:one", "zzz*", "'; --", "\0", "\u{301}"]
    {
        assert_eq!(library.search(typed).await, [], "{typed:?}");
    }
    let query = TrackQuery { search: "a".repeat(1001), ..Default::default() };
    let refusal = library.track_ids(DEFAULT_PROFILE, &query).await.unwrap_err();
    assert!(refusal.to_string().contains("at most 1000"), "{refusal}");
}

#[tokio::test]
async fn sorting_puts_chinese_by_its_pinyin_and_the_unknown_last() {
    let library = Fixture::new().await;
    let [zoe, lin, nobody, emile] = library
        .add([
            file("m/1.flac", 1).by("Zoe"),
            file("m/2.flac", 2).by("林晚秋"),
            file("m/3.flac", 3),
            file("m/4.flac", 4).by("Émile"),
        ])
        .await;
    let sorted = async |by, descending| {
        let query = TrackQuery { sort: Some(Sort { by, descending }), ..Default::default() };
        library.track_ids(DEFAULT_PROFILE, &query).await.unwrap()
    };
    assert_eq!(sorted(SortKey::Artist, true).await, [zoe, lin, emile, nobody]);
    assert_eq!(sorted(SortKey::Artist, false).await, [emile, lin, zoe, nobody]);

    // The order that is kept in memory follows changes.
    let [mia] = library.add([file("m/5.flac", 5).by("Mia")]).await;
    library.reread(zoe, file("m/1.flac", 1).by("Abe")).await;
    library.remove_tracks(&[emile]).await.unwrap();
    assert_eq!(sorted(SortKey::Artist, false).await, [zoe, lin, mia, nobody]);

    library.signal(mia, SignalKind::Play).await;
    library.hear(nobody).await;
    assert_eq!(sorted(SortKey::Plays, true).await[0], mia);
    assert_eq!(sorted(SortKey::Bpm, false).await[0], nobody);
    assert_eq!(sorted(SortKey::Key, true).await[0], nobody);
}
