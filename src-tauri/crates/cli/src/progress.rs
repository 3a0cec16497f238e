//! Progress on standard error, drawn from the job table while a command waits.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use segue_app::Segue;
use segue_app::{SetupProgress, SetupStep};
use segue_domain::{Job, JobKind, JobState};

const REDRAW: Duration = Duration::from_millis(250);

/// Awaits `work`, showing the newest unfinished job meanwhile if this is a terminal.
pub async fn following<T>(segue: &Segue, work: impl Future<Output = T>) -> T {
    let bar = ProgressBar::no_length();
    if bar.is_hidden() {
        return work.await;
    }
    let style = ProgressStyle::with_template("{prefix:>10} {bar:32} {msg}");
    bar.set_style(style.expect("the template is valid"));
    let outcome = tokio::select! {
        outcome = work => outcome,
        never = redraw(segue, &bar) => match never {},
    };
    bar.finish_and_clear();
    outcome
}

async fn redraw(segue: &Segue, bar: &ProgressBar) -> std::convert::Infallible {
    loop {
        tokio::time::sleep(REDRAW).await;
        let jobs = segue.jobs().await.unwrap_or_default();
        let active = |job: &&Job| matches!(job.state, JobState::Running | JobState::Paused);
        let Some(job) = jobs.iter().rfind(active) else { continue };
        bar.set_prefix(match job.kind {
            _ if job.state == JobState::Paused => "Paused",
            JobKind::Scan => "Scanning",
            JobKind::Analyse => "Listening",
            JobKind::Lyrics => "Lyrics",
            JobKind::Artists => "Artists",
            JobKind::Graph => "Syncing",
            JobKind::Label => "Labelling",
        });
        bar.set_length(job.total.map_or(u64::MAX, u64::from));
        bar.set_position(job.done.into());
        let total = job.total.map(|total| format!(" of {total}")).unwrap_or_default();
        let left = job.seconds_left.map(|seconds| {
            format!(", {} left", indicatif::HumanDuration(Duration::from_secs(seconds.into())))
        });
        bar.set_message(format!("{}{total}{}", job.done, left.unwrap_or_default()));
    }
}

/// Names each step of a set-up, with a bar for its downloads.
pub async fn fetching<Work: Future>(
    start: impl FnOnce(Box<dyn Fn(SetupProgress) + Send + Sync>) -> Work,
) -> Work::Output {
    let (bar, told) = (ProgressBar::new(100), std::sync::Mutex::new(None));
    let drawn = bar.clone();
    let show = move |SetupProgress { part, step, share }| {
        let line = match step {
            SetupStep::Waiting => "Preparing the models folder".to_owned(),
            SetupStep::Fetching => format!("Fetching {part}"),
            SetupStep::Converting => format!("Converting {part}"),
        };
        if told.lock().is_ok_and(|mut told| told.replace(line.clone()).as_ref() != Some(&line)) {
            drawn.suspend(|| eprintln!("{line}"));
        }
        drawn.set_position((100.0 * share.unwrap_or(1.0)) as u64);
    };
    let outcome = start(Box::new(show)).await;
    bar.finish_and_clear();
    outcome
}
