//! Journeys beside a baseline that fills each stage with its best-fitting tracks, in random order.

use std::path::PathBuf;

use anyhow::Result;
use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use segue_app::Segue;
use segue_domain::{Journey, JourneyRequest, Locale, Outline, TrackId};
use segue_recommend::journey::{Piece, Transition};

use crate::{
    emotify::{self, Emotify, Source},
    measures::{correlation, mean, percentile},
};

/// Each story, then for each of its stages the emotion of Emotify's that it means, or `-`.
const STORIES: &str = include_str!("../requests/stories.tsv");
const SHUFFLES: usize = 20;

#[derive(clap::Args)]
pub struct Journeys {
    #[command(flatten)]
    emotify: Source,
    /// Also measure on this folder of full-length music
    #[arg(long)]
    music: Option<PathBuf>,
}

#[derive(Default)]
struct Tally {
    errors: Vec<f64>,
    correlations: Vec<f64>,
    costs: Vec<(f64, f64)>,
    fits: Vec<(f64, f64)>,
}

impl Journeys {
    pub async fn run(self) -> Result<()> {
        println!(
            "| Music | Stories | Length error, worst | Energy correlation | Transition cost | baseline | Stage fit | baseline |\n|{}",
            "---|".repeat(8)
        );
        let emotify = self.emotify.open().await?;
        // Clips of 22 s, so that each stage has about as many tracks as in an hour of songs.
        measure("Emotify, 8 min", &emotify.segue, 8.0, Some(&emotify)).await?;
        if let Some(music) = &self.music {
            measure("Full tracks, 60 min", &emotify::analysed(music, None).await?.0, 60.0, None)
                .await?;
        }
        Ok(())
    }
}

pub fn story(text: &str, minutes: f64, seed: u32) -> JourneyRequest {
    JourneyRequest {
        outline: Outline::Story { text: text.into() },
        minutes: Some(minutes),
        seed,
        locale: Locale::En,
    }
}

pub fn stories() -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
    STORIES
        .lines()
        .filter_map(|line| line.split_once('\t'))
        .map(|(text, emotions)| (text, emotions.split('\t').collect()))
}

async fn measure(name: &str, segue: &Segue, minutes: f64, votes: Option<&Emotify>) -> Result<()> {
    let mut tally = Tally::default();
    for (seed, (text, emotions)) in stories().enumerate() {
        let journey = segue.make_journey(&story(text, minutes, seed as u32)).await?;
        let baseline = best_fitting(segue, &journey).await?;
        let ids: Vec<_> = journey.tracks().map(|step| step.track.id).collect();
        let energies = journey
            .tracks()
            .filter_map(|step| Some((step.planned_energy.into(), step.track.energy?.into())));
        tally.errors.push((journey.duration_s - 60.0 * minutes).abs());
        tally.correlations.push(correlation(&energies.collect::<Vec<_>>()));
        tally.costs.push((
            cost(&segue.selector().await?.pieces(&ids).await?),
            shuffled_cost(baseline.clone()),
        ));
        let stages = journey
            .stages
            .iter()
            .zip(&baseline)
            .zip(emotions)
            .filter(|(_, emotion)| *emotion != "-");
        for (((stage, best), emotion), votes) in stages.zip(votes.into_iter().cycle()) {
            let relevant = votes.relevant(emotion);
            let fit = |tracks: Vec<TrackId>| {
                mean(tracks.iter().map(|track| f64::from(relevant.contains(track))))
            };
            tally.fits.push((
                fit(stage.tracks.iter().map(|step| step.track.id).collect()),
                fit(best.iter().map(|piece| piece.id).collect()),
            ));
        }
    }
    let both = |pairs: &[(f64, f64)]| match pairs {
        [] => "- | -".into(),
        _ => format!(
            "{:.2} | {:.2}",
            mean(pairs.iter().map(|pair| pair.0)),
            mean(pairs.iter().map(|pair| pair.1))
        ),
    };
    let Tally { errors, correlations, costs, fits } = tally;
    println!(
        "| {name} | {} | {:.0} s | {:.2} | {} | {} |",
        errors.len(),
        percentile(&errors, 1.0),
        mean(correlations),
        both(&costs),
        both(&fits)
    );
    Ok(())
}

/// As many for each stage as the journey has there, and none twice.
async fn best_fitting(segue: &Segue, journey: &Journey) -> Result<Vec<Vec<Piece>>> {
    let (selector, mut stages) = (segue.selector().await?, Vec::<Vec<Piece>>::new());
    for stage in &journey.stages {
        let mut offers = selector.offers(&stage.plan, 0, 300).await?;
        offers.retain(|(piece, _)| stages.iter().flatten().all(|used| used.id != piece.id));
        offers.sort_by(|a, b| b.1.total_cmp(&a.1));
        stages.push(offers.into_iter().take(stage.tracks.len()).map(|(piece, _)| piece).collect());
    }
    Ok(stages)
}

fn cost(pieces: &[Piece]) -> f64 {
    mean(pieces.windows(2).map(|two| Transition::between(&two[0], &two[1]).cost().into()))
}

fn shuffled_cost(mut stages: Vec<Vec<Piece>>) -> f64 {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    mean((0..SHUFFLES).map(|_| {
        stages.iter_mut().for_each(|stage| stage.shuffle(&mut random));
        cost(&stages.concat())
    }))
}
