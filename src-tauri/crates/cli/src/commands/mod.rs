//! One file for each command, or for each few that belong together.

pub mod backup;
mod config;
mod tracks;

use clap::Subcommand;
use segue_app::{Result, Segue};

use crate::output::Report;

#[derive(Subcommand)]
pub enum Command {
    /// List or search the library
    Tracks(tracks::Tracks),
    /// Like, save, dislike or rest a track
    Rate(tracks::Rate),
    /// Show a track's lyrics
    Lyrics(tracks::Lyrics),
    /// Write the whole library, with every profile and the settings, to one file
    Backup(backup::Backup),
    /// Read or change a setting
    #[command(subcommand)]
    Config(config::Config),
}

impl Command {
    pub async fn run(self, segue: &Segue) -> Result<Report> {
        match self {
            Self::Tracks(command) => command.run(segue).await,
            Self::Rate(command) => command.run(segue).await,
            Self::Lyrics(command) => command.run(segue).await,
            Self::Backup(command) => command.run(segue).await,
            Self::Config(command) => command.run(segue).await,
        }
    }
}
