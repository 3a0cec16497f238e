//! `segue ask` and `segue similar`.

use std::ffi::OsString;

use clap::{Args, value_parser};
use segue_app::{Asking, MOST_TRACKS, Result, Segue, Thread};
use segue_domain::{Answer, RankedTrack};
use serde::Serialize;

use crate::{
    output::{Report, table},
    track_table::{clock, cut},
};

#[derive(Args)]
pub struct Ask {
    /// Such as "calm piano, no vocals" or "来点电子舞曲"; or a command for the running app, such as "skip"
    #[arg(required = true, value_name = "TEXT")]
    words: Vec<String>,
    /// At most this many tracks
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MOST_TRACKS as i64))]
    limit: Option<u32>,
    /// Follow up the conversation of this name, or start it
    #[arg(long, value_name = "NAME")]
    conversation: Option<String>,
    /// The same seed gives the same answer from the same library and history
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Answer, record nothing, and only report a command
    #[arg(long)]
    dry_run: bool,
}

impl Ask {
    pub async fn run(self, segue: &Segue) -> Result<Report> {
        let asking = Asking {
            thread: self.conversation.map_or(Thread::New, Thread::Named),
            limit: self.limit.map(|limit| limit as usize),
            seed: self.seed,
            dry_run: self.dry_run,
            ..Asking::default()
        };
        Ok(Report::new(segue.ask(&self.words.join(" "), asking, &|_| {}).await?, text))
    }
}

fn text(answer: &Answer) -> String {
    let chips = answer
        .plan
        .parts
        .iter()
        .map(|part| format!("[{}{}]", part.label, if part.guessed { "?" } else { "" }));
    let remembered = answer
        .plan
        .remembered
        .iter()
        .map(|one| format!("[{}] remembered from “{}”", one.part.label, one.words));
    let options = answer.plan.question.iter().flat_map(|question| &question.options);
    let options =
        options.map(|option| format!("  {}: segue ask '{}'", option.label, option.request));
    let changes = answer.steps.iter().filter_map(|step| {
        Some(format!(
            "Changed {}; `segue undo {}` takes it back",
            step.subject.as_ref()?,
            step.undo?
        ))
    });
    let paragraphs = [
        [answer.reply.clone(), chips.collect::<Vec<_>>().join(" ")].join("\n"),
        remembered.collect::<Vec<_>>().join("\n"),
        options.collect::<Vec<_>>().join("\n"),
        ranked_table(&answer.tracks),
        answer.discovery.as_ref().map(super::online::text).unwrap_or_default(),
        answer.notices.iter().cloned().chain(changes).collect::<Vec<_>>().join("\n"),
    ];
    let said = paragraphs.iter().map(|text| text.trim_end()).filter(|text| !text.is_empty());
    said.collect::<Vec<_>>().join("\n\n")
}

#[derive(Args)]
pub struct Similar {
    /// An id, or a file's path
    track: OsString,
    #[arg(long, value_name = "N", default_value_t = 15)]
    #[arg(value_parser = value_parser!(u32).range(1..=MOST_TRACKS as i64))]
    limit: u32,
}

#[derive(Serialize)]
struct Nearest {
    tracks: Vec<RankedTrack>,
}

impl Similar {
    pub async fn run(self, segue: &Segue) -> Result<Report> {
        let track = segue.track_named(&self.track).await?;
        let tracks = segue.similar(track, self.limit as usize, Default::default()).await?;
        Ok(Report::new(Nearest { tracks }, |nearest| ranked_table(&nearest.tracks)))
    }
}

fn ranked_table(tracks: &[RankedTrack]) -> String {
    if tracks.is_empty() {
        return String::new();
    }
    let rows = tracks.iter().map(|RankedTrack { track, reason, .. }| {
        let artist = cut(track.credit.as_deref().unwrap_or_default());
        let time = track.duration_s.map(clock).unwrap_or_default();
        [track.id.to_string(), cut(&track.title), artist, time, reason.clone()]
    });
    table(["Id", "Title", "Artist", "Time", "Why"], rows)
}
