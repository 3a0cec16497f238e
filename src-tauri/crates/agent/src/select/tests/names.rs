use super::*;

#[tokio::test]
async fn every_name_gets_tracks_in_turn() {
    let fixture = Fixture::new().await;
    let by = |name| want(fixture.artist(name));
    let inherited = |name| Part { origin: Origin::Inherited, ..by(name) };
    for (parts, expected) in [
        (vec![by("Ada"), by("Bram"), by("Gus"), count(8)], "DEJDEJDE"),
        (vec![by("Ada"), by("Dov"), count(2)], "DG"),
        (vec![inherited("Ada"), inherited("Bram"), by("Finn"), count(2)], "ID"),
        (vec![by("Ada"), want(fixture.title("Dawn 4"))], "D"),
        (vec![inherited("Ada"), want(fixture.title("Dawn 4")), count(3)], "DDD"),
        (vec![want(fixture.title("Ivy 4")), by("Bram"), count(4)], "IEEE"),
        (vec![want(fixture.album("Jetty")), by("Bram"), count(5)], "JEJEE"),
        (vec![want(fixture.album("Jetty")), want(fixture.title("Ivy 4"))], "JJI"),
        (vec![want(fixture.album("Ivy")), want(fixture.title("Ivy 4"))], "I"),
    ] {
        assert_eq!(fixture.albums(parts.clone()).await, expected, "{parts:?}");
    }
}

#[tokio::test]
async fn a_name_that_the_rest_rules_out_or_cannot_judge_is_reported() {
    let fixture = Fixture::new().await;
    let artists = ["Bram", "Finn", "Gus"].map(|name| want(fixture.artist(name)));
    let parts = [&artists[..], &[want(concept("jazz")), count(4)]].concat();
    assert_eq!(fixture.albums(parts.clone()).await, "EJEJ");
    let notices = fixture.select(parts).await.notices.concat();
    assert!(
        notices.contains("Nothing of Finn fits") && notices.contains("what Gus sounds like"),
        "{notices}"
    );
}

#[tokio::test]
async fn a_soft_name_leads_a_full_list_that_keeps_dislikes_out() {
    let fixture = Fixture::new().await;
    fixture.signal("Guest 1", SignalKind::Dislike, 1, 0).await;
    let albums = fixture.albums(vec![lean(fixture.artist("Ivo")), count(6)]).await;
    assert!(
        albums.starts_with('L') && albums[1..].chars().all(|one| "FI".contains(one)),
        "{albums}"
    );
    let albums = fixture.albums(vec![lean(fixture.title("Ivy 4")), want(concept("rock"))]).await;
    assert!(albums.starts_with('I') && albums.len() == 13 && !albums.contains('G'), "{albums}");
    let albums = fixture.albums(vec![lean(fixture.artist("Ivo")), want(concept("hip-hop"))]).await;
    assert_eq!(albums, "HHHHHH");
}

#[tokio::test]
async fn like_an_artist_goes_by_tags_and_holds_a_few_of_their_own() {
    let fixture = Fixture::new().await;
    let own = |albums: &str| albums.matches('D').count();
    let albums = fixture.albums(vec![lean(fixture.like("Ada"))]).await;
    assert_eq!((own(&albums), albums.len()), (3, 15), "{albums}");
    assert!(albums.starts_with("DE") && albums.chars().all(|one| "DEK".contains(one)), "{albums}");

    let albums =
        fixture.albums(vec![lean(fixture.like("Ada")), avoid(fixture.artist("Ada"))]).await;
    assert_eq!((own(&albums), albums.len()), (0, 12), "{albums}");

    let three = ["Ada", "Edda", "Ivo"].map(|name| lean(fixture.like(name)));
    assert_eq!(fixture.albums([&three[..], &[count(3)]].concat()).await, "DHL");
    let beside = vec![want(fixture.artist("Gus")), lean(fixture.like("Ada")), count(3)];
    assert_eq!(fixture.albums(beside).await, "JDE");
}

#[tokio::test]
async fn like_one_track_does_not_offer_it_again() {
    let fixture = Fixture::new().await;
    let like = Wish::Like { tracks: vec![fixture.id("Lone 1")], name: "Lone 1".into() };
    let albums = fixture.albums(vec![lean(like)]).await;
    assert!(albums.len() == 13 && albums.chars().all(|one| "FGI".contains(one)), "{albums}");
}
