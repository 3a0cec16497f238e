//! One file for each command, or for each few that belong together.

mod ask;
pub mod backup;
mod chat;
mod config;
mod conversations;
mod encoder;
mod folders;
mod graph;
mod history;
mod import;
mod journey;
mod memory;
mod online;
mod play;
mod playlist;
mod serve;
pub mod setup;
mod staging;
mod tracks;

use clap::Subcommand;
use segue_app::{Result, Segue};

use crate::output::Report;

#[derive(Subcommand)]
pub enum Command {
    /// Ask for music, in English or Chinese
    Ask(ask::Ask),
    /// Play a request or some tracks through the speaker
    Play(play::Play),
    /// Build a journey from a story, a curve or a few tracks
    Journey(journey::MakeJourney),
    /// List the tracks that sound most like one
    Similar(ask::Similar),
    /// List or search the library
    Tracks(tracks::Tracks),
    /// Like, save, dislike or rest a track
    Rate(tracks::Rate),
    /// Show a track's lyrics
    Lyrics(tracks::Lyrics),
    /// Add folders, files or playlists to the library, or scan them again
    Import(import::Import),
    /// Try files and downloads before they join the library
    #[command(subcommand)]
    Staging(staging::Staging),
    /// Search the online catalogues, fetch lyrics, and keep their keys
    #[command(subcommand)]
    Online(online::Online),
    /// Listen to the tracks that have not been heard yet
    Analyse(import::Analyse),
    /// Hear the library with CLAP too, or with an encoder of your own
    #[command(subcommand)]
    Encoder(encoder::Encoder),
    /// List, rescan, move or remove the music folders
    #[command(subcommand)]
    Folders(folders::Folders),
    /// List the files that could not be read, and why
    Problems,
    /// Bring M3U playlists in, or write collections out
    #[command(subcommand)]
    Playlist(playlist::Playlist),
    /// Bring ratings and play counts in, or write them out
    #[command(subcommand)]
    History(history::History),
    /// List the sound outputs that `playback.device` can name
    Devices,
    /// Read or change a setting
    #[command(subcommand)]
    Config(config::Config),
    /// Set up and use a chat model
    #[command(subcommand)]
    Chat(chat::Chat),
    /// Keep the graph in Neo4j, and explore it
    #[command(subcommand)]
    Graph(graph::Graph),
    /// List or delete conversations
    #[command(subcommand)]
    Conversations(conversations::Conversations),
    /// Read, search, correct and exchange what Segue remembers
    Memory(memory::Memory),
    /// Answer other programs over HTTP
    Serve(serve::Serve),
    /// Be an MCP server on standard input and output
    Mcp(memory::Choice),
    /// Show the token that the HTTP server asks for
    Token {
        /// Replace it with a new one
        #[arg(long)]
        rotate: bool,
    },
    /// Take back a change that the chat model made
    Undo { change: u32 },
    /// Try each part that Segue depends on
    Doctor,
}

impl Command {
    pub async fn run(self, segue: &Segue) -> Result<Report> {
        // No watcher runs in so brief a process, and a track on a disk that has gone must not be offered.
        if matches!(
            self,
            Self::Ask(_) | Self::Play(_) | Self::Journey(_) | Self::Similar(_) | Self::Tracks(_)
        ) {
            segue.check_folders().await?;
        }
        if matches!(self, Self::Ask(_)) {
            segue.wake_graph().await;
        }
        match self {
            Self::Ask(command) => command.run(segue).await,
            Self::Play(command) => command.run(segue).await,
            Self::Journey(command) => command.run(segue).await,
            Self::Similar(command) => command.run(segue).await,
            Self::Tracks(command) => command.run(segue).await,
            Self::Rate(command) => command.run(segue).await,
            Self::Lyrics(command) => command.run(segue).await,
            Self::Import(command) => command.run(segue).await,
            Self::Staging(command) => command.run(segue).await,
            Self::Online(command) => command.run(segue).await,
            Self::Analyse(command) => command.run(segue).await,
            Self::Encoder(command) => command.run(segue).await,
            Self::Folders(command) => command.run(segue).await,
            Self::Problems => import::problems(segue).await,
            Self::Playlist(command) => command.run(segue).await,
            Self::History(command) => command.run(segue).await,
            Self::Devices => play::devices(segue).await,
            Self::Config(command) => command.run(segue).await,
            Self::Chat(command) => command.run(segue).await,
            Self::Graph(command) => command.run(segue).await,
            Self::Conversations(command) => command.run(segue).await,
            Self::Memory(command) => command.run(segue).await,
            Self::Serve(command) => command.run(segue).await,
            Self::Mcp(space) => serve::mcp(segue, space).await,
            Self::Token { rotate } => serve::token(segue, rotate),
            Self::Undo { change } => chat::undo(segue, change).await,
            Self::Doctor => setup::doctor(segue).await,
        }
    }
}
