//! The `segue` command. Parses arguments, calls `app`, and prints: it decides nothing itself.

mod commands;
mod output;
mod progress;
mod track_table;

use std::{path::PathBuf, process::ExitCode};

use clap::{Parser, Subcommand};
use segue_app::{Result, Segue};

use crate::{commands::Command, output::Report};

/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

/// A private DJ for the music on your own disk.
#[derive(Parser)]
#[command(name = "segue", version)]
struct Arguments {
    /// The folder that holds the library [env: SEGUE_DATA_DIR]
    #[arg(long, global = true, value_name = "DIR", help_heading = "Everywhere")]
    data_dir: Option<PathBuf>,
    /// Whose likes and history to use; a new name makes a new profile
    #[arg(long, global = true, value_name = "NAME", help_heading = "Everywhere")]
    profile: Option<String>,
    /// Print one JSON object, for scripts
    #[arg(long, global = true, help_heading = "Everywhere")]
    json: bool,
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    #[command(flatten)]
    OnLibrary(Command),
    /// Write the whole library, with every profile, memory and the settings, to one file
    Backup(commands::backup::Backup),
    /// List the backups that Segue has kept by itself
    Backups,
    /// Replace the library with a backup, even if it is too damaged to open
    Restore(commands::backup::Restore),
    /// Fetch ONNX Runtime and the models, or repair them
    Setup(commands::setup::Setup),
}

fn main() -> ExitCode {
    // SAFETY: no other thread has started.
    unsafe { segue_app::forbid_telemetry() };
    let arguments = Arguments::parse();
    // The models hold nothing of the listener's, and one account may fetch them for all.
    if !matches!(arguments.task, Task::Setup(_)) {
        segue_app::make_new_files_private();
    }
    let json = arguments.json;
    let runtime = tokio::runtime::Runtime::new().expect("the system can start threads");
    let outcome = runtime.block_on(run(arguments));
    // A thread may be stuck on a share that does not answer; everything is stored by now.
    runtime.shutdown_background();
    match outcome {
        Ok(Some(report)) => report.print(json),
        Ok(None) => ExitCode::from(INTERRUPTED),
        Err(error) => output::fail(&error, json),
    }
}

/// `None` when interrupted.
async fn run(arguments: Arguments) -> Result<Option<Report>> {
    let data_dir = arguments.data_dir.map_or_else(segue_app::default_data_dir, Ok)?;
    let command = match arguments.task {
        Task::OnLibrary(command) => command,
        Task::Backup(backup) => return backup.run(&data_dir).await.map(Some),
        Task::Backups => return commands::backup::list(&data_dir).map(Some),
        Task::Restore(restore) => return restore.run(&data_dir).await.map(Some),
        Task::Setup(setup) => return interruptible(setup.run()).await,
    };
    segue_app::start_logging(&data_dir);
    let segue = match Segue::open(&data_dir, arguments.profile.as_deref()).await {
        Err(failure) if matches!(command, Command::Doctor) => {
            return Ok(Some(commands::setup::doctor_unopened(&data_dir, &failure).await));
        }
        opened => opened?,
    };
    let outcome = interruptible(Box::pin(run_and_back_up(command, &segue))).await;
    segue.close().await;
    outcome
}

/// A listener who never opens the window gets the daily backup too, after a command that changed something.
async fn run_and_back_up(command: Command, segue: &Segue) -> Result<Report> {
    let is_long_job = matches!(command, Command::Import(_) | Command::Analyse(_));
    let before = segue.last_change().await.ok();
    let report = command.run(segue).await?;
    if is_long_job {
        segue.back_up_if_due().await;
    } else if segue.last_change().await.ok() != before {
        segue.back_up_if_quick().await;
    }
    Ok(report)
}

async fn interruptible(work: impl Future<Output = Result<Report>>) -> Result<Option<Report>> {
    tokio::select! {
        report = work => report.map(Some),
        Ok(()) = tokio::signal::ctrl_c() => Ok(None),
        Ok(()) = terminated() => Ok(None),
    }
}

/// A service manager's way to stop a program, which should not leave a managed Neo4j behind.
async fn terminated() -> std::io::Result<()> {
    #[cfg(unix)]
    tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?.recv().await;
    #[cfg(windows)]
    tokio::signal::windows::ctrl_close()?.recv().await;
    Ok(())
}
