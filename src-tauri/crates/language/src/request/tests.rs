use proptest::{prelude::*, test_runner::RngSeed};
use segue_domain::{AlbumId, Bounds, Bpm, Named, TrackFacts};

use super::*;
use crate::fixtures::{genre, track};

fn names() -> Names {
    let on_album = |facts: TrackFacts| TrackFacts {
        album: Some(Named { id: AlbumId(1), name: "Harbour Lights".into() }),
        ..facts
    };
    let mut names = Names::default();
    for facts in [
        on_album(track(1, "Tin Harbor", "Rain")),
        on_album(track(2, "Tin Harbor", "Slow Tide")),
        on_album(track(3, "Tin Harbor", "Paper Lantern")),
        track(4, "Marigold Vane", "Paper Lantern"),
        track(5, "Marigold Vane", "Happy"),
        track(6, "陳遠山", "風中的燈塔"),
        track(7, "Zephyr Quartet", "Winter Suite: II. Thaw"),
        track(8, "Zephyr Quartet", "Winter Suite: I. Frost"),
        TrackFacts { labels: vec![genre("Zouk")], ..track(9, "Kaz", "Don't Stop") },
    ] {
        names.update(&facts);
    }
    names
}

fn plan_in(text: &str, context: &Context) -> Plan {
    let sense = |words: &str| match words.contains("exam") {
        true => Impression::Music {
            concepts: vec![(Vocabulary::builtin().called("sad").unwrap(), 1.0)],
            nearness: 0.8,
        },
        false => Impression::Unknown,
    };
    Planner { names: &names(), sense: &sense }.plan(text, context)
}

fn plan(text: &str) -> Plan {
    plan_in(text, &Context::default())
}

fn chips(plan: &Plan) -> String {
    let absent = plan.missing.iter().map(|missing| format!("?{}", missing.name));
    plan.parts.iter().map(|part| part.label.clone()).chain(absent).collect::<Vec<_>>().join(" + ")
}

fn after(first: &str) -> Context {
    let heard = Descriptors { bpm: Some(Bpm(100.0)), key: None, energy: 0.5 };
    Context::new(
        Some(plan(first)),
        [1, 2, 3].map(|id| (TrackId(id), Some(heard))).into(),
        Some(TrackId(6)),
    )
}

#[test]
fn requests_become_chips() {
    for (text, expected) in [
        ("calm piano, no vocals", "calm + piano + no vocals"),
        ("no rap or metal, just jazz", "no hip-hop + no metal + jazz"),
        ("vocal-free rock", "no vocals + rock"),
        ("不要说唱来点爵士", "不要说唱 + 爵士"),
        ("不要太吵", "不要太吵 + 反过来"),
        ("ＪＡＺＺ from the late 1950s", "jazz + 1955–1959"),
        ("八十年代的搖滾", "1980–1989 年 + 摇滚"),
        ("ten sad songs under 100 bpm", "10 tracks + sad + under 100 BPM"),
        ("an hour and a half of blues", "90 min + blues"),
        ("a playlist for running", "running + 60 min"),
        ("intrumental jazz", "no vocals + jazz"),
        ("I failed the exam", "sad"),
        ("my house is flooded", ""),
        ("some zouk", "Zouk"),
        ("favourites I haven't played lately", "favourites + not played lately"),
    ] {
        assert_eq!(chips(&plan(text)), expected, "{text}");
    }
}

#[test]
fn names_are_linked_through_typos_possessives_and_either_script() {
    for (text, expected) in [
        ("songs by tin harbour", "Tin Harbor"),
        ("Marigold Vane's Paper Lantern", "Marigold Vane + “Paper Lantern”"),
        ("陈远山的风中的灯塔", "陳遠山 + 《風中的燈塔》"),
        ("chen yuanshan", "陳遠山"),
        ("play don't stop", "“Don't Stop”"),
        ("the album harbour lights", "“Harbour Lights”"),
        ("jazz, but not Tin Harbor", "jazz + not Tin Harbor"),
        ("like Paper Lantern by Tin Harbor", "like Paper Lantern"),
        ("sad songs by Nobody Atall", "sad + ?Nobody Atall"),
        ("林晚秋的慢歌", "慢节奏 + ?林晚秋"),
    ] {
        assert_eq!(chips(&plan(text)), expected, "{text}");
    }
    let Wish::Work { tracks, .. } = &plan("play the winter suite").parts[0].wish else { panic!() };
    assert_eq!(tracks, &[TrackId(8), TrackId(7)]);
}

