//! Table tests of applying acts. Messages are written in the corpus's marks.

use segue_domain::{ArtistId, Bpm, Locale, Origin, Rating, Timestamp};

use super::*;
use crate::request::tests::{chips, read};

/// Track 1 is "Song 1" by "Singer 1", from 1991, at 100 BPM.
fn track(id: u32) -> Track {
    Track {
        id: TrackId(id),
        path: Default::default(),
        title: format!("Song {id}"),
        artists: vec![format!("Singer {id}")],
        artist_ids: vec![ArtistId(id)],
        credit: None,
        album: None,
        album_id: None,
        disc_no: None,
        track_no: None,
        genres: Vec::new(),
        year: Some(1990 + id as u16),
        duration_s: Some(200.0),
        bpm: Some(Bpm(100.0)),
        key: None,
        energy: Some(0.5),
        liked: false,
        disliked: false,
        plays: 0,
        added_at: Timestamp(0),
        available: true,
    }
}

/// The conversation after some messages. The first list is tracks 1 to 3, the next 4 to 6, and so on.
pub(crate) fn after(messages: &[&str]) -> Conversation {
    let mut conversation = Conversation::default();
    for (at, message) in (0..).zip(messages) {
        let Decision { plan, kept, is_complete, .. } = apply(&read(message), &conversation);
        let ranked = |id| RankedTrack {
            track: track(id),
            score: 1.0,
            reason: String::new(),
            stages: Vec::new(),
        };
        let tracks =
            if is_complete { kept } else { (3 * at + 1..=3 * at + 3).map(ranked).collect() };
        conversation.lists.push(Answer { intent: plan.intent, plan, tracks, ..Answer::default() });
    }
    conversation
}

/// `>>` divides the turns.
fn decide(turns: &str, playing: Option<u32>) -> Decision {
    let messages: Vec<_> = turns.split(" >> ").collect();
    let (last, earlier) = messages.split_last().unwrap();
    let is_sounding = playing.is_some();
    apply(&read(last), &Conversation { playing: playing.map(track), is_sounding, ..after(earlier) })
}

