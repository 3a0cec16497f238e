use segue_domain::{FileFormat, Period};

use super::*;

fn folder(name: &str) -> Wish {
    Wish::Folder { name: name.into() }
}

fn collection(name: &str) -> Wish {
    Wish::Collection { name: name.into() }
}

#[tokio::test]
async fn an_order_decides_the_list_within_the_other_parts() {
    let fixture = Fixture::with_history().await;
    let this_week = || want(Wish::Played { period: Period::past_days(7) });
    for (parts, expected) in [
        (vec![order(Order::MostPlayed)], "Flint 2, Dawn 3, Dawn 9"),
        (vec![order(Order::MostPlayed), this_week()], "Dawn 3, Dawn 9, Flint 2"),
        (vec![order(Order::MostPlayed), want(concept("jazz"))], "Dawn 3, Dawn 9"),
        (vec![order(Order::MostPlayed), lean(fixture.artist("Cleo"))], "Flint 2"),
        (vec![order(Order::RecentlyPlayed)], "Dawn 9, Dawn 3, Flint 2"),
        (vec![this_week()], "Dawn 9, Dawn 3, Flint 2"),
        (vec![order(Order::Longest), count(2)], "Lone 1, Keel 6"),
        (vec![order(Order::Longest), lean(concept("hip-hop")), count(2)], "Harbour 6, Harbour 5"),
        (
            vec![order(Order::Shortest), want(fixture.artist("Bram")), count(2)],
            "Embers 1, Embers 2",
        ),
        (
            vec![order(Order::Longest), want(fixture.artist("Dov")), want(fixture.title("Ivy 1"))],
            "Ivy 1, Guest 1",
        ),
        (vec![order(Order::Newest), count(1)], "Keel 1"),
        (
            vec![order(Order::Oldest), avoid(concept("hip-hop")), want(concept("rock")), count(1)],
            "Flint 1",
        ),
        (vec![order(Order::Fastest)], ""),
    ] {
        assert_eq!(fixture.titles(parts.clone()).await.join(", "), expected, "{parts:?}");
    }
    let least = fixture
        .titles(vec![order(Order::LeastPlayed), want(fixture.artist("Ada")), count(20)])
        .await;
    assert_eq!(least[18..], ["Dawn 9", "Dawn 3"]);
    let most = fixture.select(vec![order(Order::MostPlayed)]).await;
    assert_eq!(most.tracks[0].reason, "Played 13 times");
}

#[tokio::test]
async fn facts_are_strict_filters() {
    let mut fixture = Fixture::with_history().await;
    let format = |format| Wish::Format { format };
    let plays = |bounds| Wish::Plays { bounds };
    let added = |period| want(Wish::Added { period });
    fixture.now.0 += 3 * Timestamp::MS_PER_DAY;
    for (parts, albums, tracks) in [
        (vec![want(format(FileFormat::Lossless))], "DI", 26),
        (vec![want(format(FileFormat::Opus)), want(format(FileFormat::M4a))], "HI", 12),
        (vec![avoid(format(FileFormat::Lossy)), want(concept("rock"))], "I", 6),
        (vec![want(plays(Bounds::at_least(4.0)))], "DF", 2),
        (vec![want(plays(Bounds::at_most(0.0))), want(fixture.artist("Ada"))], "D", 18),
        (
            vec![avoid(Wish::Played { period: Period::LATELY }), want(fixture.artist("Cleo"))],
            "FG",
            6,
        ),
        (vec![want(folder("jetty")), want(folder("music/IVY (cd)"))], "IJ", 8),
        (vec![avoid(folder("Dawn")), want(concept("jazz"))], "EK", 12),
        (vec![added(Period::past_days(7)), want(fixture.artist("Gus"))], "J", 2),
        (vec![added(Period::TODAY)], "", 0),
        (vec![want(Wish::Key { key: "A minor".parse().unwrap() })], "", 0),
    ] {
        let found = fixture.albums([parts.clone(), vec![count(100)]].concat()).await;
        let distinct = String::from_iter(std::collections::BTreeSet::from_iter(found.chars()));
        assert_eq!((distinct.as_str(), found.len()), (albums, tracks), "{parts:?}");
    }
}

#[tokio::test]
async fn a_collection_plays_in_its_order_and_a_live_one_may_name_itself() {
    let fixture = Fixture::new().await;
    let held = ["Ivy 2", "Dawn 7", "Flint 1"];
    let library = &fixture.library;
    library
        .create_playlist(DEFAULT_PROFILE, "Gym 2024", &held.map(|title| fixture.id(title)))
        .await
        .unwrap();
    let live = plan(vec![want(collection("Loop")), want(collection("gym")), want(concept("jazz"))]);
    library.create_live_playlist(DEFAULT_PROFILE, "Loop", &live).await.unwrap();

    assert_eq!(fixture.titles(vec![want(collection("gym"))]).await, held);
    assert_eq!(fixture.titles(vec![want(collection("loop"))]).await, ["Dawn 7"]);
}

#[tokio::test]
async fn a_folder_or_a_collection_that_does_not_exist_is_named() {
    let fixture = Fixture::new().await;
    for (wish, notice) in [
        (folder("Attic"), "No music in your library is in a folder called “Attic”."),
        (folder("Daw"), "No music in your library is in a folder called “Daw”."),
        (collection("Gym"), "You have no collection called “Gym”."),
    ] {
        let selection = fixture.select(vec![want(wish)]).await;
        assert_eq!((selection.tracks, selection.notices), (Vec::new(), vec![notice.to_owned()]));
    }
}

#[tokio::test]
async fn facts_follow_the_record() {
    let fixture = Fixture::new().await;
    let longest = || vec![order(Order::Longest), count(1)];
    assert_eq!(fixture.titles(longest()).await, ["Lone 1"]);
    let path = fixture.library.track(DEFAULT_PROFILE, fixture.id("Lone 1")).await.unwrap().path;
    let file = fixture.library.known_files(&path).await.unwrap()[0].id;
    fixture.library.apply(vec![FileChange::Missing(file)]).await.unwrap();
    assert_eq!(fixture.titles(longest()).await, ["Keel 6"]);
}
