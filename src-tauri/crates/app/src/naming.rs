//! A track as the command line names it: by id, or by its file's path.

use std::{ffi::OsStr, path::Path};

use segue_domain::TrackId;

use crate::{Error, ErrorCode, Result, Segue};

impl Segue {
    /// The track with this id, or every track of the file at this path, which a cue sheet makes
    /// several. Empty when it names none.
    pub async fn tracks_named(&self, name: &OsStr) -> Result<Vec<TrackId>> {
        if let Some(id) = name.to_str().and_then(|text| text.parse().ok()) {
            let known = self.library().tracks(self.profile(), &[TrackId(id)]).await?;
            return Ok(known.iter().map(|track| track.id).collect());
        }
        // An offline file cannot be resolved, and is still in the library under its own name.
        let path = Path::new(name);
        for path in [std::path::absolute(path), dunce::canonicalize(path)].into_iter().flatten() {
            let tracks = self.library().tracks_at(&path).await?;
            if !tracks.is_empty() {
                return Ok(tracks);
            }
        }
        Ok(Vec::new())
    }

    /// The first of [`Self::tracks_named`].
    pub async fn track_named(&self, name: &OsStr) -> Result<TrackId> {
        self.tracks_named(name).await?.first().copied().ok_or_else(|| {
            let name = name.display();
            let message =
                format!("no track has the id or path \"{name}\"; `segue tracks` lists them");
            Error::new(ErrorCode::NotFound, message)
        })
    }
}
