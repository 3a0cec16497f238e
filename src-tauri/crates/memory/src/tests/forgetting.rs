use super::*;

impl Fixture {
    /// The words of every turn, and of every node.
    async fn words(&self) -> (Vec<String>, Vec<String>) {
        let Contents { nodes, turns, .. } = self.space.contents().await.unwrap();
        let turns = turns.into_iter().map(|turn| turn.content).collect();
        (turns, nodes.into_iter().map(|node| node.content).collect())
    }

    async fn turn(&self, content: &str) -> String {
        let turns = self.space.contents().await.unwrap().turns;
        turns.into_iter().find(|turn| turn.content == content).expect(content).id
    }

    /// Whether any item, edge or entry of the log holds the word.
    async fn holds(&self, word: &str) -> bool {
        let find = sqlx::query_scalar(
            "SELECT EXISTS (SELECT 1 FROM (
                 SELECT body FROM items UNION ALL SELECT body FROM edges
                 UNION ALL SELECT summary || coalesce(undo, '') FROM operations) WHERE instr(body, ?))",
        );
        find.bind(word).fetch_one(self.space.readers().await.unwrap()).await.unwrap()
    }
}

#[tokio::test]
async fn a_statement_goes_with_every_sentence_that_said_it() {
    let it = Fixture::new();
    it.say("I hate zydeco because of Gwendolyn. The cello lesson is on Friday").await;
    it.say("I hate zydeco").await;
    it.forget(&it.node("I hate zydeco").await.id).await;
    assert_eq!(it.words().await, (vec!["The cello lesson is on Friday".into()], vec![]));
    assert!(!it.holds("zydeco").await && !it.holds("Gwendolyn").await);
}

#[tokio::test]
async fn what_only_shares_words_with_it_stays() {
    let it = Fixture::new();
    for text in ["I love jazz", "I love jazz piano", "jazz for a rainy evening"] {
        it.say(text).await;
    }
    it.forget(&it.node("jazz").await.id).await;
    assert_eq!(it.words().await.0.len(), 3);
    it.forget(&it.node("I love jazz").await.id).await;
    let (turns, nodes) = it.words().await;
    assert_eq!(turns, ["I love jazz piano", "jazz for a rainy evening"]);
    assert_eq!(nodes, ["I love jazz piano", "jazz piano"]);
    assert_eq!(it.space.stats().await.unwrap().total_edges, 1);
}

#[tokio::test]
async fn a_statement_that_was_said_twice_outlasts_one_of_its_messages() {
    let it = Fixture::new();
    it.say("I'm over polka").await;
    it.say("I hate polka").await;
    it.forget(&it.turn("I'm over polka").await).await;
    let node = it.node("I hate polka").await;
    assert_eq!(node.source_ref, Some(it.turn("I hate polka").await));
    assert_eq!(it.space.around(&node.id, 9).await.unwrap().1.len(), 1);
    assert!(!it.holds("over polka").await);
}

#[tokio::test]
async fn an_undo_cannot_bring_back_what_came_of_a_forgotten_message() {
    let it = Fixture::new();
    it.say("I hate zydeco").await;
    let id = it.node("I hate zydeco").await.id;
    let (_, deletion) = it.space.change(Actor::Listener, Change::Delete { id }).await.unwrap();
    it.forget(&it.turn("I hate zydeco").await).await;
    assert!(it.space.undo(deletion.unwrap()).await.is_err());
    assert!(!it.holds("zydeco").await);
}

#[tokio::test]
async fn a_statement_from_a_clock_that_is_ahead_is_ended_by_the_next() {
    let it = Fixture::new();
    let next_year = segue_domain::Timestamp(now().0 + 365 * segue_domain::Timestamp::MS_PER_DAY);
    let message =
        Message { content: "I love jazz".into(), timestamp: Some(next_year), by_assistant: false };
    it.space.record("s", None, vec![message]).await.unwrap();
    it.say("I hate jazz").await;
    assert!(it.node("I love jazz").await.deprecated && it.node("I hate jazz").await.is_active());
}
