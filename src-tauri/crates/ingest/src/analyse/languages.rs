//! The slow second pass: listens for the language of the songs that nothing else gives one.

use std::sync::Arc;

use segue_analysis::{LanguageDetector, SungLanguage};
use segue_domain::{Facet, JobKind, Label, LabelSource, TrackId};
use segue_graph::Graph;
use segue_library::{JobLease, Playable};
use segue_media::audio::AudioError;
use segue_recommend::Hearing;

use super::{Analysis, PATIENCE, Result, Tally, gently, give_way};
use crate::{Index, disk};

/// Of tracks read from the graph at once.
const PAGE: usize = 2000;

impl Analysis {
    /// Returns how many tracks gained a language. With `yields`, it ends early if tracks arrive that
    /// the first pass has not heard.
    pub async fn hear_languages(&self, index: &Index, yields: bool) -> Result<u32> {
        let tracks = self.songs_without_language(index).await?;
        if tracks.is_empty() {
            return Ok(0);
        }
        let job = self.library.start_job(JobKind::Analyse).await?;
        match self.hear_each_language(&tracks, &job, yields).await {
            Ok(found) => Ok(job.finish().await.map(|()| found)?),
            Err(error) => {
                job.fail(&error.to_string()).await.ok();
                Err(error)
            }
        }
    }

    /// The analysed tracks in which a voice is heard, and whose tags, lyrics and names are silent.
    async fn songs_without_language(&self, index: &Index) -> Result<Vec<TrackId>> {
        index.refresh().await?;
        let graph = index.graph();
        let heard = self.library.tracks_heard_for_language().await?;
        let mut open = Vec::new();
        for (track, traits) in graph.labelling().await? {
            let is_settled = traits.iter().any(|one| one.facet == Facet::Language);
            open.extend((!is_settled && !heard.contains(&track)).then_some(track));
        }
        let tag_names = self.models.encoders().tag_names;
        let hearing = Hearing::new(graph.concepts().clone(), graph.census().await?, &tag_names);
        let mut songs = Vec::new();
        for page in open.chunks(PAGE) {
            let tracks = graph.candidates(page.into()).await?;
            songs.extend(tracks.iter().filter(|it| hearing.has_voice(it)).map(|it| it.id));
        }
        songs.sort_unstable();
        Ok(songs)
    }

    async fn hear_each_language(
        &self,
        tracks: &[TrackId],
        job: &JobLease,
        yields: bool,
    ) -> Result<u32> {
        let mut tally = Tally::new(tracks.len() as u32);
        let mut loaded = None;
        let mut found = 0;
        for track in tracks {
            while let Some(pause) = self.pause(job, &tally).await? {
                loaded = None;
                tokio::time::sleep(pause).await;
                tally.started += pause;
            }
            if yields && self.has_new_tracks().await? {
                break;
            }
            let detector = match &loaded {
                Some(detector) => detector,
                None => loaded.insert(self.open_detector().await?),
            };
            for playable in self.library.playables(&[*track]).await? {
                // A file that is out of reach is tried again by the next pass.
                if let Some(label) = detect(detector.clone(), playable).await? {
                    found += u32::from(label.is_some());
                    self.library.store_heard_language(*track, label).await?;
                }
            }
            tally.done += 1;
        }
        Ok(found)
    }

    async fn open_detector(&self) -> Result<Arc<LanguageDetector>> {
        let models = self.models.clone();
        let threads = self.threads;
        Ok(Arc::new(gently(move || LanguageDetector::new(&models, threads)).await??))
    }
}

/// `None` if the file cannot be reached, and `Some(None)` if it was heard and no language was clear.
async fn detect(detector: Arc<LanguageDetector>, track: Playable) -> Result<Option<Option<Label>>> {
    let path = track.path.clone();
    let work = move |_: &disk::Pulse| {
        give_way();
        detector.detect(&track.path, track.span)
    };
    let Ok(detected) = disk::attend(&path, PATIENCE, work).await else { return Ok(None) };
    Ok(match detected? {
        Ok(language) => Some(language.map(label)),
        Err(AudioError::Undecodable(_)) => Some(None),
        Err(_) => None,
    })
}

fn label(SungLanguage { code, probability }: SungLanguage) -> Label {
    Label {
        facet: Facet::Language,
        name: code,
        source: LabelSource::Inferred,
        confidence: probability,
    }
}
