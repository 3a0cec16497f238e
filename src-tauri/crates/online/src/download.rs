//! The one downloader: resumable, checksummed, and never leaving half a file under its real name.

use std::{
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use reqwest::{Client, StatusCode, header::RANGE};
use tokio::{fs, io::AsyncWriteExt};
use url::Url;

use crate::{client::client, sha256_of};

/// Attempts in a row that may get no further before the download is given up.
const FRUITLESS_ATTEMPTS: u32 = 3;
const RETRY_AFTER: Duration = Duration::from_millis(300);

/// Bytes gather in `<to>.part`. Dropping the future stops the download; the next one resumes it.
#[derive(Debug, Clone, Copy)]
pub struct Download<'a> {
    pub url: &'a str,
    pub to: &'a Path,
    pub bytes: u64,
    pub sha256: &'a str,
}

/// These name the host alone, because the rest of an address may hold a password.
#[derive(Debug, thiserror::Error)]
pub enum DownloadError {
    #[error("its address is not a web address")]
    BadAddress,
    #[error("the connection to {host} failed: {cause}")]
    Connection { host: String, cause: String },
    #[error("{host} answered {status}")]
    Refused { host: String, status: StatusCode },
    #[error("what {host} sent does not match its checksum")]
    WrongContent { host: String },
    #[error("cannot write it: {0}")]
    Disk(#[from] io::Error),
}

impl Download<'_> {
    /// `on_progress` is told how many bytes there are so far.
    pub async fn run(self, mut on_progress: impl FnMut(u64)) -> Result<(), DownloadError> {
        let url = Url::parse(self.url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or(DownloadError::BadAddress)?;
        let transfer = Transfer {
            client: client().map_err(|error| connection_failed(&url, error))?,
            url,
            partial: self.to.with_added_extension("part"),
            bytes: self.bytes,
        };
        // What an earlier run left may be damaged, so a resumed download gets a second chance.
        let chances = if transfer.saved().await > 0 { 2 } else { 1 };
        for _ in 0..chances {
            transfer.complete(&mut on_progress).await?;
            let partial = transfer.partial.clone();
            let sha256 = tokio::task::spawn_blocking(move || sha256_of(&partial));
            if sha256.await.map_err(io::Error::other)?? == self.sha256 {
                return Ok(fs::rename(&transfer.partial, self.to).await?);
            }
            fs::remove_file(&transfer.partial).await?;
        }
        Err(DownloadError::WrongContent { host: host(&transfer.url) })
    }
}

struct Transfer {
    client: Client,
    url: Url,
    partial: PathBuf,
    bytes: u64,
}

impl Transfer {
    async fn saved(&self) -> u64 {
        fs::metadata(&self.partial).await.map_or(0, |file| file.len())
    }

    async fn complete(&self, on_progress: &mut impl FnMut(u64)) -> Result<(), DownloadError> {
        let mut furthest = self.saved().await;
        let mut fruitless = 0;
        loop {
            let error = match self.attempt(on_progress).await {
                Err(error) if error.may_pass() => error,
                outcome => return outcome,
            };
            let saved = self.saved().await;
            fruitless = if saved > furthest { 0 } else { fruitless + 1 };
            furthest = furthest.max(saved);
            if fruitless == FRUITLESS_ATTEMPTS {
                return Err(error);
            }
            tracing::info!(%error, saved, "resuming a download");
            tokio::time::sleep(RETRY_AFTER * fruitless).await;
        }
    }

    async fn attempt(&self, on_progress: &mut impl FnMut(u64)) -> Result<(), DownloadError> {
        let mut saved = self.saved().await;
        if saved >= self.bytes {
            return Ok(());
        }
        let mut request = self.client.get(self.url.clone());
        if saved > 0 {
            request = request.header(RANGE, format!("bytes={saved}-"));
        }
        let failed = |error| connection_failed(&self.url, error);
        let mut response = request.send().await.map_err(failed)?;
        let mut file = match response.status() {
            StatusCode::PARTIAL_CONTENT if saved > 0 => {
                fs::File::options().append(true).open(&self.partial).await?
            }
            StatusCode::OK => {
                saved = 0;
                fs::File::create(&self.partial).await?
            }
            // The server's file is shorter than ours, which the checksum will show.
            StatusCode::RANGE_NOT_SATISFIABLE if saved > 0 => return Ok(()),
            status => return Err(DownloadError::Refused { host: host(&self.url), status }),
        };
        while saved <= self.bytes
            && let Some(chunk) = response.chunk().await.map_err(failed)?
        {
            file.write_all(&chunk).await?;
            // Or the write would still be under way when a retry measures the file.
            file.flush().await?;
            saved += chunk.len() as u64;
            on_progress(saved.min(self.bytes));
        }
        Ok(file.sync_all().await?)
    }
}

impl DownloadError {
    fn may_pass(&self) -> bool {
        match self {
            Self::Connection { .. } => true,
            Self::Refused { status, .. } => status.is_server_error(),
            _ => false,
        }
    }
}

fn host(url: &Url) -> String {
    url.host_str().unwrap_or_default().to_owned()
}

fn connection_failed(url: &Url, error: reqwest::Error) -> DownloadError {
    let error = error.without_url();
    // reqwest's own text is only "error sending request"; the innermost one says why.
    let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |e| e.source());
    let cause = causes.last().map(ToString::to_string).unwrap_or_default();
    DownloadError::Connection { host: host(url), cause }
}

#[cfg(test)]
mod tests;
