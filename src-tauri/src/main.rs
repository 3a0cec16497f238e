//! The Tauri shell: the window, and Segue's place on the desktop. Does everything through `app`.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod bindings;
mod commands;
mod covers;
mod desktop;
mod interface;
mod media_keys;
mod opening;
mod recovery;
mod window;
mod words;

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use clap::Parser;
use segue_app::Segue;
use tauri::{AppHandle, Manager, RunEvent, async_runtime};
use tauri_plugin_dialog::{DialogExt, MessageDialogKind};

/// A private DJ for the music on your own disk.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// Folders and playlists to add, or files to play
    paths: Vec<PathBuf>,
    /// Write the TypeScript bindings to this file, and exit
    #[arg(long, hide = true)]
    write_bindings: Option<PathBuf>,
}

/// With a large library, background work would double the time that the window takes to appear.
const FIRST_DRAWING: Duration = Duration::from_secs(3);

fn main() -> anyhow::Result<()> {
    // SAFETY: no other thread has started.
    unsafe { segue_app::forbid_telemetry() };
    let arguments = Arguments::parse();
    let bindings = bindings::all();
    if let Some(file) = arguments.write_bindings {
        return Ok(bindings.export(specta_typescript::Typescript::default(), file)?);
    }
    segue_app::make_new_files_private();
    let data_dir = std::path::absolute(segue_app::default_data_dir()?)?;
    segue_app::start_logging(&data_dir);

    tauri::Builder::default()
        // First, so that a second launch hands over before it has touched anything.
        .plugin(tauri_plugin_single_instance::init(opening::second_launch))
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_store::Builder::new().build())
        .plugin(window::geometry(&data_dir))
        .register_asynchronous_uri_scheme_protocol("cover", covers::serve)
        .invoke_handler(bindings.invoke_handler())
        .on_window_event(window::on_event)
        .setup(move |app| {
            bindings.mount_events(app);
            match start(app.handle(), &data_dir) {
                Ok(()) => opening::open(app.handle(), arguments.paths),
                Err(error) => recovery::give_up(app.handle(), &data_dir, error),
            }
            Ok(())
        })
        .build(interface::context())?
        .run(on_event);
    Ok(())
}

fn start(app: &AppHandle, data_dir: &Path) -> anyhow::Result<()> {
    let segue = async_runtime::block_on(async {
        let segue = Segue::open(data_dir, None).await?;
        segue.resume_profile().await?;
        segue.start_after(FIRST_DRAWING).await?;
        segue.restore_playback("window").await;
        segue.take_orders();
        async_runtime::spawn(segue_serve::follow_switch(segue.clone()));
        segue_app::Result::<_>::Ok(segue)
    })?;
    app.manage(segue);
    bindings::relay_events(app);
    window::create(app)?;
    desktop::join(app);
    media_keys::serve(app);
    async_runtime::spawn(quit_when_asked(app.clone()));
    Ok(())
}

/// Ctrl-C and a log-out leave by the same door as Quit, which keeps the queue.
async fn quit_when_asked(app: AppHandle) -> std::io::Result<()> {
    #[cfg(unix)]
    let mut ending = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    #[cfg(windows)]
    let mut ending = tokio::signal::windows::ctrl_close()?;
    tokio::select! {
        interrupted = tokio::signal::ctrl_c() => interrupted?,
        _ = ending.recv() => {}
    }
    app.exit(0);
    Ok(())
}

fn on_event(app: &AppHandle, event: RunEvent) {
    let Some(segue) = app.try_state::<Segue>() else { return };
    match event {
        RunEvent::Exit => async_runtime::block_on(segue.close()),
        #[cfg(target_os = "macos")]
        RunEvent::Opened { urls } => {
            opening::open(app, urls.iter().filter_map(|url| url.to_file_path().ok()).collect());
        }
        #[cfg(target_os = "macos")]
        RunEvent::Reopen { .. } => window::show(app),
        _ => {}
    }
}

fn segue(app: &AppHandle) -> Segue {
    app.state::<Segue>().inner().clone()
}

/// Runs what was asked for outside the window, where only a dialog can tell of a failure.
fn attempt(app: &AppHandle, work: impl Future<Output = segue_app::Result<()>> + Send + 'static) {
    let app = app.clone();
    async_runtime::spawn(async move {
        if let Err(error) = work.await {
            tracing::warn!(%error, "a request from the desktop failed");
            let message = app.dialog().message(error.message).title("Segue");
            message.kind(MessageDialogKind::Warning).show(|_| {});
        }
    });
}
