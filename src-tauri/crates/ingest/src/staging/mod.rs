//! Music on its way in: fetched into a folder of its own, then accepted or rejected. Every step can be
//! repeated, so one that was killed is simply run again.

mod accept;
mod examine;
mod fetch;
mod names;

use std::{
    io,
    path::{Path, PathBuf},
};

use segue_analysis::Models;
use segue_domain::{
    Facet, Offer, ProfileId, StagedFault, StagedId, StagedState, StagedTags, TrackId,
};
use segue_library::{Edit, Library, Provenance, Staged, StagedDetails};
use segue_media::Unreadable;
use segue_online::OnlineError;

use crate::{ScanError, analyse::is_same_recording};

const COVER: &str = "cover.jpg";
const LYRICS: &str = "lyrics.lrc";
const COVER_PX: u32 = 1200;

#[derive(Debug, thiserror::Error)]
pub enum StagingError {
    #[error(transparent)]
    Library(#[from] segue_library::Error),
    #[error(transparent)]
    Scan(#[from] ScanError),
    #[error(transparent)]
    Online(#[from] OnlineError),
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    #[error("cannot use {}: {cause}", .path.display())]
    Disk { path: PathBuf, cause: io::Error },
    /// The text says why.
    #[error("{0}")]
    Refused(String),
    #[error("{0}")]
    NotTheSong(&'static str),
    #[error(transparent)]
    Crashed(#[from] tokio::task::JoinError),
}

impl StagingError {
    fn fault(&self) -> Option<StagedFault> {
        use OnlineError as Online;
        Some(match self {
            Self::Online(Online::BadAddress | Online::Private | Online::Redirects) => {
                StagedFault::Address
            }
            Self::Online(
                Online::Connection { .. } | Online::Interrupted { .. } | Online::TimedOut,
            ) => StagedFault::Connection,
            Self::Online(
                Online::Refused { .. } | Online::RateLimited | Online::Malformed | Online::Said(_),
            )
            | Self::Refused(_) => StagedFault::Refused,
            Self::Online(Online::TooLarge(_)) | Self::Unreadable(Unreadable::TooLarge { .. }) => {
                StagedFault::TooLarge
            }
            Self::Online(Online::Disk(_))
            | Self::Disk { .. }
            | Self::Unreadable(Unreadable::Io(_)) => StagedFault::Disk,
            Self::Online(Online::WrongContent { .. } | Online::WrongSize { .. })
            | Self::Unreadable(_)
            | Self::NotTheSong(_) => StagedFault::Content,
            Self::Library(_) | Self::Scan(_) | Self::Crashed(_) => return None,
        })
    }
}

type Result<T> = std::result::Result<T, StagingError>;

#[derive(Clone)]
pub struct Staging {
    pub library: Library,
    pub models: Models,
}

impl Staging {
    /// Notes what is to be fetched. Adding it again gives the same item, and retries one that failed.
    pub async fn add(&self, from: &Provenance) -> Result<Staged> {
        if let Some(find) = from.find() {
            allowed(find.offer)?;
        }
        let id = self.note(from, StagedState::Downloading).await?;
        self.retry(id).await
    }

    pub async fn retry(&self, id: StagedId) -> Result<Staged> {
        let again = |item: &mut Staged| {
            let has_ended = matches!(item.state, StagedState::Failed | StagedState::Cancelled);
            if has_ended || self.is_lost(item) {
                item.state = StagedState::Downloading;
                (item.details.cause, item.details.fault) = (None, None);
            }
        };
        Ok(self.library.change_staged(id, again).await?)
    }

    /// Marks an item as failed if it waits for a listen and its file is gone, so that it can be retried.
    pub async fn notice_loss(&self, item: Staged) -> Result<Staged> {
        if !self.is_lost(&item) {
            return Ok(item);
        }
        let fail = |item: &mut Staged| {
            if self.is_lost(item) {
                item.state = StagedState::Failed;
                item.details.cause = Some("its copy is no longer in the data folder".into());
                item.details.fault = Some(StagedFault::Gone);
            }
        };
        Ok(self.library.change_staged(item.id, fail).await?)
    }

    /// Stops its download in any process, and keeps what has arrived.
    pub async fn cancel(&self, id: StagedId) -> Result<Staged> {
        self.advance(id, &[StagedState::Downloading], StagedState::Cancelled).await
    }

    pub async fn edit(&self, id: StagedId, tags: StagedTags) -> Result<Staged> {
        let mut edit = edit_of(tags).tidied()?;
        let tags = StagedTags {
            title: edit.title.unwrap_or_default(),
            artists: edit.artists.unwrap_or_default(),
            album: edit.album.filter(|album| !album.is_empty()),
            year: edit.year.filter(|year| *year > 0),
            genres: edit.labels.remove(&Facet::Genre).unwrap_or_default(),
        };
        let change = |item: &mut Staged| {
            if item.state == StagedState::Staged {
                item.details.tags = tags;
            }
        };
        let item = self.library.change_staged(id, change).await?;
        require(&item, &[StagedState::Staged], "edited").map(|()| item)
    }

    /// Removes Segue's own copy, and nothing else.
    pub async fn reject(&self, ids: &[StagedId]) -> Result<Vec<Staged>> {
        self.mark_rejected(ids).await?;
        let mut items = Vec::new();
        for &id in ids {
            items.push(self.library.staged(id).await?);
            self.clear(id).await?;
        }
        Ok(items)
    }

    /// Leaves the files to [`Self::clear`]. Returns the state that each item was in.
    pub async fn mark_rejected(&self, ids: &[StagedId]) -> Result<Vec<(StagedId, StagedState)>> {
        use StagedState::{Cancelled, Downloading, Failed, Rejected, Staged, Streaming};
        const FROM: [StagedState; 6] =
            [Downloading, Cancelled, Failed, Staged, Streaming, Rejected];
        let mut states = Vec::new();
        for &id in ids {
            let item = self.library.staged(id).await?;
            require(&item, &FROM, "rejected")?;
            states.push((id, item.state));
        }
        for &id in ids {
            self.advance(id, &FROM, Rejected).await?;
        }
        Ok(states)
    }

    /// Takes a rejection back. A staged item whose copy has gone is to be downloaded again.
    pub async fn reinstate(&self, id: StagedId, state: StagedState) -> Result<Staged> {
        let item = self.advance(id, &[StagedState::Rejected], state).await?;
        if state == StagedState::Staged { self.retry(id).await } else { Ok(item) }
    }

    /// Removes what a kill left behind: streams, and the files of items that have been decided.
    pub async fn sweep(&self) -> Result<()> {
        let folders =
            std::fs::read_dir(self.library.dir().join("staging")).into_iter().flatten().flatten();
        let ids: Vec<_> =
            folders.filter_map(|folder| folder.file_name().to_str()?.parse().ok()).collect();
        for id in ids.into_iter().map(StagedId) {
            // One with no row may belong to a library that a restore set aside.
            if self.library.staged(id).await.is_ok_and(|item| !self.library.is_claimed(&item)) {
                self.advance(id, &[StagedState::Streaming], StagedState::Rejected).await?;
                self.clear(id).await?;
            }
        }
        Ok(())
    }

    /// Segue's own copy, once all of it has arrived.
    pub fn audio(&self, item: &Staged) -> Option<PathBuf> {
        Some(self.folder(item.id).join(names::safe(item.details.file.as_ref()?)))
    }

    /// A playable track that has the same bytes, the same sound, or the same title and artist.
    pub async fn duplicated(&self, profile: ProfileId, item: &Staged) -> Result<Option<TrackId>> {
        let StagedDetails { hash, sound, duration_s, tags, .. } = &item.details;
        let (library, mut copies) = (&self.library, Vec::new());
        let hash = hash.as_ref().and_then(|hash| u128::from_str_radix(hash, 16).ok());
        for file in library.files_with_hashes(hash.as_slice()).await? {
            copies.extend(library.tracks_at(&file.path).await?);
        }
        if let Some((print, seconds)) =
            sound.as_ref().and_then(|sound| sound.print.as_ref()).zip(*duration_s)
        {
            copies.extend(library.copies_of(print, seconds, is_same_recording).await?);
        }
        match library.tracks(profile, &copies).await?.iter().find(|track| track.available) {
            Some(track) => Ok(Some(track.id)),
            None => Ok(library.find_song(profile, &tags.title, &tags.artists).await?),
        }
    }

    /// A restored backup brings the rows, and not the files.
    fn is_lost(&self, item: &Staged) -> bool {
        item.state == StagedState::Staged && !self.audio(item).is_some_and(|path| path.exists())
    }

    async fn note(&self, from: &Provenance, state: StagedState) -> Result<StagedId> {
        let (key, details) = names::describe(from)?;
        let key = if state == StagedState::Streaming { String::new() } else { key };
        let (id, is_new) = self.library.add_staged(&key, state, &details).await?;
        if is_new {
            // After a restore, an id can come round again.
            remove(&self.folder(id)).await?;
        }
        Ok(id)
    }

    async fn advance(&self, id: StagedId, from: &[StagedState], to: StagedState) -> Result<Staged> {
        let change = |item: &mut Staged| {
            if from.contains(&item.state) {
                item.state = to;
            }
        };
        Ok(self.library.change_staged(id, change).await?)
    }

    /// Removes the files of an item that has been decided.
    pub async fn clear(&self, id: StagedId) -> Result<()> {
        if matches!(
            self.library.staged(id).await?.state,
            StagedState::Accepted | StagedState::Rejected
        ) {
            let _held = self.library.hold_staged(id).await?;
            self.library.change_staged(id, |item| item.details.sound = None).await?;
            remove(&self.folder(id)).await?;
        }
        Ok(())
    }

    fn folder(&self, id: StagedId) -> PathBuf {
        self.library.dir().join("staging").join(id.to_string())
    }
}

fn allowed(offer: Offer) -> Result<()> {
    let why = match offer {
        Offer::Download => return Ok(()),
        Offer::Stream => "its source allows streaming only",
        Offer::Trial => "its source offers only a short trial, which is not the song",
        Offer::Nothing => "its source does not offer it",
    };
    Err(StagingError::Refused(why.into()))
}

fn require(item: &Staged, states: &[StagedState], done: &str) -> Result<()> {
    if states.contains(&item.state) {
        return Ok(());
    }
    let state = format!("{:?}", item.state).to_lowercase();
    Err(StagingError::Refused(format!(
        "item {} cannot be {done}: its state is \"{state}\"",
        item.id
    )))
}

fn edit_of(StagedTags { title, artists, album, year, genres }: StagedTags) -> Edit {
    Edit {
        title: Some(title),
        artists: Some(artists),
        album: Some(album.unwrap_or_default()),
        year: Some(year.unwrap_or(0)),
        labels: [(Facet::Genre, genres)].into(),
    }
}

async fn remove(folder: &Path) -> Result<()> {
    match tokio::fs::remove_dir_all(folder).await {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(at(folder)(cause)),
        _ => Ok(()),
    }
}

fn at(path: &Path) -> impl FnOnce(io::Error) -> StagingError + '_ {
    move |cause| StagingError::Disk { path: path.to_owned(), cause }
}
