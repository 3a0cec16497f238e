use segue_domain::{Counted, Inquiry, Period};

use super::*;

async fn reply(fixture: &Fixture, inquiry: Inquiry, parts: Vec<Part>, locale: Locale) -> String {
    let plan = Plan { inquiry: Some(inquiry), locale, ..plan(parts) };
    fixture.selector().await.inform(&plan).await.unwrap().reply
}

#[tokio::test]
async fn each_question_is_answered_in_both_languages() {
    let fixture = Fixture::with_history().await;
    fixture.signal("Jetty 1", SignalKind::Dislike, 1, 0).await;
    let count = |of| Inquiry::Count { of };
    let jazz = || vec![want(concept("jazz"))];
    let flint = || want(fixture.title("Flint 2"));
    let this_week = vec![want(Wish::Played { period: Period::past_days(7) })];
    let attic = vec![want(Wish::Folder { name: "Attic".into() })];
    for (inquiry, parts, en, zh) in [
        (count(Counted::Tracks), vec![], "54 tracks, 9 albums and 9 artists", "54 首歌、9 张专辑"),
        (count(Counted::Tracks), vec![want(fixture.artist("Gus"))], "2 tracks by Gus", "2 首Gus"),
        (count(Counted::Tracks), vec![lean(concept("reggae"))], "No track", "没有符合"),
        (count(Counted::Tracks), attic, "folder called “Attic”", "“Attic”的文件夹"),
        (count(Counted::Artists), jazz(), "3 artists", "3 位艺人"),
        (count(Counted::Albums), vec![want(fixture.artist("Cleo"))], "2 albums", "2 张专辑"),
        (Inquiry::TotalLength, vec![], "3.1 hours", "3.1 小时"),
        (Inquiry::TotalLength, vec![want(fixture.artist("Bram"))], "20 min", "20 分钟"),
        (Inquiry::Genres, vec![], "jazz (32), rock (14), hip-hop (6)", "爵士（32 首）"),
        (Inquiry::Artists, vec![], "Ada (20), Cleo (7)", "Ada（20 首）"),
        (Inquiry::Albums, jazz(), "Dawn (20), Embers (6), Keel (6)", "Dawn（20 首）"),
        (Inquiry::TopArtists, vec![], "Cleo (13 plays), Ada (6 plays).", "Cleo（13 次）"),
        (Inquiry::TopGenres, this_week, "jazz (6 plays), rock (one play).", "爵士（6 次）"),
        (Inquiry::TopArtists, vec![want(concept("hip-hop"))], "no plays", "播放记录"),
        (Inquiry::AboutListener, vec![], "3 different tracks, 19 times", "一共 19 次"),
        (Inquiry::NowPlaying, vec![], "Nothing is playing", "没有在播放"),
        (
            Inquiry::NowPlaying,
            vec![flint()],
            "Now playing “Flint 2”: by Cleo",
            "正在播放《Flint 2》",
        ),
        (
            Inquiry::About,
            vec![flint()],
            "from 1994 · tagged Rock · 3:27 long · played 13 times",
            "听过 13 次",
        ),
        (
            Inquiry::About,
            vec![want(fixture.artist("Cleo"))],
            "from 1994–1995 · tagged rock",
            "《Flint 2》",
        ),
        (Inquiry::About, vec![want(fixture.album("Ivy"))], "Ivy, Finn, 1996: 6 tracks", "共 6 首"),
        (Inquiry::Why, vec![want(concept("rock")), flint()], "for rock. Tagged rock", "标签是摇滚"),
        (Inquiry::Why, vec![], "which track", "哪一首"),
        (Inquiry::Help, vec![], "most played", "听得最多"),
    ] {
        for (locale, expected) in [(Locale::En, en), (Locale::Zh, zh)] {
            let reply = reply(&fixture, inquiry, parts.clone(), locale).await;
            assert!(reply.contains(expected), "{inquiry:?}: {reply}");
        }
    }
}

#[tokio::test]
async fn a_new_listener_is_not_described() {
    let fixture = Fixture::new().await;
    assert!(
        reply(&fixture, Inquiry::AboutListener, Vec::new(), Locale::En)
            .await
            .starts_with("Nothing yet")
    );
    assert!(
        reply(&fixture, Inquiry::TopArtists, Vec::new(), Locale::En)
            .await
            .contains("not played anything")
    );
}

#[tokio::test]
async fn an_answer_about_some_tracks_offers_to_play_them() {
    let fixture = Fixture::new().await;
    let inquiry = Some(Inquiry::Count { of: Counted::Tracks });
    let question = Plan { inquiry, ..plan(vec![want(fixture.artist("Gus"))]) };
    let offer = fixture.selector().await.inform(&question).await.unwrap().suggestions.remove(0);
    assert_eq!(offer.label, "Play Gus");
    assert_eq!(fixture.albums(offer.plan.unwrap().parts).await, "JJ");
}
