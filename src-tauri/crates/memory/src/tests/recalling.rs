use super::*;

const LIFE: &str = "
nodes:
  - {id: late, content: Works late on Tuesdays, type: status}
  - {id: drained, content: Feels drained, type: emotion}
  - {id: piano, content: Quiet piano, type: thing}
  - {id: cat, content: Owns a grey cat, type: status}
edges:
  - {from: late, to: drained, type: causal}
  - {from: drained, to: piano, type: preference}
";

async fn life() -> Fixture {
    let it = Fixture::new();
    it.space.import(Contents::from_yaml(LIFE).unwrap()).await.unwrap();
    it
}

#[tokio::test]
async fn turns_are_found_at_once_in_their_own_space_only() {
    let it = Fixture::new();
    for text in
        ["The cello lesson moved to Friday", "我下个月要去成都出差", "Buy more coffee beans"]
    {
        it.say(text).await;
    }
    assert_eq!(
        recalled(&it.reopened("a"), "cello lessons").await,
        ["The cello lesson moved to Friday"]
    );
    assert_eq!(recalled(&it.space, "成都").await, ["我下个月要去成都出差"]);
    assert!(recalled(&it.space, "volcano insurance").await.is_empty());
    assert!(recalled(&it.reopened("A"), "cello").await.is_empty());
}

#[tokio::test]
async fn association_reaches_what_shares_no_word_and_tells_it_in_order() {
    let it = life().await;
    let found = it.space.recall(&Question::new("Tuesdays", 10)).await.unwrap().memories;
    assert_eq!(
        Vec::from_iter(found.iter().map(|hit| (hit.id.as_str(), hit.path.len()))),
        [("late", 0), ("drained", 1), ("piano", 2)]
    );
    let story = it.space.story("Tuesdays", &found).await.unwrap();
    assert!(story.degraded);
    assert_eq!(story.used, ["late", "drained", "piano"]);
    assert!(recalled(&it.space, "piano").await.contains(&"Feels drained".into()));

    it.space.set_param("jumps.status.causal.0".into(), Some(0.0)).await.unwrap();
    assert_eq!(recalled(&it.space, "Tuesdays").await, ["Works late on Tuesdays"]);
    assert!(it.space.set_param("hops".into(), Some(-1.0)).await.is_err());
}

#[tokio::test]
async fn a_change_of_mind_ends_the_older_fact() {
    let it = Fixture::new();
    it.say("I love jazz").await;
    it.say("I'm over jazz now").await;
    let (old, new) = (it.node("I love jazz").await, it.node("I'm over jazz now").await);
    assert!(old.deprecated && new.is_active());
    assert_eq!(old.until, new.timestamp);
    assert_eq!(it.space.timeline("today", 5, 5, 5).await.unwrap().matches[0].facts.len(), 2);
}

#[tokio::test]
async fn a_deletion_is_undone_with_its_edges() {
    let it = life().await;
    let (_, operation) =
        it.space.change(Actor::Listener, Change::Delete { id: "drained".into() }).await.unwrap();
    assert_eq!(it.space.stats().await.unwrap().total_edges, 0);
    it.space.undo(operation.unwrap()).await.unwrap();
    assert_eq!(it.space.around("drained", 9).await.unwrap().1.len(), 2);
    assert!(it.space.undo(operation.unwrap()).await.is_err());
}

#[tokio::test]
async fn a_review_finds_twins_and_loners() {
    let it = life().await;
    let twin = Change::Create { content: "A quiet piano".into(), role: Role::Thing };
    let id = it.space.change(Actor::Listener, twin).await.unwrap().0.unwrap();
    let review = it.space.review(0.85, 9).await.unwrap();
    assert_eq!(
        Vec::from_iter(review.duplicate_candidates.iter().map(|pair| [&pair.a.id, &pair.b.id])),
        [[&id, &"piano".to_string()]]
    );
    assert_eq!(
        Vec::from_iter(review.isolated_nodes.iter().map(|node| &node.id)),
        [&id, &"cat".to_string()]
    );
}