#[test]
fn a_title_that_is_a_mood_does_not_hijack_it_and_is_offered_when_it_may_be_meant() {
    for text in ["something happy", "happy songs by Marigold Vane", "music for the rain"] {
        let plan = plan(text);
        assert!(plan.question.is_none() && !chips(&plan).contains('“'), "{text}");
    }
    let doubtful = plan("play rain");
    assert_eq!(chips(&doubtful), "rainy day");
    assert_eq!(chips(&plan(&doubtful.question.unwrap().options[0].request)), "“Rain” + Tin Harbor");
    let chinese = plan("播放 rain").question.unwrap();
    assert_eq!(chips(&plan(&chinese.options[0].request)), "Tin Harbor + 《Rain》");
}

#[test]
fn every_intent_is_told_in_both_languages() {
    for (intent, english, chinese) in [
        (Intent::GraphSearch, "90s jazz", "粤语歌"),
        (Intent::HybridSearch, "music for a run", "伤感的民谣"),
        (Intent::VectorSearch, "something dreamy", "安静一些的"),
        (Intent::WebSearch, "new releases", "本周排行榜"),
        (Intent::AcquireMusic, "download Slow Tide", "下载这首歌"),
        (Intent::RecommendByFavorites, "my likes", "我的收藏"),
        (Intent::GeneralChat, "good morning", "你好"),
        (Intent::Journey, "calm, then a run", "先安静，然后健身"),
        (Intent::Information, "who sings Slow Tide", "曲库里有多少首歌"),
    ] {
        assert_eq!((plan(english).intent, plan(english).locale), (intent, Locale::En), "{english}");
        assert_eq!((plan(chinese).intent, plan(chinese).locale), (intent, Locale::Zh), "{chinese}");
    }
    assert_eq!(plan("qwzx plork").confidence, 0.0);
}

#[test]
fn a_follow_up_amends_the_plan_and_a_new_topic_resets_it() {
    for (first, then, expected) in [
        ("sad rock", "same but Japanese", "sad + rock + Japanese"),
        ("sad rock", "same but jazz", "sad + jazz"),
        ("sad rock", "happier", "rock + happy"),
        ("rock, no vocals", "a bit faster", "rock + no vocals + over 103 BPM + fast"),
        ("rock", "more like the third one", "rock + like Paper Lantern"),
        ("摇滚", "换一批", "摇滚 + 换一批"),
        ("摇滚", "来点和这首差不多的", "像風中的燈塔"),
        ("sad rock", "some jazz", "jazz"),
    ] {
        assert_eq!(chips(&plan_in(then, &after(first))), expected, "{first}, then {then}");
    }
    let sadder = plan_in("sadder", &after("sad rock"));
    assert!(sadder.parts.iter().any(|part| part.label == "sad" && part.weight > 1.0));
    assert_eq!(plan("more like this").confidence, 0.0, "nothing is playing");
}

#[test]
fn each_refinement_follows_up_what_it_refines() {
    for first in ["dreamy rock", "梦幻的摇滚"] {
        let context = after(first);
        for refinement in refinements(context.plan.as_ref().unwrap()) {
            let refined = plan_in(&refinement.request, &context);
            assert!(
                refined.parts.iter().any(|part| part.origin == Origin::Inherited),
                "{refinement:?}"
            );
            assert!(refined.parts.iter().any(|part| part.origin == Origin::Said), "{refinement:?}");
        }
    }
}

#[test]
fn play_and_add_are_actions() {
    let actions = ["jazz", "play jazz", "add some jazz", "把爵士加入队列", "don't play rap"]
        .map(|text| plan(text).action);
    assert_eq!(actions, [Action::Show, Action::Play, Action::Append, Action::Append, Action::Show]);
    assert_eq!(
        plan("120 bpm").parts[0].wish,
        Wish::Tempo { bounds: Bounds::between(115.0, 125.0) }
    );
}

#[test]
fn the_situations_name_known_concepts() {
    assert!(crate::Situations::sentences().count() > 1000);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_words_give_a_plan_whose_chips_all_have_text(
        words in prop::collection::vec(
            prop_oneof![
                "\\PC{0,6}",
                "(no|not|like|by|the|The|of|from|then|play|album|about|sad|Rain|Tin Harbor|Kaz's|Vane|90s|5 songs|\"|《|》|,|的|不要|这首|王|陈远山|快|第二首)",
            ],
            0..12,
        ),
        gap in "( |)",
    ) {
        let plan = plan_in(&words.join(&gap), &after("sad rock"));
        prop_assert!(plan.parts.iter().all(|part| !part.label.is_empty()));
    }
}
