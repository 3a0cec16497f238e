//! The three tools. One type gives each its flags, and its schema for a model.

use clap::Args;
use schemars::JsonSchema;
use segue_llm::{Access, Tool, Toolbox};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    cinema::{Cinema, Lane, Named, Result, refused},
    load::{Verdict, rate},
};

pub const SHOWN: usize = 10;
const ANYTHING: [&str; 3] = ["film", "person", "genre"];

pub fn toolbox() -> Toolbox<Cinema> {
    Toolbox::new(|_| 0).with::<Information>().with::<Recommend>().with::<Remember>()
}

#[derive(Args, Deserialize, JsonSchema)]
pub struct Information {
    /// A film, a person or a genre
    name: String,
}

impl Tool<Cinema> for Information {
    const NAME: &str = "information";
    const DESCRIPTION: &str = "Facts about a film, a person or a genre";
    const ACCESS: Access = Access::Read;
    type Output = Value;

    async fn call(self, cinema: &Cinema) -> Result<Value> {
        cinema.describe(&cinema.resolve(&ANYTHING, &self.name).await?).await
    }
}

#[derive(Args, Deserialize, JsonSchema)]
pub struct Recommend {
    #[arg(long)]
    genre: Option<String>,
    /// An actor or a director
    #[arg(long)]
    person: Option<String>,
    /// A film to resemble
    #[arg(long)]
    like: Option<String>,
}

impl Tool<Cinema> for Recommend {
    const NAME: &str = "recommend";
    const DESCRIPTION: &str = "Films that the viewer has not seen: by genre, person or similar film, and by other viewers' ratings";
    const ACCESS: Access = Access::Read;
    type Output = Value;

    async fn call(self, cinema: &Cinema) -> Result<Value> {
        let mut understood = Vec::new();
        for (kind, name) in [("genre", self.genre), ("person", self.person), ("film", self.like)] {
            if let Some(name) = name.filter(|name| !name.trim().is_empty()) {
                understood.push(cinema.resolve(&[kind], &name).await?);
            }
        }
        let (seeds, credits): (Vec<_>, Vec<_>) =
            understood.iter().partition(|it| it.kind == "film");
        let credits = Vec::from_iter(credits.iter().map(|named| named.key.clone()));
        let like = seeds.first().map(|film| film.key.as_str());
        // A newcomer has no kindred viewers, and a narrow wish outruns theirs.
        let lanes =
            if like.is_some() { &[Lane::Similar][..] } else { &[Lane::Kindred, Lane::Popular] };
        let mut films: Vec<Named> = Vec::new();
        for &lane in lanes {
            for film in cinema.best(lane, like, &credits, SHOWN).await? {
                if films.len() < SHOWN && films.iter().all(|known| known.key != film.key) {
                    films.push(film);
                }
            }
        }
        let names = |all: Vec<Named>| Vec::from_iter(all.into_iter().map(|it| it.name));
        Ok(json!({ "understood": names(understood), "films": names(films) }))
    }
}

#[derive(Args, Deserialize, JsonSchema)]
pub struct Remember {
    /// A film, a person or a genre
    name: String,
    /// From 0.5 to 5: 5 for a like, 1 for a dislike, 3 for neither
    stars: f64,
}

impl Tool<Cinema> for Remember {
    const NAME: &str = "remember";
    const DESCRIPTION: &str =
        "Keeps the viewer's rating of a film, or like or dislike of a person or genre";
    const ACCESS: Access = Access::Write;
    type Output = Value;

    async fn call(self, cinema: &Cinema) -> Result<Value> {
        if !(0.5..=5.0).contains(&self.stars) {
            return Err(refused("stars run from 0.5 to 5"));
        }
        let named = cinema.resolve(&ANYTHING, &self.name).await?;
        if named.kind == "film" {
            let verdict =
                Verdict { viewer: &cinema.viewer, film: named.key, stars: Some(self.stars) };
            rate(&cinema.client, &[verdict]).await.map_err(refused)?;
        } else {
            let is_decided = self.stars >= 4.0 || self.stars <= 2.0;
            cinema.lean(&named, is_decided.then_some(self.stars >= 4.0)).await?;
        }
        Ok(json!({ "remembered": named.name, "kind": named.kind, "stars": self.stars }))
    }
}