fn assert_chips(table: &[(&str, &str)]) {
    let wrong = table.iter().filter_map(|(turns, expected)| {
        let found = chips(&decide(turns, None).plan);
        (found != *expected).then(|| format!("{turns}\n  gives {found}\n  and not {expected}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>().join("\n"), "");
}

fn kept(decision: &Decision) -> Vec<u32> {
    decision.kept.iter().map(|ranked| ranked.track.id.0).collect()
}

#[test]
fn an_addition_keeps_the_topic_and_a_new_request_drops_it() {
    assert_chips(&[
        ("ask: [d sad rock] >> refine: with [d piano]", "sad + rock + piano"),
        ("ask: [d sad rock] >> ask: [d female vocals]", "sad + rock + female vocals"),
        ("ask: [d 伤感]的歌 >> ask: 要[d 女声]的", "悲伤 + 女声"),
        ("ask: [d sad rock] >> refine: same but [d jazz]", "sad + jazz"),
        ("ask: [d rock] >> refine: also some [d jazz]", "rock + jazz"),
        ("ask: [scene party] >> ask: more [>d latin]", "party + Latin"),
        ("ask: [d blues] >> refine: make it 10 songs", "blues + 10 tracks"),
        ("ask: [d rock], no [-d vocals] >> refine: [d male vocals]", "rock + male vocals"),
        ("ask: [d sad rock] >> ask: some [d jazz]", "jazz"),
        ("ask: [d sad rock] >> ask: [d piano] music", "piano"),
        ("ask: [d sad rock] >> instead: forget that, [d piano]", "piano"),
        ("ask: [d rock] >> refine: no [-d metal] >> refine: [=d metal] is fine", "rock"),
        ("ask: [d rock] >> refine: no [-d metal] >> taste: [=d metal] is fine", "rock"),
        ("ask: [d jazz] >> ask: [d rock] >> ask: [d blues] >> back: back to the [d jazz]", "jazz"),
        ("ask: [d jazz] >> ask: [d rock] >> previous: no, go back", "jazz"),
        ("ask: [d jazz] >> refine: some [d blues] too", "jazz + blues"),
        ("refine: a bit [<d gloomy]", "gloomy"),
        ("ask: [d jazz] >> refine: a bit [<d gloomy]", "jazz + less gloomy"),
        ("ask: [d jazz] >> ask: queue up [artist Kaz]", "Kaz"),
        ("ask: [d rock] >> other: [who my wife] hates [-d metal]", "rock + no metal"),
    ]);
}

#[test]
fn a_named_artist_need_not_fit_what_was_inherited() {
    for turns in
        ["ask: [d rock] >> refine: add [artist Kaz]", "ask: [d rock] >> taste: I like [artist Kaz]"]
    {
        let plan = decide(turns, None).plan;
        assert_eq!(chips(&plan), "rock + Kaz");
        assert_eq!([plan.parts[0].hard, plan.parts[1].hard], [false, false]);
    }
    assert_chips(&[
        ("ask: [artist Kaz] >> refine: also [artist Tin Harbor]", "Kaz + Tin Harbor"),
        ("ask: [artist Kaz] >> refine: how about [artist Tin Harbor]", "Tin Harbor"),
    ]);
}

#[test]
fn a_complaint_steps_away_from_the_list_in_sight() {
    assert_chips(&[
        ("ask: [d rock] >> refine: too [<d heavy]", "rock + energy under 46% + less heavy"),
        ("ask: [d rock] >> refine: too [<d slow]", "rock + over 103 BPM + less slow"),
        ("ask: [d rock] >> refine: a bit [>d faster]", "rock + over 103 BPM + fast"),
        ("ask: [d rock] >> refine: [>d older]", "rock + up to 1991"),
        ("ask: [d sad rock] >> refine: [>d happier]", "rock + happy"),
        ("ask: [d sad] songs >> refine: less [<d sad]", "sad + less sad"),
        (
            "ask: [d rock] >> refine: too [<d slow] >> refine: now too [<d fast]",
            "rock + under 97 BPM + less fast",
        ),
    ]);
    let weight = |turns| decide(turns, None).plan.parts.pop().unwrap().weight;
    let once = "ask: [d rock] >> refine: too [<d heavy]";
    assert!(
        weight(&format!("{once} >> refine: still too [<d heavy]")[..])
            > decide(once, None).plan.parts[2].weight
    );
}

#[test]
fn verdicts_keep_and_remove_tracks() {
    let both =
        decide("ask: [d jazz] >> judge: I like [item the second one], not [-item the first]", None);
    assert_eq!(chips(&both.plan), "jazz + like Song 2 + not “Song 1”");
    assert_eq!((kept(&both), both.is_complete), (vec![2], false));
    let removal = decide("ask: [d jazz] >> judge: [-item 第三首]不要", None);
    assert_eq!((kept(&removal), removal.is_complete), (vec![1, 2], true));
    assert_eq!(kept(&decide("ask: [d jazz] >> judge: drop [-item the first two]", None)), [3]);
    assert!(decide("ask: [d jazz] >> ask: play [item number 9]", None).points_at_nothing);
    let rating = decide("ask: [d jazz] >> rate: I love [item the last one]", None);
    assert_eq!(rating.commands, [Command::Rate { rating: Rating::Like, tracks: vec![TrackId(3)] }]);
    assert_eq!(rating.plan.intent, Intent::Control);
}

#[test]
fn other_tracks_are_new_ones_and_going_back_gives_the_old_list() {
    let plan = decide("ask: [d jazz] >> another: no, not that >> more: more of those", None).plan;
    let Wish::Tracks { tracks } = &plan.parts[1].wish else { panic!("{plan:?}") };
    assert_eq!((chips(&plan).as_str(), tracks.len()), ("jazz + another batch", 6));
    let three = "ask: [d rock] >> ask: [d jazz] >> ask: [d folk]";
    assert_eq!(kept(&decide(&format!("{three} >> back: go back"), None)), [4, 5, 6]);
    assert_eq!(
        kept(&decide(&format!("{three} >> back: go back >> back: go back"), None)),
        [1, 2, 3]
    );
    let first = decide(&format!("{three} >> back: back to the first list"), None);
    assert_eq!((kept(&first), chips(&first.plan)), (vec![1, 2, 3], "rock".into()));
}

#[test]
fn rejecting_what_plays_moves_on() {
    assert_eq!(
        decide("ask: [d jazz] >> judge: not [-item this one]", Some(2)).commands,
        [Command::Next]
    );
    assert_eq!(decide("ask: [d jazz] >> another: no, not that", Some(2)).plan.action, Action::Play);
    assert_eq!(decide("ask: [d jazz] >> another: no, not that", Some(9)).plan.action, Action::Show);
    let alone = decide("another: no, not that", Some(9));
    assert_eq!((alone.commands, alone.plan.intent), (vec![Command::Next], Intent::Control));
}

#[test]
fn a_remark_asks_for_no_list() {
    for last in ["taste: I hate [-d country]", "past: I used to hate [-d rap]", "chat: thanks"] {
        let plan = decide(&format!("ask: [d rock] >> {last}"), None).plan;
        assert_eq!((plan.intent, plan.parts), (Intent::GeneralChat, Vec::new()), "{last}");
    }
}

#[test]
fn every_intent_is_told() {
    for (intent, turns) in [
        (Intent::GraphSearch, "ask: [d 90s] [d jazz]"),
        (Intent::HybridSearch, "ask: music for [scene a run]"),
        (Intent::HybridSearch, "ask: like [~artist Nobody Atall]"),
        (Intent::VectorSearch, "ask: something [d dreamy]"),
        (Intent::WebSearch, "web: new releases"),
        (Intent::AcquireMusic, "download: get [item the second one]"),
        (Intent::RecommendByFavorites, "ask: [liked my likes]"),
        (Intent::RecommendByFavorites, "ask: [d rock] >> surprise: surprise me"),
        (Intent::Journey, "journey: [d calm], then [scene a run]"),
        (Intent::Information, "ask: [d rock] >> info: who sings [item the first one]"),
        (Intent::Control, "ask: [d rock] >> pause: hold on"),
    ] {
        assert_eq!(decide(turns, None).plan.intent, intent, "{turns}");
    }
    assert_eq!(decide("ask: 来点[artist Tin Harbor]", None).plan.locale, Locale::Zh);
    assert_eq!(decide("ask: play [artist 陈远山]", None).plan.locale, Locale::En);
}

#[test]
fn each_refinement_keeps_the_topic_and_changes_something() {
    for first in ["ask: [d dreamy rock]", "ask: [d 梦幻]的[d 摇滚]"] {
        let refinements = refinements(&after(&[first]).lists[0]);
        assert_eq!(refinements.len(), 6);
        for refinement in refinements {
            let origins: Vec<_> =
                refinement.plan.unwrap().parts.iter().map(|it| it.origin).collect();
            assert!(origins.contains(&Origin::Inherited) && origins.contains(&Origin::Said));
        }
    }
}
