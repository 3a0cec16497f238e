//! What a second encoder adds on Emotify: at the weight that it earns, and at an equal one.

use std::path::PathBuf;

use anyhow::Result;
use segue_app::EncoderChoice;
use segue_recommend::Trust;

use crate::{
    emotify::{Emotify, Source, top},
    measures::{mean, print_heading, print_row},
    quality::{Requests, neighbours, precision, scores},
};

#[derive(clap::Args)]
pub struct Encoder {
    #[command(flatten)]
    source: Source,
    /// The folder with its `encoder.toml`
    folder: PathBuf,
}

impl Encoder {
    pub async fn run(self) -> Result<()> {
        let emotify = self.source.open().await?;
        let segue = &emotify.segue;
        print_heading("Weight of the second encoder", &["Genres", "Emotions", "Neighbours"]);
        print_row("None", measure(&emotify).await?);
        segue.choose_encoder(EncoderChoice::Folder { path: self.folder }, drop).await?;
        segue.analyse().await?;
        print_row("Untried, with no tags", measure(&emotify).await?);
        for weight in [0.5, 1.0] {
            segue.set_extra_trust(Trust { words: weight, likeness: weight }).await?;
            print_row(&format!("{weight}"), measure(&emotify).await?);
        }

        emotify.name_clips().await?;
        emotify.tag_one_in(3).await?;
        let earned = segue.extra_trust().await?;
        println!("\nWith a third of the clips tagged, it earns {earned:?}. Of the untagged:\n");
        print_heading(
            "Weight of the second encoder",
            &["Genres, top 30", "Emotions", "Neighbours"],
        );
        let none = Trust { words: 0.0, likeness: 0.0 };
        for (name, trust) in
            [("None", none), ("Earned", earned), ("0.5", Trust { words: 0.5, likeness: 0.5 })]
        {
            segue.set_extra_trust(trust).await?;
            let [_, emotions, neighbours] = measure(&emotify).await?;
            print_row(name, [untagged_genres(&emotify).await?, emotions, neighbours]);
        }
        Ok(())
    }
}

async fn measure(emotify: &Emotify) -> Result<[f64; 3]> {
    let requests = Requests::read()?;
    let columns =
        [&requests.genres, &requests.emotions].map(|it| Requests::column(it, "plain", emotify));
    let scores = scores(emotify, &columns).await?;
    Ok([scores[0], scores[1], neighbours(emotify).await?])
}

async fn untagged_genres(emotify: &Emotify) -> Result<f64> {
    let mut scores = Vec::new();
    for (text, clips) in Requests::column(&Requests::read()?.genres, "plain", emotify) {
        let mut found = top(&emotify.segue, &text, 120, 0).await?;
        found.retain(|clip| !clip.0.is_multiple_of(3));
        scores.push(precision(&found, &clips, 30));
    }
    Ok(mean(scores))
}
