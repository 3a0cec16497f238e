use proptest::prelude::*;
use segue_domain::ConceptId;

use super::*;

/// Knows a few words, so that these tests are of the story's shape alone.
fn reader(text: &str) -> Plan {
    let known = [
        (Facet::Scenario, "morning run commute work dinner sleep rain 早晨 跑步 通勤 睡前 下雨"),
        (Facet::Mood, "calm warm sad happy loud fast wild 失恋 振作 安静 放松 开心 低落"),
        (Facet::Genre, "jazz rock metal 爵士"),
    ];
    let text = fold::words(text);
    let part = |wish, stance, hard| Part {
        wish,
        stance,
        hard,
        weight: 1.0,
        origin: Origin::Said,
        label: String::new(),
        guessed: false,
    };
    let mut parts = Vec::new();
    for (facet, words) in known {
        let found = words.split(' ').filter(|word| text.contains(word));
        let wishes = found.map(|word| Wish::Concept { id: ConceptId(word.into()), facet });
        parts.extend(wishes.map(|wish| part(wish, Stance::Want, facet == Facet::Genre)));
    }
    if text.contains("no vocals") || text.contains("不要人声") {
        parts.push(part(Wish::Vocals, Stance::Avoid, true));
    }
    Plan { parts, ..Plan::default() }
}

fn read(text: &str) -> Story {
    Story::read(text, &reader).unwrap_or_else(|| panic!("{text} was not understood"))
}

/// Each chapter's name, with its stated minutes.
fn outline(text: &str) -> String {
    let chapters = read(text).chapters.into_iter().map(|chapter| match chapter.minutes {
        Some(minutes) => format!("{} {minutes}", chapter.name),
        None => chapter.name,
    });
    chapters.collect::<Vec<_>>().join(" | ")
}

fn hard(chapter: &Chapter) -> Vec<&str> {
    let names = chapter.plan.parts.iter().filter(|part| part.hard).map(|part| match &part.wish {
        Wish::Concept { id, .. } => id.0.as_str(),
        _ => "instrumental",
    });
    names.collect()
}

#[test]
fn words_of_order_part_the_chapters() {
    for (text, expected) in [
        ("a slow morning, then a run, then winding down", "A slow morning | A run | Winding down"),
        ("Start with calm, warm jazz and end with rock.", "Calm, warm jazz | Rock"),
        ("morning, commute, work, and finally dinner", "Morning | Commute | Work | Dinner"),
        ("morning, commute, dinner", "Morning | Commute | Dinner"),
        ("calm -> wild → sleep", "Calm | Wild | Sleep"),
        ("start calm, build up to a peak, then cool down", "Calm | A peak | Cool down"),
        ("make me a journey that starts sad and gets happy", "Sad | Happy"),
        ("1. jazz 2. rock\n3. metal", "Jazz | Rock | Metal"),
        ("先安静地醒来，然后去跑步，最后放松", "安静地醒来 | 跑步 | 放松"),
        ("先來點安靜的，接著跑步，最後放鬆", "安靜 | 跑步 | 放鬆"),
        ("早晨、通勤、睡前", "早晨 | 通勤 | 睡前"),
    ] {
        assert_eq!(outline(text), expected, "{text}");
    }
}

#[test]
fn a_change_of_state_passes_through_a_turn() {
    for (text, expected) in [
        ("从失恋的低谷到重新振作", "失恋的低谷 | 转折 | 重新振作"),
        ("帮我做一个从感到低落到开心的旅程", "感到低落 | 转折 | 开心"),
        ("take me from wanting to sleep to wild", "Wanting to sleep | The turn | Wild"),
        ("sad to happy", "Sad | The turn | Happy"),
        ("from jazz through rock to metal", "Jazz | Rock | Metal"),
    ] {
        assert_eq!(outline(text), expected, "{text}");
    }
    assert_eq!(read("从失恋的低谷到重新振作").title, "从失恋的低谷到重新振作");
    assert_eq!(hard(&read("from jazz to metal").chapters[1]), ["jazz", "metal"]);
}

#[test]
fn a_story_with_no_order_gets_the_four_part_arc() {
    for text in ["rain on a Sunday", "jazz to work to", "rain, dinner", "a run now and then"] {
        assert_eq!(outline(text), "Opening | Build | Turn | Close", "{text}");
    }
    for text in ["失恋之后的夜晚", "下雨天，不再开心", "从容的早晨，想到了你"]
    {
        assert_eq!(outline(text), "开场 | 铺陈 | 转折 | 收尾", "{text}");
    }
}

#[test]
fn the_items_of_a_list_are_stages() {
    for (text, expected) in [
        ("Breakup: denial, anger, sadness, acceptance", "Denial | Anger | Sadness | Acceptance"),
        (
            "My day: the commute, a long stretch of work and dinner",
            "The commute | A long stretch of work | Dinner",
        ),
        ("sad, loud, calm and happy", "Sad | Loud | Calm | Happy"),
        ("sad, loud, then happy", "Sad | Loud | Happy"),
        ("jazz / rock / metal", "Jazz | Rock | Metal"),
        ("dinner, some jazz, then sleep", "Dinner, jazz | Sleep"),
        ("Warm up, a 25 minute run, then cool down", "Warm up | A run 25 | Cool down"),
        ("失恋：否认、愤怒、低落和接受", "否认 | 愤怒 | 低落 | 接受"),
        ("热身，跑步25分钟，然后放松", "热身 | 跑步 25 | 放松"),
    ] {
        assert_eq!(outline(text), expected, "{text}");
    }
}

