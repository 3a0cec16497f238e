//! `segue journey`.

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use indicatif::ProgressBar;
use segue_app::{Result, Segue};
use segue_domain::{Curve, CurvePoint, Journey, JourneyRequest, Locale, Outline, fold};

use crate::{
    output::{Report, table},
    track_table::clock,
};

#[derive(Args)]
#[command(group = ArgGroup::new("outline").required(true).args(["text", "curve", "through"]))]
pub struct MakeJourney {
    /// A story, such as "a slow morning, then a run, then winding down"
    text: Option<String>,
    /// Instead of a story: energies from 0 to 1, evenly spaced in time
    #[arg(long, value_name = "ENERGY", value_delimiter = ',')]
    curve: Option<Vec<f32>>,
    /// Instead of a story: the first track, any waypoints and the last
    #[arg(long, value_name = "TRACK", num_args = 1..)]
    through: Vec<PathBuf>,
    /// Its length [default: what the story states, or else 60]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    minutes: Option<f64>,
    /// Another seed gives another journey [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Also write it as a playlist (.m3u8) or as one mix (.wav)
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
}

impl MakeJourney {
    pub async fn run(self, segue: &Segue) -> Result<Report> {
        if let Some(path) = &self.export {
            segue.check_journey_export(path).await?;
        }
        let is_chinese = self.text.as_ref().is_some_and(|text| text.chars().any(fold::is_han));
        let request = JourneyRequest {
            outline: self.outline(segue).await?,
            minutes: self.minutes,
            seed: self.seed.map_or_else(rand::random, |seed| (seed ^ (seed >> 32)) as u32),
            locale: if is_chinese { Locale::Zh } else { Locale::En },
        };
        let journey = segue.make_journey(&request).await?;
        if let Some(path) = &self.export {
            let bar = ProgressBar::new(100);
            let drawn = bar.clone();
            let progress = move |share: f32| drawn.set_position((100.0 * share) as u64);
            let exported = segue.export_journey(journey.id, path, progress).await;
            bar.finish_and_clear();
            exported?;
        }
        Ok(Report::new(journey, text))
    }

    async fn outline(&self, segue: &Segue) -> Result<Outline> {
        if let Some(text) = self.text.clone() {
            return Ok(Outline::Story { text });
        }
        if let Some(energies) = &self.curve {
            let gaps = energies.len().saturating_sub(1).max(1) as f32;
            let point = |(n, &energy)| CurvePoint { at: n as f32 / gaps, energy, mood: None };
            return Ok(Outline::Curve {
                curve: Curve(energies.iter().enumerate().map(point).collect()),
            });
        }
        let mut stops = Vec::new();
        for named in &self.through {
            stops.push(segue.track_named(named.as_os_str()).await?);
        }
        Ok(Outline::Route { stops })
    }
}

fn text(journey: &Journey) -> String {
    let rows = journey.stages.iter().flat_map(|stage| {
        stage.tracks.iter().enumerate().map(move |(place, step)| {
            let track = &step.track;
            [
                if place == 0 { stage.name.clone() } else { String::new() },
                clock(step.start_s),
                track.title.clone(),
                track.artists.join(", "),
                track.key.map(|key| key.to_string()).unwrap_or_default(),
                track.bpm.map(|bpm| format!("{:.0}", bpm.0)).unwrap_or_default(),
                "█".repeat((10.0 * track.energy.unwrap_or_default()).ceil() as usize),
            ]
        })
    });
    let table = table(["Stage", "Starts", "Title", "Artist", "Key", "BPM", "Energy"], rows);
    let (title, length, seed) = (&journey.title, clock(journey.duration_s), journey.seed);
    format!("{title} ({length}, seed {seed})\n\n{table}\n\n{}", journey.notices.join("\n"))
        .trim_end()
        .into()
}
