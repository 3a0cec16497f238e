//! Table tests of reading. They give the tagging in the corpus's marks, so that they hold whatever the
//! trained weights are.

use proptest::{prelude::*, test_runner::RngSeed};
use regex::Regex;
use segue_domain::{
    AlbumId, Command, Intent, Named, SleepTime, Stance, TrackFacts, TrackId, VolumeChange, Wish,
};
use serde::{
    Deserialize,
    de::{IntoDeserializer, value},
};

use super::*;
use crate::{
    Vocabulary,
    fixtures::{genre, track},
};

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
        track(10, "Otto Vane & The Ferrymen", "My Life"),
    ] {
        names.update(&facts);
    }
    names
}

fn with_planner<T>(work: impl FnOnce(&Planner) -> T) -> T {
    let sense = |words: &str| match words.contains("exam") {
        true => Impression::Music {
            concepts: vec![(Vocabulary::builtin().called("sad").unwrap(), 1.0)],
            nearness: 0.8,
        },
        false => Impression::Unknown,
    };
    work(&Planner { names: &names(), states: &|_| Vec::new(), sense: &sense })
}

fn named<Label: for<'de> Deserialize<'de>>(name: &str) -> Label {
    let name: value::StrDeserializer<value::Error> = name.into_deserializer();
    Label::deserialize(name).unwrap()
}

/// Reads a line that is written as the corpus's are.
pub(crate) fn read(marked: &str) -> Reading {
    let bracket = Regex::new(r"\[([-<>~=]?)([a-z-]+) ([^\]]+)\]").unwrap();
    let mut text = String::new();
    let mut clauses = Vec::new();
    let mut spans = Vec::new();
    for clause in marked.split(" | ") {
        let (kind, words) = clause.split_once(": ").unwrap();
        let start = text.len();
        let mut end = 0;
        for found in bracket.captures_iter(words) {
            text += &words[end..found.get_match().start()];
            end = found.get_match().end();
            let leaning = match &found[1] {
                "-" => Leaning::Avoid,
                "<" => Leaning::Less,
                ">" => Leaning::More,
                "~" => Leaning::Like,
                "=" => Leaning::Allow,
                _ => Leaning::Want,
            };
            spans.push((named(&found[2]), leaning, text.len()..text.len() + found[3].len()));
            text += &found[3];
        }
        text += &words[end..];
        text.push(' ');
        clauses.push((named(kind), start..text.len()));
    }
    let message = Message::new(&text);
    let clause = |(kind, bytes)| Clause { kind, words: words_at(&message, bytes), sureness: 1.0 };
    let span = |(kind, leaning, bytes)| Span { kind, leaning, words: words_at(&message, bytes) };
    let clauses = clauses.into_iter().map(clause).collect();
    let tagging = Tagging::given(clauses, spans.into_iter().map(span).collect());
    with_planner(|planner| planner.read_tagged(&message, tagging))
}

fn plan(marked: &str) -> Plan {
    read(marked).plan_alone()
}

/// A guess ends in `?`, an absent name begins with `!`, and unread words with `#`.
pub(crate) fn chips(plan: &Plan) -> String {
    let chip = |part: &Part| format!("{}{}", part.label, if part.guessed { "?" } else { "" });
    let absent = plan.missing.iter().map(|missing| format!("!{}", missing.name));
    let unread = plan.unread.iter().map(|words| format!("#{words}"));
    plan.parts.iter().map(chip).chain(absent).chain(unread).collect::<Vec<_>>().join(" + ")
}

