//! Listeners who each like one genre, and never say so. They ask by mood, and like or skip.

use std::collections::HashSet;

use anyhow::Result;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use segue_app::{Asking, Rating};

use crate::{
    emotify::{Emotify, GENRES, Source},
    measures::mean,
};

const REQUESTS: [&str; 5] =
    ["something calm", "something happy", "play something", "sad music", "energetic music"];
const ROUNDS: usize = 20;
const SEEDS: u64 = 3;
/// How often a reaction goes against the listener's taste.
const WHIM: f64 = 0.1;
const LEARNING: [&str; 3] = ["ranking.personal", "ranking.taste_lane", "ranking.exploration"];

pub async fn run(source: Source) -> Result<()> {
    let emotify = source.open().await?;
    println!(
        "| Like rate | Rounds 1-5 | 6-10 | 11-15 | 16-20 | 16-20, tracks new to the listener |\n|{}",
        "---|".repeat(6)
    );
    for name in ["Learning", "Learning off"] {
        let mut runs = Vec::new();
        for (taste, seed) in
            GENRES.iter().flat_map(|taste| (0..SEEDS).map(move |seed| (taste, seed)))
        {
            let profile = emotify.segue.create_profile(&format!("{name} {taste} {seed}")).await?;
            emotify.segue.switch_profile(profile).await?;
            runs.extend(listen(&emotify, taste, seed).await?);
        }
        let rate = |first: usize, only_new: bool| {
            let heard = runs.iter().filter(|heard| {
                (first..first + 5).contains(&heard.round) && (heard.is_new || !only_new)
            });
            format!(" {:.2} |", mean(heard.map(|heard| f64::from(heard.liked))))
        };
        println!(
            "| {name} |{}{}",
            [0, 5, 10, 15].map(|first| rate(first, false)).concat(),
            rate(15, true)
        );
        for key in LEARNING {
            emotify.segue.set_setting(key, "0").await?;
        }
    }
    Ok(())
}

struct Heard {
    round: usize,
    liked: bool,
    is_new: bool,
}

async fn listen(emotify: &Emotify, taste: &str, seed: u64) -> Result<Vec<Heard>> {
    let (loved, mut random) = (emotify.relevant(taste), ChaCha8Rng::seed_from_u64(seed));
    let (mut heard, mut known) = (Vec::new(), HashSet::new());
    for (round, request) in REQUESTS.iter().cycle().take(ROUNDS).enumerate() {
        let asking = Asking { limit: Some(10), seed: Some(random.random()), ..Asking::default() };
        for ranked in emotify.segue.ask(request, asking, &|_| {}).await?.tracks {
            let track = ranked.track.id;
            let liked = loved.contains(&track) != random.random_bool(WHIM);
            emotify.segue.rate(&[track], if liked { Rating::Like } else { Rating::Skip }).await?;
            heard.push(Heard { round, liked, is_new: known.insert(track) });
        }
    }
    Ok(heard)
}
