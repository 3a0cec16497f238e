//! `segue encoder`.

use std::path::PathBuf;

use clap::Subcommand;
use segue_app::{EncoderChoice, Hearing, Ran, Result, Segue};

use crate::{output::Report, progress::fetching};

#[derive(Subcommand)]
pub enum Encoder {
    /// Say what the library is heard with
    Status,
    /// Fetch CLAP, check it, and switch it on
    Clap,
    /// Check the encoder in a folder, and switch it on
    Use { folder: PathBuf },
    /// Go back to musicnn alone
    Off,
}

impl Encoder {
    pub async fn run(self, segue: &Segue) -> Result<Report> {
        let choice = match self {
            Self::Status => None,
            Self::Clap => Some(EncoderChoice::Clap),
            Self::Use { folder } => Some(EncoderChoice::Folder { path: folder }),
            Self::Off => Some(EncoderChoice::Off),
        };
        if let Some(choice) = choice {
            fetching(|show| segue.choose_encoder(choice, show)).await?;
        }
        Ok(Report::new(segue.hearing().await?, text))
    }
}

fn text(Hearing { extra, ran, .. }: &Hearing) -> String {
    let heard = extra.as_ref().map_or("musicnn alone".into(), |extra| {
        match (&extra.problem, extra.waiting) {
            (Some(problem), _) => problem.clone(),
            (None, 0) => format!(
                "musicnn and {}, which has earned {:.0}% of a description's score and {:.0}% of a likeness's",
                extra.name,
                100.0 * extra.weight_in_words,
                100.0 * extra.weight_in_likeness
            ),
            (None, waiting) => format!(
                "musicnn and {}; {waiting} tracks wait for `segue analyse`, or the app",
                extra.name
            ),
        }
    });
    format!("{heard}\n{}", ran.as_ref().and_then(Ran::notice).unwrap_or_default())
}