#[test]
fn a_warm_up_asks_for_middling_energy_and_nothing_that_its_words_suggest() {
    let story = read("warm up, a 25 minute run, then cool down");
    let wishes: Vec<_> = story.chapters[0].plan.parts.iter().map(|part| &part.wish).collect();
    assert!(
        matches!(wishes[..], [Wish::Sound { .. }, Wish::Energy { bounds }] if bounds.max < Some(0.6))
    );
}

#[test]
fn a_title_is_the_listeners_own_or_made_from_the_stages() {
    for (text, expected) in [
        ("Breakup: denial, anger, sadness, acceptance", "Breakup"),
        ("from sad to happy", "From sad to happy"),
        ("a very sad start after a long week, then I want to be happy", "From sadness to joy"),
        ("a slow morning, then a run, then winding down", "From morning to calm"),
        ("calm jazz, then loud jazz", "From calm to loud"),
        ("warm up, some rock, then cool down", "Rock, start to finish"),
        ("warm up, then the peak", "From warm-up to the peak"),
        ("a journey about jazz on a Sunday", "Jazz, start to finish"),
        ("先来点 jazz，最后到了 rock", "从爵士到摇滚"),
    ] {
        assert_eq!(read(text).title, expected, "{text}");
    }
}

#[test]
fn stated_times_stay_with_their_chapters() {
    for (text, expected) in [
        (
            "10 minutes of calm, then a run for half an hour, then sleep",
            "Calm 10 | A run 30 | Sleep",
        ),
        (
            "5 min warm-up, a twenty-five minute run, 5 min cool down",
            "Warm-up 5 | Run 25 | Cool down 5",
        ),
        ("work for an hour and a half then jazz for 1h 15min", "Work 90 | Jazz 75"),
        ("calm (10 min), then rock (1.5 hours)", "Calm 10 | Rock 90"),
        ("热身十分钟，跑步２０分钟，最后放松半个小时", "热身 10 | 跑步 20 | 放松 30"),
        ("先一个半小时的爵士，再二十五分钟安静", "爵士 90 | 安静 25"),
        ("rock songs under 4 minutes, then jazz", "Rock songs under 4 minutes | Jazz"),
    ] {
        assert_eq!(outline(text), expected, "{text}");
    }
}

#[test]
fn a_time_for_the_whole_is_no_chapters() {
    for (text, minutes) in [
        ("make me a 45 minute journey from calm to wild", 45.0),
        ("from calm to wild in two hours", 120.0),
        ("calm, then wild, 40 minutes", 40.0),
        ("a forty minute run", 40.0),
        ("30 minutes: calm then wild", 30.0),
        ("一小时的旅程，从安静到开心", 60.0),
    ] {
        let story = read(text);
        assert_eq!(story.minutes, Some(minutes), "{text}");
        assert!(story.chapters.iter().all(|chapter| chapter.minutes.is_none()), "{text}");
    }
}

#[test]
fn a_rule_for_the_whole_story_reaches_every_chapter() {
    for (text, rule) in [
        ("a calm morning, then a run, no vocals", "instrumental"),
        ("No vocals. Calm, then wild", "instrumental"),
        ("calm, no vocals throughout, then wild", "instrumental"),
        ("先安静，然后跑步，全程不要人声", "instrumental"),
        ("jazz from calm to wild", "jazz"),
        ("jazz night: calm, then wild", "jazz"),
        ("calm, then wild, only jazz", "jazz"),
        ("calm jazz, then faster", "jazz"),
    ] {
        assert!(read(text).chapters.iter().all(|chapter| hard(chapter) == [rule]), "{text}");
    }
    let story = read("work, no vocals, then a run");
    assert_eq!(story.chapters.iter().map(hard).collect::<Vec<_>>(), [vec!["instrumental"], vec![]]);
}

#[test]
fn what_is_not_understood_is_said_to_be() {
    let story = read("calm, then zxqv, then wild");
    assert_eq!(story.chapters[1].plan.parts.len(), 2);
    assert!(story.remarks[0].contains("Zxqv"));
    for text in ["zxqv then qqq", "then", "?!", "20 minutes"] {
        assert_eq!(Story::read(text, &reader), None, "{text}");
    }
}

#[test]
fn a_long_story_is_merged_to_six_chapters() {
    let story = read(&["calm for 5 minutes"; 9].join(" then "));
    assert_eq!(story.chapters.len(), MAX_STAGES);
    assert_eq!(story.chapters.iter().filter_map(|chapter| chapter.minutes).sum::<f64>(), 45.0);
    assert_eq!(story.remarks.len(), 1);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_story_has_two_to_six_named_chapters(
        text in "(calm|run|then|from|to|for|10|minutes|从|到|然後|半小時|跑步|，|：|:|,| |\\PC){0,30}"
    ) {
        if let Some(story) = Story::read(&text, &reader) {
            prop_assert!((2..=MAX_STAGES).contains(&story.chapters.len()));
            prop_assert!(!story.title.is_empty());
            prop_assert!(story.chapters.iter().all(|chapter| !chapter.name.is_empty()));
        }
    }
}
