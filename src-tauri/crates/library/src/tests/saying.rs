use segue_domain::{
    Answer, ConceptId, Erasure, Origin, Part, Plan, ProfileId, RankedTrack, Remembered, StageScore,
    Stance, Statement, Wish,
};

use super::*;

pub fn dislike(genre: &str, words: &str) -> Statement {
    let wish = Wish::Concept { id: ConceptId(genre.into()), facet: Facet::Genre };
    Statement::new(genre, Some(wish), Some(Stance::Avoid), words)
}

fn like(genre: &str, words: &str) -> Statement {
    Statement { stance: Some(Stance::Want), ..dislike(genre, words) }
}

fn part(wish: Wish, label: &str, origin: Origin) -> Part {
    Part {
        wish,
        stance: Stance::Want,
        hard: false,
        weight: 1.0,
        origin,
        label: label.into(),
        guessed: false,
    }
}

fn answer(parts: Vec<Part>) -> Answer {
    let plan = Plan { parts, ..Plan::default() };
    Answer { reply: format!("Here is {}", plan.labels()), plan, ..Answer::default() }
}

impl Fixture {
    /// Returns the message's `uid`.
    pub async fn ask(&self, profile: ProfileId, text: &str, statements: Vec<Statement>) -> String {
        self.turn(profile, Said::new(Source::Talk, text, statements), &[], &mut Answer::default())
            .await
    }

    async fn turn(
        &self,
        profile: ProfileId,
        said: Said,
        told: &[String],
        answer: &mut Answer,
    ) -> String {
        let uid = said.message.uid.clone();
        let thread = answer.conversation.map_or(Thread::New, Thread::Known);
        let turn = NewTurn { thread: &thread, said, itinerary: None, told };
        assert!(self.keep_turn(profile, turn, answer).await.unwrap());
        uid
    }

    async fn holding(&self) -> Vec<String> {
        let stated = self.statements(DEFAULT_PROFILE).await.unwrap();
        stated.into_iter().map(|one| one.statement.words).collect()
    }

    async fn erase(&self, id: &str) {
        self.remove(DEFAULT_PROFILE, &Erasure::of([id.into()])).await.unwrap();
    }

    async fn last_answer(&self, of: &Answer) -> Answer {
        let turns = self.last_turns(DEFAULT_PROFILE, of.conversation.unwrap(), 1).await.unwrap();
        turns[0].answer.clone()
    }
}

#[tokio::test]
async fn the_last_said_holds_whatever_the_clock_and_the_one_before_it_returns() {
    let library = Fixture::new().await;
    let mut early = Said::new(Source::Talk, "I love jazz", vec![like("jazz", "I love jazz")]);
    early.message.at.0 += 365 * Timestamp::MS_PER_DAY;
    library.turn(DEFAULT_PROFILE, early, &[], &mut Answer::default()).await;
    let later =
        library.ask(DEFAULT_PROFILE, "I hate jazz", vec![dislike("jazz", "I hate jazz")]).await;
    assert_eq!(library.holding().await, ["I hate jazz"]);

    let withdrawal = Statement { stance: None, ..dislike("jazz", "jazz is fine") };
    let withdrawal = library.ask(DEFAULT_PROFILE, "jazz is fine", vec![withdrawal]).await;
    assert_eq!(library.holding().await, [""; 0]);
    library.erase(&withdrawal).await;
    library.erase(&later).await;
    assert_eq!(library.holding().await, ["I love jazz"]);
}

#[tokio::test]
async fn another_persons_taste_does_not_replace_the_listeners() {
    let library = Fixture::new().await;
    let hers = Statement { person: Some("daughter".into()), ..like("reggae", "hers") };
    library.ask(DEFAULT_PROFILE, "mine, hers", vec![dislike("reggae", "mine"), hers]).await;
    assert_eq!(library.holding().await, ["hers", "mine"]);
    let preferences = library.preferences(DEFAULT_PROFILE).await.unwrap();
    assert_eq!(Vec::from_iter(preferences.iter().map(|one| one.stance)), [Stance::Avoid]);
}

#[tokio::test]
async fn the_first_of_many_statements_still_holds_and_only_those_that_hold_are_read() {
    let library = Fixture::new().await;
    library.ask(DEFAULT_PROFILE, "first", vec![dislike("rap", "first")]).await;
    let said = (0..5001).map(|n| {
        let free = Statement::new(&format!("walk {n}"), None, Some(Stance::Want), "free");
        Said::new(
            Source::Added,
            "words",
            vec![if n % 2 == 0 { like("jazz", "again") } else { free }],
        )
    });
    library.keep(DEFAULT_PROFILE, &Vec::from_iter(said)).await.unwrap();
    assert_eq!(library.holding().await, ["again", "first"]);
}

