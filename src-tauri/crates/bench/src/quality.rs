//! Precision in the top 10. A list that is short counts its empty places as wrong.

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;
use segue_analysis::{Models, TextEncoder};
use segue_domain::{Locale, TrackId, dot};
use segue_library::Library;
use serde::Deserialize;

use crate::{
    emotify::{Emotify, Source, top},
    measures::{mean, print_heading, print_row},
};

const TOP: usize = 10;
const SEEDS: u64 = 3;

type Phrasings = BTreeMap<String, BTreeMap<String, Vec<String>>>;

#[derive(Deserialize)]
pub struct Requests {
    pub genres: Phrasings,
    pub emotions: Phrasings,
}

impl Requests {
    pub fn read() -> Result<Self> {
        Ok(toml::from_str(include_str!("../requests/quality.toml"))?)
    }

    /// The requests of one form, for each of some labels.
    pub fn column(labels: &Phrasings, form: &str, emotify: &Emotify) -> Column {
        let texts = labels
            .iter()
            .flat_map(|(label, forms)| forms[form].iter().map(move |text| (text, label)));
        texts.map(|(text, label)| (text.clone(), emotify.relevant(label))).collect()
    }
}

/// Requests, each with the clips that answer it or that it rules out.
type Column = Vec<(String, HashSet<TrackId>)>;

pub async fn run(source: Source) -> Result<()> {
    let emotify = source.open().await?;
    let requests = Requests::read()?;
    let column = |labels: &Phrasings, form: &str| Requests::column(labels, form, &emotify);
    let forms = [&requests.genres, &requests.emotions]
        .map(|labels| ["plain", "paraphrased", "chinese"].map(|form| column(labels, form)));
    let mut columns = forms.concat();
    columns.extend(["absent_artist", "ruled_out"].map(|form| column(&requests.genres, form)));

    let measures = [
        "Genres",
        "paraphrased",
        "Chinese",
        "Emotions",
        "paraphrased",
        "Chinese",
        "Absent artist",
        "Ruled out",
    ];
    print_heading("Method", &measures);
    let share = |column: &Column| {
        mean(column.iter().map(|(_, clips)| clips.len() as f64 / emotify.rows.len() as f64))
    };
    print_row("Chance", columns.iter().map(share));
    let naive = Naive::new(&emotify).await?;
    print_row(
        "Naive",
        columns.iter().map(|column| naive.score(column)).collect::<Result<Vec<_>>>()?,
    );
    print_row("Segue", scores(&emotify, &columns).await?);
    emotify.segue.set_setting("ranking.hubs", "0").await?;
    print_row("No hub correction", scores(&emotify, &columns).await?);
    emotify.segue.reset_setting("ranking.hubs").await?;
    println!(
        "\nNeighbours by other artists that share a clip's genre: {:.2}",
        neighbours(&emotify).await?
    );
    let (before, after) = with_a_third_tagged(&emotify, &columns[0]).await?;
    println!(
        "Among the untagged, in the top 30, when a third carry genres: {after:.2} (by ear alone: {before:.2})"
    );
    Ok(())
}

pub fn precision(tracks: &[TrackId], relevant: &HashSet<TrackId>, places: usize) -> f64 {
    tracks.iter().take(places).filter(|track| relevant.contains(track)).count() as f64
        / places as f64
}

pub async fn scores(emotify: &Emotify, columns: &[Column]) -> Result<Vec<f64>> {
    let mut means = Vec::new();
    for column in columns {
        let mut scores = Vec::new();
        for ((text, clips), seed) in
            column.iter().flat_map(|request| (0..SEEDS).map(move |seed| (request, seed)))
        {
            scores.push(precision(&top(&emotify.segue, text, TOP, seed).await?, clips, TOP));
        }
        means.push(mean(scores));
    }
    Ok(means)
}

pub async fn neighbours(emotify: &Emotify) -> Result<f64> {
    let mut shares = Vec::new();
    for (&clip, row) in &emotify.rows {
        let near = emotify.segue.similar(clip, 6 * TOP, Locale::En).await?;
        let others = near
            .iter()
            .map(|near| &emotify.rows[&near.track.id])
            .filter(|other| other["artist"] != row["artist"]);
        shares.push(mean(others.take(TOP).map(|other| f64::from(other["genre"] == row["genre"]))));
    }
    Ok(mean(shares))
}

/// Thirty places, since the first ten are too easy to show a difference.
async fn with_a_third_tagged(emotify: &Emotify, genres: &Column) -> Result<(f64, f64)> {
    let is_tagged = |clip: &TrackId| clip.0.is_multiple_of(3);
    let measure = async || {
        let mut scores = Vec::new();
        for (text, clips) in genres {
            let mut found = top(&emotify.segue, text, 12 * TOP, 0).await?;
            found.retain(|clip| !is_tagged(clip));
            scores.push(precision(&found, clips, 3 * TOP));
        }
        anyhow::Ok(mean(scores))
    };
    let before = measure().await?;
    emotify.tag_one_in(3).await?;
    Ok((before, measure().await?))
}

/// Weighs the 100 tags by the request's nearness to each tag's name.
struct Naive {
    text: TextEncoder,
    names: Vec<Vec<f32>>,
    /// The logarithms of each clip's tags, standardised across the library.
    clips: Vec<(TrackId, Vec<f32>)>,
}

impl Naive {
    const TEMPERATURE: f32 = 0.05;

    async fn new(emotify: &Emotify) -> Result<Self> {
        let (models, library) = (Models::locate(), Library::open(emotify.segue.data_dir()).await?);
        let (encoders, text) = (models.encoders(), TextEncoder::load(&models)?);
        let facts = library.facts_page(&encoders, None, u32::MAX).await?.into_iter();
        let logged = facts.filter_map(|facts| {
            Some((facts.id, facts.embedding?.tags.iter().map(|p| p.max(1e-4).ln()).collect()))
        });
        let mut clips: Vec<(_, Vec<f32>)> = logged.collect();
        for tag in 0..encoders.tag_names.len() {
            let centre = mean(clips.iter().map(|clip| clip.1[tag].into())) as f32;
            let spread =
                mean(clips.iter().map(|clip| (clip.1[tag] - centre).powi(2).into())).sqrt() as f32;
            clips
                .iter_mut()
                .for_each(|clip| clip.1[tag] = (clip.1[tag] - centre) / spread.max(1e-6));
        }
        let names = encoders
            .tag_names
            .iter()
            .map(|name| text.embed(name.split_once(':').map_or(name, |name| name.1)));
        Ok(Self { names: names.collect::<Result<_, _>>()?, text, clips })
    }

    fn score(&self, column: &Column) -> Result<f64> {
        let one = |(text, relevant): &(String, HashSet<TrackId>)| {
            let request = self.text.embed(text)?;
            let weights: Vec<_> = self
                .names
                .iter()
                .map(|name| (dot(name, &request) / Self::TEMPERATURE).exp())
                .collect();
            let mut clips: Vec<_> =
                self.clips.iter().map(|(id, tags)| (dot(tags, &weights), *id)).collect();
            clips.sort_by(|a, b| b.0.total_cmp(&a.0));
            Ok(precision(&clips.iter().map(|clip| clip.1).collect::<Vec<_>>(), relevant, TOP))
        };
        Ok(mean(column.iter().map(one).collect::<Result<Vec<_>>>()?))
    }
}
