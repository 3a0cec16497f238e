//! Paths that the system hands over: arguments, and "Open with".

use std::path::{Path, PathBuf};

use clap::Parser;
use segue_app::Segue;
use tauri::{AppHandle, Manager};

use crate::{Arguments, window};

pub fn open(app: &AppHandle, paths: Vec<PathBuf>) {
    if !paths.is_empty() {
        let segue = crate::segue(app);
        crate::attempt(app, async move { segue.open_paths(paths).await });
    }
}

/// Runs in the first process, with the arguments of a second, which then exits.
pub fn second_launch(app: &AppHandle, arguments: Vec<String>, folder: String) {
    // The first may still be starting, or be telling why it cannot.
    if app.try_state::<Segue>().is_none() {
        return;
    }
    window::show(app);
    if let Ok(Arguments { paths, .. }) = Arguments::try_parse_from(arguments) {
        open(app, paths.iter().map(|path| Path::new(&folder).join(path)).collect());
    }
}
