//! Looks the library's artists up on MusicBrainz. It sends their names, so it runs only on request.

use segue_domain::{JobKind, JobState};
use segue_language::is_known_artist;
use segue_online::OnlineError;

use crate::{Error, ErrorCode, Result, Segue};

impl Segue {
    /// Asks for each artist whom Segue does not know, and returns how many were found. Another run
    /// goes on from where this one stopped.
    pub async fn look_up_artists(&self) -> Result<u32> {
        self.required_sources().await?;
        self.pause_jobs(JobKind::Artists, false).await?;
        let mut artists = self.library().artists_to_look_up().await?;
        artists.retain(|artist| !is_known_artist(&artist.name));
        let job = self.library().start_job(JobKind::Artists).await?;
        let total = Some(artists.len() as u32);
        let mut found = 0;
        for (done, artist) in artists.iter().enumerate() {
            if job.progress(done as u32, total, None).await? != JobState::Running {
                break;
            }
            match self.look_up_artist(artist).await {
                Ok(is_found) => found += u32::from(is_found),
                Err(error) => {
                    job.fail(&error.message).await?;
                    return Err(error);
                }
            }
        }
        job.finish().await?;
        Ok(found)
    }

    /// Starts [`Self::look_up_artists`] in the background, or stops it in any process.
    pub async fn set_looking_up_artists(&self, on: bool) -> Result<()> {
        if !on {
            return self.pause_jobs(JobKind::Artists, true).await;
        }
        self.required_sources().await?;
        self.in_background(
            "looking up artists",
            |segue| async move { segue.look_up_artists().await },
        );
        Ok(())
    }

    /// The settings are read for each artist, so that switching the web off stops a run at once.
    async fn look_up_artist(&self, artist: &segue_library::ArtistToLookUp) -> Result<bool> {
        let sources = self.required_sources().await?;
        let service = sources.musicbrainz.as_ref();
        let service = service.ok_or_else(|| Error::invalid("online.musicbrainz_url is empty"))?;
        let facts = match service.artist(&artist.name, artist.musicbrainz_id.as_deref()).await {
            Ok(facts) => facts,
            // One unreadable answer must not block the artists after it. The next run asks again.
            Err(OnlineError::Malformed) => {
                tracing::warn!("MusicBrainz's answer for {} could not be read", artist.name);
                return Ok(false);
            }
            Err(error) => {
                let message = format!("MusicBrainz gave no answer for {}: {error}", artist.name);
                return Err(Error::new(ErrorCode::OnlineFailed, message));
            }
        };
        self.library().store_artist_facts(artist, facts.as_ref()).await?;
        Ok(facts.is_some())
    }
}
