//! `segue tracks`, `segue rate` and `segue lyrics`.

use std::ffi::OsString;

use clap::{Args, ValueEnum};
use segue_app::{
    Rating, Result, Segue,
    library::{Scope, TrackQuery},
};
use segue_domain::{LyricLine, Track};
use serde::Serialize;

use crate::{
    output::Report,
    track_table::{clock, track_name, track_table},
};

#[derive(Args)]
pub struct Tracks {
    /// Only those with this in their title, artists, album or lyrics; pinyin works too
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    search: Option<String>,
    /// Only liked ones, the latest first
    #[arg(long, conflicts_with = "disliked")]
    liked: bool,
    /// Only disliked ones
    #[arg(long)]
    disliked: bool,
}

#[derive(Serialize)]
struct Listed {
    tracks: Vec<Track>,
}

impl Tracks {
    pub async fn run(self, segue: &Segue) -> Result<Report> {
        let scope = match self {
            Self { liked: true, .. } => Scope::Liked,
            Self { disliked: true, .. } => Scope::Disliked,
            _ => Scope::All,
        };
        let query = TrackQuery { scope, search: self.search.unwrap_or_default(), sort: None };
        let tracks = segue.tracks(&segue.track_ids(&query).await?).await?;
        Ok(Report::new(Listed { tracks }, move |Listed { tracks }| match tracks[..] {
            [] if query == TrackQuery::default() => {
                "No tracks yet; `segue import FOLDER` adds some.".into()
            }
            [] => "No track matches.".into(),
            _ => track_table(tracks),
        }))
    }
}

#[derive(Args)]
pub struct Rate {
    /// An id, or a file's path
    track: OsString,
    rating: Word,
}

#[derive(Clone, Copy, ValueEnum)]
enum Word {
    /// More like this
    Like,
    /// Add it to the default collection
    Save,
    /// Never offer it again
    Dislike,
    /// As if it had been skipped
    Skip,
    /// Not right now: rest it for a while
    Later,
    /// Withdraw a like, a dislike or a rest, and take it out of the default collection
    Clear,
}

#[derive(Serialize)]
struct Rated {
    track: Track,
}

impl Rate {
    pub async fn run(self, segue: &Segue) -> Result<Report> {
        let (rating, done) = match self.rating {
            Word::Like => (Rating::Like, "Liked"),
            Word::Save => (Rating::Save, "Saved"),
            Word::Dislike => (Rating::Dislike, "Disliked"),
            Word::Skip => (Rating::Skip, "Skipped"),
            Word::Later => (Rating::Later, "Resting"),
            Word::Clear => (Rating::Clear, "Cleared"),
        };
        let id = segue.track_named(&self.track).await?;
        segue.rate(&[id], rating).await?;
        let rated = Rated { track: segue.track(id).await? };
        Ok(Report::new(rated, move |rated| format!("{done}: {}", track_name(&rated.track))))
    }
}

#[derive(Args)]
pub struct Lyrics {
    /// An id, or a file's path
    track: OsString,
}

impl Lyrics {
    pub async fn run(self, segue: &Segue) -> Result<Report> {
        let lyrics = segue.lyrics(segue.track_named(&self.track).await?).await?;
        let line = |LyricLine { at_s, text }: &LyricLine| match at_s {
            Some(at_s) => format!("{:>5}  {text}", clock(*at_s)),
            None => text.clone(),
        };
        Ok(Report::new(lyrics, move |lyrics| match lyrics.lines[..] {
            [] => "This track has no lyrics.".into(),
            _ => lyrics.lines.iter().map(line).collect::<Vec<_>>().join("\n"),
        }))
    }
}
