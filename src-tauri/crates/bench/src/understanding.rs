//! Intents and slots of model-labelled requests, against a small library of well-known names. The
//! library has no audio: its sounds are synthetic.

use anyhow::{Context, Result};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use segue_app::{Asking, Segue, Thread};
use segue_domain::{Answer, Bounds, Facet, Origin, Part, Stance, Track, Wish};
use segue_library::{FileChange, Library, ScannedFile, ScannedTrack, Stamp, Tags};

use crate::synthetic::Sounds;

/// A line is a request, its intent and its slots, between bars. `>>` parts the turns of a conversation.
const SETS: [(&str, &str); 2] = [
    ("Tuned on", include_str!("../requests/tuned.txt")),
    ("Held out", include_str!("../requests/held-out.txt")),
];
const CATALOGUE: &str = include_str!("../requests/catalogue.txt");

#[derive(clap::Args)]
pub struct Understanding {
    /// List the requests that were misread
    #[arg(long)]
    misses: bool,
    /// A setting to measure with, such as llm.provider=ollama
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Only every Nth request, for a slow model
    #[arg(long, value_name = "N", default_value_t = std::num::NonZero::<usize>::MIN)]
    every: std::num::NonZero<usize>,
}

impl Understanding {
    pub async fn run(self) -> Result<()> {
        let folder = tempfile::tempdir()?;
        catalogue(&Library::open(folder.path()).await?).await?;
        let segue = Segue::open(folder.path(), None).await?;
        for setting in &self.set {
            let (key, value) = setting.split_once('=').context("write a setting as KEY=VALUE")?;
            segue.set_setting(key, value).await?;
        }
        println!(
            "| Requests | Count | Intent | Slots, all right | Tracks that keep their constraints |\n|{}",
            "---|".repeat(5)
        );
        for (name, lines) in SETS {
            let (mut count, mut intents, mut slots_right, mut tracks, mut kept) = (0, 0, 0, 0, 0);
            for line in lines
                .lines()
                .filter(|line| line.contains('|') && !line.starts_with('#'))
                .step_by(self.every.get())
            {
                let [turns, intent, expected] = fields(line)?;
                let answer = converse(&segue, turns, &format!("{name} {count}")).await?;
                let mut expected: Vec<_> =
                    expected.split(';').map(str::trim).filter(|slot| !slot.is_empty()).collect();
                expected.sort_unstable();
                let (found, read_as) = (slots(&answer), serde_json::json!(answer.intent));
                let is_intent = read_as.as_str().is_some_and(|read| read.starts_with(intent));
                (count, intents, slots_right) = (
                    count + 1,
                    intents + u32::from(is_intent),
                    slots_right + u32::from(found == expected),
                );
                let listed = answer.tracks.iter().filter(|_| answer.journey.is_none());
                tracks += listed.clone().count();
                kept += listed
                    .filter(|ranked| {
                        answer.plan.parts.iter().all(|part| keeps(&ranked.track, part))
                    })
                    .count();
                if self.misses && (!is_intent || found != expected) {
                    eprintln!("{line}\n    read as {read_as} | {}", found.join("; "));
                }
            }
            let share = |right: u32| 100.0 * f64::from(right) / f64::from(count);
            println!(
                "| {name} | {count} | {:.1}% | {:.1}% | {kept} of {tracks} |",
                share(intents),
                share(slots_right)
            );
        }
        Ok(())
    }
}

fn fields<const N: usize>(line: &str) -> Result<[&str; N]> {
    line.split('|')
        .map(str::trim)
        .collect::<Vec<_>>()
        .try_into()
        .ok()
        .with_context(|| format!("bad line: {line}"))
}

async fn converse(segue: &Segue, turns: &str, name: &str) -> Result<Answer> {
    let mut last = Answer::default();
    for text in turns.split(">>") {
        last = segue
            .ask(
                text,
                Asking { thread: Thread::Named(name.into()), seed: Some(1), ..Asking::default() },
                &|_| {},
            )
            .await?;
    }
    Ok(last)
}

