//! Hit rate: how often a viewer's last liked film, held back, is among their first ten.

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;
use serde_json::{Value, json};

use crate::{
    cinema::{Cinema, Lane},
    load::{Catalogue, Verdict, rate},
    tools::SHOWN,
};

/// More films than any viewer has rated.
const POPULAR: usize = 5000;

pub async fn run(mut cinema: Cinema, catalogue: Catalogue) -> Result<Value> {
    catalogue.store(&cinema.client).await?;
    let mut likes = Vec::from_iter(catalogue.ratings.iter().filter(|it| it.rating >= 4.0));
    likes.sort_by_key(|rating| (rating.timestamp, rating.movie_id));
    let last = BTreeMap::from_iter(likes.into_iter().map(|it| (&it.user_id, it)));
    let held_back = Vec::from_iter(last.values().map(|rating| rating.verdict()));
    let withdrawn = last.values().map(|rating| Verdict { stars: None, ..rating.verdict() });
    rate(&cinema.client, &Vec::from_iter(withdrawn)).await?;
    let popular = cinema.best(Lane::Popular, None, &[], POPULAR).await?;
    let rated = HashSet::<_>::from_iter(
        catalogue.ratings.iter().map(|it| (it.user_id.as_str(), it.verdict().film)),
    );
    let mut hits = [0u32; 2];
    for Verdict { viewer, film, .. } in &held_back {
        cinema.viewer = viewer.to_string();
        let kindred = cinema.best(Lane::Kindred, None, &[], SHOWN).await?;
        let unseen = popular
            .iter()
            .filter(|offer| offer.key == *film || !rated.contains(&(*viewer, offer.key.clone())));
        hits[0] += u32::from(kindred.iter().any(|offer| offer.key == *film));
        hits[1] += u32::from(unseen.take(SHOWN).any(|offer| offer.key == *film));
    }
    rate(&cinema.client, &held_back).await?;
    let [kindred, popular] = hits.map(|hits| f64::from(hits) / held_back.len() as f64);
    Ok(json!({ "viewers": held_back.len(), "hit_rate": kindred, "popularity": popular }))
}