#[tokio::test]
async fn a_turn_stores_its_tracks_by_id_and_reads_back_whole() {
    let library = Fixture::new().await;
    let [id] = library.add([file("m/a.flac", 1)]).await;
    let stages = Vec::from_iter(
        ["recall", "semantic", "personal", "diversity"]
            .map(|stage| StageScore { stage: stage.into(), score: 0.123_456_7 }),
    );
    let ranked = RankedTrack {
        track: library.row(id).await,
        score: 0.5,
        reason: "Sounds calm".into(),
        stages,
    };
    let mut given = Answer { tracks: vec![ranked; 15], ..Answer::default() };
    library.turn(DEFAULT_PROFILE, Said::new(Source::Talk, "calm", vec![]), &[], &mut given).await;
    assert_eq!(library.last_answer(&given).await, given);
    let size = sqlx::query_scalar::<_, u32>("SELECT length(answer) + length(ranking) FROM turns");
    assert!(size.fetch_one(&library.readers).await.unwrap() < 2500);
}

#[tokio::test]
async fn later_turns_and_collections_lose_what_they_took_from_a_removed_message() {
    let library = Fixture::new().await;
    let about =
        |origin| part(Wish::Lyrics { about: "Gwendolyn".into() }, "about Gwendolyn", origin);
    let vocals = part(Wish::Vocals, "vocals", Origin::Said);
    let mut first = answer(vec![about(Origin::Said)]);
    let said = |text| Said::new(Source::Talk, text, vec![]);
    let uid = library.turn(DEFAULT_PROFILE, said("songs about Gwendolyn"), &[], &mut first).await;
    let parts = vec![about(Origin::Inherited), vocals.clone()];
    let mut second = Answer { conversation: first.conversation, ..answer(parts) };
    library.turn(DEFAULT_PROFILE, said("with vocals"), &[], &mut second).await;
    for name in [&second.plan.labels(), "My own name"] {
        let saved =
            library.create_live_playlist(DEFAULT_PROFILE, name, &second.plan).await.unwrap();
        library.set_playlist_source(saved, second.message.unwrap()).await.unwrap();
    }
    let by_model =
        |reply: &str| Answer { reply: reply.into(), markdown: true, ..Answer::default() };
    let mut told = by_model("I am sorry about Gwendolyn");
    library
        .turn(DEFAULT_PROFILE, said("something sad"), std::slice::from_ref(&uid), &mut told)
        .await;
    let mut untold = by_model("Enjoy");
    library.turn(DEFAULT_PROFILE, said("something glad"), &[], &mut untold).await;

    library.erase(&uid).await;
    let second = library.last_answer(&second).await;
    assert_eq!((second.plan.parts, second.reply), (vec![vocals.clone()], String::new()));
    assert_eq!(library.last_answer(&told).await.reply, "");
    assert_eq!(library.last_answer(&untold).await, untold);
    let saved = library.playlists(DEFAULT_PROFILE).await.unwrap();
    assert_eq!(Vec::from_iter(saved.iter().map(|one| &one.name)), ["Collection", "My own name"]);
    assert!(saved.into_iter().all(|one| one.plan.unwrap().parts == [vocals.clone()]));
    let titles =
        library.conversations(DEFAULT_PROFILE).await.unwrap().into_iter().map(|one| one.title);
    assert_eq!(Vec::from_iter(titles), ["something glad", "something sad", "with vocals"]);
}

#[tokio::test]
async fn a_remembered_chip_goes_with_its_statement_and_is_never_saved() {
    let library = Fixture::new().await;
    let uid = library.ask(DEFAULT_PROFILE, "I hate rap", vec![dislike("rap", "I hate rap")]).await;
    let memory = library.statements(DEFAULT_PROFILE).await.unwrap().remove(0).node;
    let part = part(Wish::Vocals, "no rap", Origin::Remembered);
    let mut shaped = Answer::default();
    shaped.plan.remembered.push(Remembered { part, memory, words: "I hate rap".into(), at: None });
    library
        .turn(DEFAULT_PROFILE, Said::new(Source::Talk, "anything", vec![]), &[], &mut shaped)
        .await;
    let saved = library.create_live_playlist(DEFAULT_PROFILE, "Any", &shaped.plan).await.unwrap();
    assert_eq!(library.playlist(saved).await.unwrap().plan.unwrap().remembered, []);
    library.erase(&uid).await;
    assert_eq!(library.last_answer(&shaped).await.plan.remembered, []);
}
