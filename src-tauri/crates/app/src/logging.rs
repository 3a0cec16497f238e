//! Logs: a week of daily files in the data folder, and standard error when `SEGUE_LOG` asks.

use std::path::Path;

use tracing_appender::rolling::{RollingFileAppender, Rotation};
use tracing_subscriber::{EnvFilter, fmt, prelude::*};

const DAYS_KEPT: usize = 7;

/// Call once, before [`crate::Segue::open`]. `SEGUE_LOG` takes a tracing filter, such as `debug`.
pub fn start_logging(data_dir: &Path) {
    let folder = data_dir.join("logs");
    // A folder that cannot hold a log cannot hold a library either, and opening that says why.
    let files = std::fs::create_dir_all(&folder).ok().and_then(|()| {
        RollingFileAppender::builder()
            .rotation(Rotation::DAILY)
            .filename_prefix("segue")
            .filename_suffix("log")
            .max_log_files(DAYS_KEPT)
            .build(folder)
            .ok()
    });
    let to_files = files.map(|files| {
        let filter = EnvFilter::new("error,segue=info");
        fmt::layer().with_ansi(false).with_writer(files).with_filter(filter)
    });
    let to_terminal = EnvFilter::try_from_env("SEGUE_LOG")
        .ok()
        .map(|filter| fmt::layer().with_writer(std::io::stderr).with_filter(filter));
    tracing_subscriber::registry().with(to_files).with(to_terminal).init();
}
