//! Moves items into the managed folder, and through the ordinary import.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use segue_domain::{Facet, ProfileId, StagedId, StagedState, StagedTags, Track, TrackId};
use segue_library::Staged;
use segue_online::sha256_of;
use serde_json::json;
use tokio::task::spawn_blocking;

use super::{COVER_PX, LYRICS, Result, Staging, StagingError, at, edit_of, names, require};
use crate::{Scan, permissions};

/// Hidden, so a scan passes over it. Only the holder of the managed folder writes it.
const UNFINISHED: &str = ".segue-unfinished";

impl Staging {
    /// Returns the items' tracks, which await analysis. If any cannot be accepted, none is begun.
    pub async fn accept(
        &self,
        ids: &[StagedId],
        managed: &Path,
        profile: ProfileId,
    ) -> Result<Vec<TrackId>> {
        use StagedState::{Accepted, Accepting, Staged};
        let _held = self.library.hold_managed_folder().await?;
        for &id in ids {
            let item = self.notice_loss(self.library.staged(id).await?).await?;
            require(&item, &[Staged, Accepting, Accepted], "accepted")?;
        }
        let managed = permissions::create_folders(managed)
            .and_then(|()| dunce::canonicalize(managed))
            .map_err(at(managed))?;
        let (mut placed, mut roots) = (Vec::new(), Vec::new());
        for &id in ids {
            let begin = |item: &mut segue_library::Staged| {
                if item.state == Staged {
                    (item.state, item.details.destination) = (Accepting, Some(managed.clone()));
                }
            };
            let item = self.library.change_staged(id, begin).await?;
            if let (Accepting, Some(root)) = (item.state, &item.details.destination) {
                roots.extend((!roots.contains(root)).then(|| root.clone()));
                placed.push((id, self.place(item.clone(), root.clone()).await?));
            }
        }
        Scan::adding(&self.library, &roots).await?.run(profile).await?;
        for (id, path) in placed {
            self.finish(id, &path, profile).await?;
        }
        let mut tracks = Vec::new();
        for &id in ids {
            tracks.extend(
                self.library.staged(id).await?.track.filter(|track| !tracks.contains(track)),
            );
            self.clear(id).await?;
        }
        Ok(tracks)
    }

    /// One that cannot be placed goes back to being staged, so that it can be retried or rejected.
    async fn place(&self, item: Staged, root: PathBuf) -> Result<PathBuf> {
        let (id, audio) = (item.id, self.audio(&item).unwrap_or_default());
        let placed = spawn_blocking(move || place(&item, &audio, &root)).await?;
        if placed.is_err() {
            self.advance(id, &[StagedState::Accepting], StagedState::Staged).await?;
        }
        placed
    }

    /// Lays the item's tags over the file's, where they differ.
    async fn finish(&self, id: StagedId, path: &Path, profile: ProfileId) -> Result<()> {
        let mut tracks = self.library.tracks_at(path).await?;
        if tracks.is_empty() {
            tracks = self.library.bring_back_at(path).await?;
        }
        let Some(&first) = tracks.first() else {
            self.advance(id, &[StagedState::Accepting], StagedState::Staged).await?;
            return Err(StagingError::Refused(format!(
                "{} could not be imported; `segue problems` says why",
                path.display()
            )));
        };
        // The tracks of a cue sheet keep their own names.
        if tracks.len() == 1 {
            let Track { title, artists, album, year, genres, .. } =
                self.library.track(profile, first).await?;
            let known = edit_of(StagedTags { title, artists, album, year, genres });
            let mut edit = edit_of(self.library.staged(id).await?.details.tags);
            edit.title.take_if(|title| Some(&*title) == known.title.as_ref());
            edit.artists.take_if(|artists| Some(&*artists) == known.artists.as_ref());
            edit.album.take_if(|album| Some(&*album) == known.album.as_ref());
            edit.year.take_if(|year| Some(*year) == known.year);
            edit.labels.retain(|_, genres| Some(&*genres) != known.labels.get(&Facet::Genre));
            self.library.edit_tracks(&tracks, &edit).await?;
        }
        self.library
            .change_staged(id, |item| {
                (item.state, item.track) = (StagedState::Accepted, Some(first))
            })
            .await?;
        Ok(())
    }
}

/// As Artist/Album/Title, under the first name that is free or already holds these very bytes.
fn place(item: &Staged, audio: &Path, root: &Path) -> Result<PathBuf> {
    let (tags, from) = (&item.details.tags, &item.details.from);
    let artist = tags.artists.first().map_or("Unknown Artist", String::as_str);
    let folder = root
        .join(names::safe(artist))
        .join(names::safe(tags.album.as_deref().unwrap_or("Unknown Album")));
    let (sum, title) = (sha256_of(audio).map_err(at(audio))?, names::safe(&tags.title));
    permissions::create_folders(&folder).map_err(at(&folder))?;

    let mut path = folder.join(&title).with_added_extension(audio.extension().unwrap_or_default());
    for number in 2.. {
        let is_free = !path.exists()
            && ["json", "lrc", "jpg"].iter().all(|beside| !path.with_extension(beside).exists());
        if is_free || sha256_of(&path).is_ok_and(|other| other == sum) {
            break;
        }
        path = folder
            .join(format!("{title} ({number})"))
            .with_added_extension(audio.extension().unwrap_or_default());
    }
    write_new(&path, File::open(audio).map_err(at(audio))?)?;
    let find = from.find();
    let credit = json!({ "source": from.name(), "link": find.map(|find| &find.link), "licence": find.and_then(|find| find.licence.as_ref()) });
    write_new(&path.with_extension("json"), format!("{credit:#}\n").as_bytes())?;
    if let Ok(lyrics) = File::open(audio.with_file_name(LYRICS)) {
        write_new(&path.with_extension("lrc"), lyrics)?;
    }
    if let Ok(Some(cover)) = segue_media::cover(audio, COVER_PX, &audio.with_file_name(".covers")) {
        write_new(&path.with_extension("jpg"), &cover[..])?;
    }
    Ok(path)
}

/// Whole or not at all, and never over a file that is there.
fn write_new(path: &Path, mut content: impl Read) -> Result<()> {
    if path.exists() {
        return Ok(());
    }
    let unfinished = path.with_file_name(UNFINISHED);
    // A kill may have left it as a second name of a finished file.
    fs::remove_file(&unfinished).ok();
    let mut write = || -> io::Result<()> {
        let (mut file, name) =
            (File::create_new(&unfinished)?, tempfile::TempPath::try_from_path(&unfinished)?);
        io::copy(&mut content, &mut file)?;
        file.sync_all()?;
        drop(file);
        permissions::share_as_usual(&unfinished);
        Ok(name.persist_noclobber(path)?)
    };
    write().map_err(at(path))
}
