//! Logs: a week of daily files in the data folder, and standard error when `SEGUE_LOG` asks.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom},
    path::Path,
};

use tracing_appender::rolling::{RollingFileAppender, Rotation};
use tracing_subscriber::{EnvFilter, fmt, prelude::*};

use crate::{Error, Result, Segue};

const DAYS_KEPT: usize = 7;
const LINES_SHOWN: usize = 200;
const BYTES_READ: u64 = 256 << 10;

impl Segue {
    /// The last lines of every process, the latest first.
    pub fn recent_logs(&self) -> Result<Vec<String>> {
        let folder = self.data_dir().join("logs");
        let read = || {
            let mut files = fs::read_dir(&folder)?
                .map(|file| Ok(file?.path()))
                .collect::<io::Result<Vec<_>>>()?;
            files.sort();
            let mut lines = Vec::new();
            for path in files.iter().rev() {
                let (mut file, mut end) = (File::open(path)?, Vec::new());
                file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(BYTES_READ)))?;
                file.read_to_end(&mut end)?;
                lines.extend(
                    String::from_utf8_lossy(&end)
                        .lines()
                        .rev()
                        .take(LINES_SHOWN - lines.len())
                        .map(String::from),
                );
            }
            Ok(lines)
        };
        read().map_err(Error::at(&folder))
    }
}

/// Call once, before [`crate::Segue::open`]. `SEGUE_LOG` takes a tracing filter, such as `debug`.
pub fn start_logging(data_dir: &Path) {
    let folder = data_dir.join("logs");
    // A folder that cannot hold a log cannot hold a library either, and opening that says why.
    let files = fs::create_dir_all(&folder).ok().and_then(|()| {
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
