//! The one downloader: resumable, checked, and never leaving half a file under its real name.

use std::{
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use reqwest::{
    Response, StatusCode,
    header::{CONTENT_RANGE, ETAG, IF_RANGE, LAST_MODIFIED, RANGE},
};
use tokio::{fs, io::AsyncWriteExt};
use url::Url;

use crate::{Checksum, OnlineError, client::Http, error::host, site::Result};

/// Attempts in a row that may get no further before the download is given up.
const FRUITLESS_ATTEMPTS: u32 = 3;
const RETRY_AFTER: Duration = Duration::from_millis(300);

#[derive(Debug, Clone, PartialEq)]
pub struct Download {
    pub url: Url,
    /// The address that the listener chose, and that led here. `None` lets it lead anywhere, for a file
    /// whose checksum Segue carries: a mirror may well be on a private network.
    pub home: Option<Url>,
    pub bytes: Option<u64>,
    pub checksum: Option<Checksum>,
}

impl Download {
    /// Bytes gather in `<to>.part`. Dropping the future stops the download; the next one resumes it.
    /// `on_progress` is told how many bytes there are so far, and of how many.
    pub async fn run(
        &self,
        to: &Path,
        most_bytes: u64,
        mut on_progress: impl FnMut(u64, Option<u64>),
    ) -> Result<()> {
        let transfer = Transfer {
            download: self,
            http: Http::new(self.home.clone()),
            partial: to.with_added_extension("part"),
            version: to.with_added_extension("version"),
            most_bytes,
        };
        // What an earlier run left may be damaged, so a resumed download gets a second chance.
        let mut may_start_again = transfer.saved().await > 0;
        loop {
            transfer.complete(&mut on_progress).await?;
            fs::remove_file(&transfer.version).await.ok();
            let Some(fault) = transfer.fault().await? else {
                return Ok(fs::rename(&transfer.partial, to).await?);
            };
            fs::remove_file(&transfer.partial).await?;
            if !std::mem::take(&mut may_start_again) {
                return Err(fault);
            }
        }
    }
}

struct Transfer<'a> {
    download: &'a Download,
    http: Http,
    partial: PathBuf,
    /// Holds the server's name for the edition that `partial` is the start of.
    version: PathBuf,
    most_bytes: u64,
}

impl Transfer<'_> {
    async fn saved(&self) -> u64 {
        fs::metadata(&self.partial).await.map_or(0, |file| file.len())
    }

    async fn fault(&self) -> Result<Option<OnlineError>> {
        let Download { url, bytes, checksum, .. } = self.download.clone();
        let (host, got, partial) = (host(&url), self.saved().await, self.partial.clone());
        let check = move || checksum.map_or(Ok(true), |checksum| checksum.is_of(&partial));
        if !tokio::task::spawn_blocking(check).await.map_err(io::Error::other)?? {
            return Ok(Some(OnlineError::WrongContent { host }));
        }
        Ok(bytes.filter(|&bytes| bytes != got).map(|bytes| OnlineError::WrongSize {
            host,
            got,
            bytes,
        }))
    }

    async fn complete(&self, on_progress: &mut impl FnMut(u64, Option<u64>)) -> Result<()> {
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

    async fn attempt(&self, on_progress: &mut impl FnMut(u64, Option<u64>)) -> Result<()> {
        let (Download { url, bytes, .. }, saved) = (self.download, self.saved().await);
        if saved > 0 && bytes.is_some_and(|bytes| saved >= bytes) {
            return Ok(());
        }
        let (mut response, mut file, mut saved) = self.open(saved).await?;
        let total = bytes.or(response.content_length().map(|rest| saved.saturating_add(rest)));
        while bytes.is_none_or(|bytes| saved <= bytes) {
            if saved.max(total.unwrap_or(0)) > self.most_bytes {
                file.set_len(0).await?;
                return Err(OnlineError::TooLarge(self.most_bytes));
            }
            let chunk =
                response.chunk().await.map_err(|error| OnlineError::interrupted(url, error))?;
            let Some(chunk) = chunk else { break };
            file.write_all(&chunk).await?;
            // Or the write would still be under way when a retry measures the file.
            file.flush().await?;
            saved += chunk.len() as u64;
            on_progress(saved.min(total.unwrap_or(saved)), total);
        }
        Ok(file.sync_all().await?)
    }

    /// The rest of the file where the server gives that, and else all of it; and where that starts.
    async fn open(&self, saved: u64) -> Result<(Response, fs::File, u64)> {
        let mut response = self.ask(saved).await?;
        let range = response.headers().get(CONTENT_RANGE).map(|range| range.as_bytes());
        let is_rest =
            range.is_none_or(|range| range.starts_with(format!("bytes {saved}-").as_bytes()));
        match response.status() {
            StatusCode::PARTIAL_CONTENT if saved > 0 && is_rest => {
                return Ok((
                    response,
                    fs::File::options().append(true).open(&self.partial).await?,
                    saved,
                ));
            }
            StatusCode::PARTIAL_CONTENT | StatusCode::RANGE_NOT_SATISFIABLE if saved > 0 => {
                response = self.ask(0).await?
            }
            _ => {}
        }
        if response.status() != StatusCode::OK {
            return Err(OnlineError::refused(&self.download.url, response.status()));
        }
        let file = fs::File::create(&self.partial).await?;
        let headers = response.headers();
        let version = headers
            .get(ETAG)
            .filter(|tag| !tag.as_bytes().starts_with(b"W/"))
            .or(headers.get(LAST_MODIFIED));
        fs::write(&self.version, version.map_or(&[][..], |version| version.as_bytes())).await?;
        Ok((response, file, 0))
    }

    async fn ask(&self, from: u64) -> Result<Response> {
        let version = fs::read(&self.version).await.unwrap_or_default();
        let request =
            |client: &reqwest::Client, url, _| match (client.get(url), format!("bytes={from}-")) {
                (whole, _) if from == 0 => whole,
                (rest, range) if version.is_empty() => rest.header(RANGE, range),
                (rest, range) => rest.header(RANGE, range).header(IF_RANGE, &version[..]),
            };
        self.http.send(&self.download.url, request).await
    }
}

#[cfg(test)]
mod tests;
