//! One file for each command, or for each few that belong together.

mod config;

use clap::Subcommand;
use segue_app::{Result, Segue};

use crate::output::Report;

#[derive(Subcommand)]
pub enum Command {
    /// Read or change a setting
    #[command(subcommand)]
    Config(config::Config),
}

impl Command {
    pub async fn run(self, segue: &Segue) -> Result<Report> {
        match self {
            Self::Config(command) => command.run(segue).await,
        }
    }
}
