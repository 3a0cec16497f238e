//! Whether moods are told apart, with and without the correction for hubs.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use segue_domain::{Concept, Facet, TrackId};
use segue_language::Vocabulary;

use crate::{
    emotify::{Source, top},
    measures::{mean, print_heading, print_row},
};

const LIST: usize = 15;
/// Of the pairs of moods that are most alike, this many are listed.
const PAIRS_SHOWN: usize = 8;

pub async fn run(source: Source) -> Result<()> {
    let emotify = source.open().await?;
    let is_broad = |concept: &&Concept| {
        matches!(concept.facet, Facet::Mood | Facet::Scenario) && concept.parent.is_none()
    };
    let feelings = Vec::from_iter(Vocabulary::builtin().concepts().iter().filter(is_broad));
    let measures =
        ["Commonest track", "Library reached", "Sad and calm share", "Opposite moods share"];
    print_heading(&format!("{} requests", feelings.len()), &measures);
    let mut nearest = Vec::new();
    for (name, is_corrected) in [("Segue", true), ("No hub correction", false)] {
        if !is_corrected {
            emotify.segue.set_setting("ranking.hubs", "0").await?;
        }
        let mut lists: Vec<(&Concept, HashSet<TrackId>)> = Vec::new();
        for (seed, feeling) in (0..).zip(&feelings) {
            let list = top(&emotify.segue, &format!("{} music", feeling.en), LIST, seed).await?;
            lists.push((feeling, list.into_iter().collect()));
        }
        let mut counts = HashMap::<_, usize>::new();
        lists
            .iter()
            .flat_map(|(_, list)| list)
            .for_each(|track| *counts.entry(track).or_default() += 1);
        let mut opposites = opposite_pairs(&lists);
        let sad_and_calm =
            opposites.iter().filter(|(_, bright, dark)| (*bright, *dark) == ("calm", "sad"));
        print_row(
            name,
            [
                counts.values().copied().max().unwrap_or(0) as f64 / lists.len() as f64,
                counts.len() as f64 / emotify.rows.len() as f64,
                mean(sad_and_calm.map(|(shared, ..)| *shared)),
                mean(opposites.iter().map(|(shared, ..)| *shared)),
            ],
        );
        if is_corrected {
            opposites.sort_by(|a, b| b.0.total_cmp(&a.0));
            let named = opposites
                .iter()
                .map(|(shared, bright, dark)| format!("{bright} and {dark} {shared:.2}"));
            nearest.extend(named.take(PAIRS_SHOWN));
        }
    }
    println!("\nThe opposite moods that share most: {}", nearest.join(", "));
    Ok(())
}

/// Each bright mood with each dark one of about its energy, and the share of their lists in common.
fn opposite_pairs<'a>(lists: &[(&'a Concept, HashSet<TrackId>)]) -> Vec<(f64, &'a str, &'a str)> {
    let valence = |concept: &Concept| concept.sound.valence.unwrap_or(0.0);
    let arousal = |concept: &Concept| concept.sound.arousal.unwrap_or(0.0);
    let moods = || lists.iter().filter(|(concept, _)| concept.facet == Facet::Mood);
    let mut pairs = Vec::new();
    for (bright, bright_list) in moods().filter(|(concept, _)| valence(concept) >= 0.3) {
        for (dark, dark_list) in moods().filter(|(concept, _)| valence(concept) <= -0.3) {
            if (arousal(bright) - arousal(dark)).abs() < 0.5 {
                let shared = bright_list.intersection(dark_list).count() as f64 / LIST as f64;
                pairs.push((shared, bright.id.0.as_str(), dark.id.0.as_str()));
            }
        }
    }
    pairs
}