/// What was said or inherited, in order. A journey's slots are in its stages, and are not scored.
fn slots(answer: &Answer) -> Vec<String> {
    let range = |name: &str, Bounds { min, max }: Bounds| {
        let [min, max] = [min, max].map(|end| end.map(|end| end.to_string()).unwrap_or_default());
        format!("{name}:{min}-{max}")
    };
    let slot = |part: &Part| {
        let what = match &part.wish {
            Wish::Concept { id, .. } => id.0.clone(),
            Wish::Artist { name, .. } => format!("artist:{name}"),
            Wish::Title { name, .. } => format!("title:{name}"),
            Wish::Album { name, .. } => format!("album:{name}"),
            Wish::Work { name, .. } => format!("work:{name}"),
            Wish::Year { bounds } => range("year", *bounds),
            Wish::Tempo { bounds } => range("bpm", *bounds),
            Wish::Length { bounds } => range("seconds", *bounds),
            Wish::Count { tracks } => format!("count:{tracks}"),
            Wish::Duration { minutes } => format!("minutes:{minutes}"),
            other => serde_json::json!(other)["kind"].as_str().unwrap_or_default().into(),
        };
        format!("{}{what}", if part.stance == Stance::Avoid { "!" } else { "" })
    };
    let said = answer.plan.parts.iter().filter(|part| part.origin <= Origin::Inherited).map(slot);
    let mut slots: Vec<_> = said
        .chain(answer.plan.missing.iter().map(|missing| format!("absent:{}", missing.name)))
        .collect();
    slots.retain(|_| answer.intent != segue_domain::Intent::Journey);
    slots.sort_unstable();
    slots
}

/// Judged from the track's own row, without the graph. Wanted alternatives are left to the tests.
fn keeps(track: &Track, part: &Part) -> bool {
    let within =
        |bounds: &Bounds, value: Option<f32>| value.is_some_and(|value| bounds.contains(value));
    let holds = match &part.wish {
        _ if !part.hard => return true,
        Wish::Year { bounds } => within(bounds, track.year.map(f32::from)),
        Wish::Tempo { bounds } => within(bounds, track.bpm.map(|bpm| bpm.0)),
        Wish::Energy { bounds } => within(bounds, track.energy),
        Wish::Length { bounds } => within(bounds, track.duration_s.map(|seconds| seconds as f32)),
        Wish::Album { id, .. } => track.album_id == Some(*id),
        Wish::Tracks { tracks } | Wish::Title { tracks, .. } | Wish::Work { tracks, .. } => {
            tracks.contains(&track.id)
        }
        Wish::Artist { id, .. } if part.stance == Stance::Avoid => track.artist_ids.contains(id),
        Wish::Concept { id, facet: Facet::Genre } if part.stance == Stance::Avoid => {
            track.genres.iter().any(|genre| genre.eq_ignore_ascii_case(&id.0))
        }
        _ => return true,
    };
    holds == (part.stance == Stance::Want)
}

async fn catalogue(library: &Library) -> Result<()> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let sounds = Sounds::new(&mut random);
    for (shelf, line) in CATALOGUE.lines().enumerate() {
        let [artist, album, year, genre, titles] = fields(line)?;
        let file = |(at, title): (usize, &str)| {
            let tags = Tags {
                title: title.trim().into(),
                artists: vec![artist.into()],
                album: Some(album.into()),
                year: year.parse().ok(),
                track_no: Some(at as u16 + 1),
                labels: [(Facet::Genre, vec![genre.into()])].into(),
                ..Tags::default()
            };
            let tracks = vec![ScannedTrack {
                duration_s: Some(150.0 + 60.0 * at as f64),
                tags,
                ..ScannedTrack::default()
            }];
            let path = library.dir().join(format!("{shelf}/{at}.flac"));
            let file = ScannedFile {
                path,
                hash: (100 * shelf + at) as _,
                coarse_hash: None,
                stamp: Stamp::default(),
                format: "FLAC".into(),
                tracks,
            };
            FileChange::Read { known: None, file }
        };
        let ids = library.apply(titles.split(';').enumerate().map(file).collect()).await?.concat();
        let heard = ids.iter().map(|&id| sounds.style(&mut random).hear(id, &mut random)).collect();
        library.store_analysis(&sounds.encoders.acoustic, heard, |_, _| false).await?;
    }
    Ok(())
}