fn assert_chips(table: &[(&str, &str)]) {
    let wrong = table.iter().filter_map(|(marked, expected)| {
        let found = chips(&plan(marked));
        (found != *expected).then(|| format!("{marked}\n  gives {found}\n  and not {expected}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>().join("\n"), "");
}

#[test]
fn descriptions_become_chips() {
    assert_chips(&[
        ("ask: [d calm piano], no [-d vocals]", "calm + piano + no vocals"),
        ("ask: [-d rap]? no thanks. [d jazz]", "no hip-hop + jazz"),
        ("ask: [d rock] [d without lyrics]", "rock + no vocals"),
        ("ask: 不带[-d 人声]又能[d 提神]的", "不要人声 + 活力"),
        ("ask: 不要太[<d 吵]", "不要太吵 + 反过来"),
        ("ask: [d ＪＡＺＺ] from the [d late 1950s]", "jazz + 1955–1959"),
        ("ask: [d 八十年代]的[d 搖滾]", "1980–1989 年 + 摇滚"),
        ("ask: ten [d sad] songs [d under 100 bpm]", "10 tracks + sad + under 100 BPM"),
        ("ask: nothing [-d over 120 bpm]", "under 120 BPM"),
        ("ask: an hour and a half of [d blues]", "90 min + blues"),
        ("ask: a playlist for [scene running]", "running + 60 min"),
        ("ask: [d intrumental] [d jaz] for [scene diner]", "no vocals + jazz + dinner"),
        ("ask: music from [about Jamaica]", "reggae + Jamaica"),
        ("ask: [d hip] [d hop]", "hip-hop"),
        ("ask: some [d zouk]", "Zouk"),
        ("ask: [d 90s/80s]", "1980–1999"),
        ("ask: [d 80s] or [d 90s]", "1980–1999"),
        ("ask: my [shortest longest] tracks", "longest"),
        ("ask: [longest 从短到长]", "最短"),
    ]);
}

#[test]
fn a_guess_is_marked_and_dropped_words_are_named() {
    assert_chips(&[
        ("ask: [scene I failed the exam]", "sad?"),
        ("ask: [d jazz] for when [scene my house is flooded]", "jazz + #my house is flooded"),
        ("ask: [film blade runner]", "ambient? + synths? + dark? + futuristic?"),
        ("ask: [d Blue] Note", "jazz? + bebop? + 1950–1969?"),
        ("ask: like the film [film the plork run]", "soundtrack? + #the plork run"),
        ("ask: [film plork Sunday] type songs", "Sunday?"),
        ("ask: [d rock], nothing [-d squelchy]", "rock + #squelchy"),
    ]);
    assert_eq!(plan("ask: [d plork]").confidence, 0.0);
    assert_eq!(plan("unclear: qwzx").confidence, 0.0);
}

#[test]
fn names_are_linked_through_typos_possessives_and_either_script() {
    assert_chips(&[
        ("ask: songs by [artist tin harbour]", "Tin Harbor?"),
        ("ask: [artist marigold]", "Marigold Vane?"),
        ("ask: [artist otto vane]", "Otto Vane & The Ferrymen"),
        ("ask: [artist Marigold Vane's] [song Paper Lantern]", "Marigold Vane + “Paper Lantern”"),
        ("ask: [artist 陈远山]的[song 风中的灯塔]", "陳遠山 + 《風中的燈塔》"),
        ("ask: [artist chen yuanshan]", "陳遠山"),
        ("ask: [artist tin harbor marigold vane kaz]", "Tin Harbor + Marigold Vane + Kaz"),
        ("pause: play don't stop", "“Don't Stop”"),
        ("ask: the album [album harbour lights]", "“Harbour Lights”"),
        (
            "ask: [d zouk], but not [-artist vane]",
            "Zouk + not Marigold Vane? + not Otto Vane & The Ferrymen?",
        ),
        (
            "ask: like [~song Paper Lantern] by [artist Tin Harbor]",
            "like Paper Lantern + like Tin Harbor",
        ),
        ("ask: [song Purple] [song Rain] by [artist Nobody]", "!Purple + !Rain + !Nobody"),
        ("ask: [d sad] songs by [artist Nobody Atall]", "sad + !Nobody Atall"),
        ("ask: [song Slow Tide] by [artist Kaz]", "Kaz + !Slow Tide"),
        ("ask: [artist kaz islands]", "!kaz islands"),
        ("ask: [artist Nobody, Atall]", "!Nobody + !Atall"),
        ("ask: like [~artist Kaz] but not [-its-artist them]", "like Kaz + not Kaz"),
        ("taste: I love [artist Kaz]. | ask: anything [similar similar]?", "like Kaz"),
    ]);
    let Wish::Work { tracks, .. } = &plan("ask: play the [song winter suite]").parts[0].wish else {
        panic!("it is not a work")
    };
    assert_eq!(tracks, &[TrackId(8), TrackId(7)]);
}

#[test]
fn ordinary_words_are_not_names_and_a_title_that_may_be_meant_is_offered() {
    for marked in
        ["ask: something [d happy]", "ask: best [d jazz] of my life", "ask: for the [scene rain]"]
    {
        assert!(!chips(&plan(marked)).contains('“'), "{marked}");
    }
    let doubtful = plan("ask: play [song rain]");
    assert_eq!(chips(&doubtful), "rainy day");
    assert_eq!(chips(doubtful.question.unwrap().options[0].plan.as_ref().unwrap()), "“Rain”");
}

#[test]
fn the_librarys_facts_filter_and_order() {
    let kinds = |marked| {
        let kind = |part: &Part| {
            let wish = format!("{:?}", part.wish);
            let name = wish.split([' ', '{']).next().unwrap().to_owned();
            if part.is_wanted() { name } else { format!("-{name}") }
        };
        plan(marked).parts.iter().map(kind).collect::<Vec<_>>().join(" ")
    };
    for (marked, expected) in [
        ("ask: what I [added added last week]", "Added Order"),
        ("ask: 我[added 最近加]的歌", "Order"),
        ("ask: [least-played least played] [d jazz]", "Order Concept"),
        ("ask: my [most-played most played] this month", "Played Order"),
        ("ask: [liked favourites] I haven't [-played played lately]", "Favourites -Played"),
        ("ask: songs I've [plays never played]", "-Played"),
        ("ask: stuff I haven't [played played lately]", "-Played"),
        ("ask: [format flac] in [key A minor] from [folder Live]", "Format Key Folder"),
    ] {
        assert_eq!(kinds(marked), expected, "{marked}");
    }
}

#[test]
fn a_command_takes_its_number() {
    let seek = |seconds, relative| Command::Seek { seconds, relative };
    let volume = |level| Command::Volume { change: VolumeChange::To(level) };
    for (marked, expected) in [
        ("next: skip", Command::Next),
        ("forward: skip ahead 30 seconds", seek(30.0, true)),
        ("rewind: 后退一分钟", seek(-60.0, true)),
        ("seek: jump to 1:30", seek(90.0, false)),
        ("volume: volume to 40%", volume(0.4)),
        ("volume: 音量调到百分之三十", volume(0.3)),
        ("sleep: stop in half an hour", Command::Sleep { when: SleepTime::Minutes(30.0) }),
        ("sleep: 这首放完就停", Command::Sleep { when: SleepTime::EndOfTrack }),
        ("save: save this as [collection Sunday]", Command::Save { name: Some("Sunday".into()) }),
    ] {
        assert_eq!(read(marked).acts, [Act::Command(expected)], "{marked}");
    }
}

#[test]
fn only_lasting_tastes_are_statements_and_each_knows_whose_it_is() {
    let told = |marked| {
        let line = |it: Statement| {
            let situation = it.situation.map(|situation| situation.words);
            (it.name, it.stance, situation, it.person)
        };
        read(marked).statements().into_iter().map(line).collect::<Vec<_>>()
    };
    let (want, avoid) = (Some(Stance::Want), Some(Stance::Avoid));
    assert_eq!(told("taste: I can't stand [-d jazz]"), [("jazz".into(), avoid, None, None)]);
    assert_eq!(told("taste: I don't hate [=d disco]"), [("disco".into(), None, None, None)]);
    assert_eq!(
        told("taste: I like [artist Kaz] when [scene I cook]"),
        [("Kaz".into(), want, Some("cook".into()), None)]
    );
    assert_eq!(
        told("taste: I can't stand [-d writing] with [-d techno] on"),
        [("techno".into(), avoid, Some("writing".into()), None)]
    );
    assert_eq!(
        told("other: [who my daughter] loves [d reggae]"),
        [("reggae".into(), want, None, Some("daughter".into()))]
    );
    for marked in
        ["past: I used to hate [-d rap]", "refine: no [-d rock] tonight", "other: hates [-d rap]"]
    {
        assert_eq!(told(marked), [], "{marked}");
    }
    assert_eq!(plan("taste: I hate [-d country]").intent, Intent::GeneralChat);
}

#[test]
fn play_and_add_are_actions() {
    for (marked, expected) in [
        ("ask: [d jazz]", Action::Show),
        ("ask: play [d jazz]", Action::Play),
        ("ask: 把[d 爵士]加入队列", Action::Append),
        ("refine: don't play [-d rap]", Action::Show),
    ] {
        assert_eq!(plan(marked).action, expected, "{marked}");
    }
}

#[test]
fn a_field_of_a_form_is_read_as_what_it_is_said_to_be() {
    let fields = [
        (SpanKind::Artist, Leaning::Want, "Marigold Vane"),
        (SpanKind::Song, Leaning::Want, "Happy"),
    ];
    assert_eq!(chips(&with_planner(|it| it.plan_marked(&fields))), "Marigold Vane + “Happy”");
    let fields = [(SpanKind::Description, Leaning::Avoid, "rap")];
    assert_eq!(chips(&with_planner(|it| it.plan_marked(&fields))), "no hip-hop");
}

#[test]
fn without_the_text_encoder_the_tagger_still_reads_plain_words() {
    let read = |text| with_planner(|planner| planner.read(text));
    assert_eq!(chips(&read("some calm piano, no vocals").plan_alone()), "calm + piano + no vocals");
    assert_eq!(read("下一首").acts, [Act::Command(Command::Next)]);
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
        let reading = with_planner(|planner| planner.read(&words.join(&gap)));
        let conversation = crate::conversation::tests::after(&["ask: [d sad rock]"]);
        let plan = apply(&reading, &conversation).plan;
        prop_assert!(plan.parts.iter().all(|part| !part.label.is_empty()));
    }
}
