//! What Segue makes of music that is not in the library.

use segue_domain::{
    Acoustics, Candidate, EntityKind, Locale, Named, RecordingId, TrackId, Wish, cues,
};
use segue_library::StagedDetails;

use super::Selector;

impl Selector {
    /// What stands out in its sound, and how it fits the listener from 0 to 1.
    pub fn appraise(&self, item: &StagedDetails, locale: Locale) -> (Vec<String>, Option<f32>) {
        let Some(sound) = &item.sound else { return Default::default() };
        let known = item
            .tags
            .artists
            .iter()
            .flat_map(|name| self.reader.look_up(EntityKind::Artist, name, None).parts);
        let artists = known.filter_map(|part| match part.wish {
            Wish::Artist { id, name } => Some(Named { id, name }),
            _ => None,
        });
        // Ids begin at 1, so no history belongs to these.
        let stranger = Candidate {
            id: TrackId(0),
            recording: RecordingId(0),
            song: None,
            title: item.tags.title.clone(),
            artists: artists.collect(),
            album: None,
            disc_no: None,
            track_no: None,
            year: item.tags.year,
            duration_s: item.duration_s,
            traits: Vec::new(),
            descriptors: Some(sound.descriptors),
            acoustics: Some(Acoustics {
                vector: sound.vector.clone(),
                cues: cues(&sound.tags, Some(sound.descriptors)),
            }),
            extra: None,
            has_lyrics: false,
        };
        let piece = self.taste.piece(&stranger, &self.hearing, self.tuning.affinity);
        let moods = self.hearing.describe(&stranger, locale).into_iter().map(String::from);
        (moods.collect(), piece.filter(|_| !self.taste.is_blank()).map(|piece| piece.taste))
    }
}
