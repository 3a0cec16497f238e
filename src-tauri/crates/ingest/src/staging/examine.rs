//! Checks what arrived, reads its tags and listens to it.

use std::{fs, path::Path};

use segue_analysis::{Ear, Heard, ModelError, Models, Processor};
use segue_domain::{Span, StagedTags};
use segue_library::{Provenance, StagedDetails, StagedSound};
use segue_media::{FileKind, Surroundings, Unreadable, audio::AudioError};

use super::{Result, StagingError, at, names};
use crate::analyse::print_of;

/// Gives the file its name, if it is whole music. `name` is what its source called it.
pub(super) fn examine(
    arrival: &Path,
    name: &str,
    mut details: StagedDetails,
    models: &Models,
) -> Result<StagedDetails> {
    let is_download = !matches!(details.from, Provenance::File(_));
    let refuse = |why| Err(StagingError::NotTheSong(why));
    let format = match segue_media::read(arrival, None) {
        Err(Unreadable::NotAudio) if is_download => {
            return refuse("the server sent no audio, but a web page or some other file");
        }
        audio => audio?.format,
    };
    if is_download && segue_media::is_cut_short(arrival)? {
        return refuse("the file is truncated: it ends before its header says");
    }
    // Without the models it is staged unheard, and is analysed once it has been accepted.
    let heard = listen(arrival, models).ok().transpose().map_err(Unreadable::from)?;
    let measures = heard.as_ref().and_then(|heard| heard.measures.as_ref());
    let promised_s = details.from.find().and_then(|find| find.duration_s);
    if measures
        .zip(promised_s)
        .is_some_and(|(measures, promised_s)| measures.duration_s < promised_s / 2.0)
    {
        return refuse("the server sent only an excerpt of the song");
    }

    let own = Path::new(name).extension().and_then(|extension| extension.to_str());
    let extension = own
        .filter(|own| own.len() <= 4 && FileKind::of(Path::new(name)) == FileKind::Audio)
        .unwrap_or(format.extension());
    let stem = names::safe(&names::stem(name));
    let file = names::safe(&format!("{}.{extension}", &stem[..stem.floor_char_boundary(170)]));
    let path = arrival.with_file_name(&file);
    fs::rename(arrival, &path).map_err(at(&path))?;

    let audio = segue_media::read(&path, None)?;
    details.hash = Some(format!("{:x}", audio.identity.hash.0));
    details.duration_s = measures.map(|measures| measures.duration_s).or(audio.duration_s);
    let tracks = audio.into_tracks(Surroundings { root: path.parent(), ..Surroundings::default() });
    if let Some(own) = tracks.into_iter().next().map(|track| track.tags) {
        let own = StagedTags {
            title: own.title,
            artists: own.artists,
            album: own.album,
            year: own.year,
            genres: own.genres,
        };
        // What the listener saw in the catalogue comes before what the file says.
        details.tags = match details.from.find() {
            Some(find) => StagedTags {
                title: find.title.clone(),
                artists: if find.artists.is_empty() { own.artists } else { find.artists.clone() },
                album: find.album.clone().or(own.album),
                ..own
            },
            None => own,
        };
    }
    let sound = heard.and_then(|Heard { embedding, measures }| {
        let measures = measures.filter(|_| {
            embedding.vector.iter().chain(&embedding.tags).all(|value| value.is_finite())
        })?;
        Some(StagedSound {
            descriptors: measures.descriptors,
            print: print_of(&measures),
            vector: embedding.vector,
            tags: embedding.tags,
        })
    });
    Ok(StagedDetails { file: Some(file), sound, progress: None, ..details })
}

fn listen(
    path: &Path,
    models: &Models,
) -> std::result::Result<std::result::Result<Heard, AudioError>, ModelError> {
    let ear = Ear::new(models, &models.musicnn()?, Processor::Cpu, 1)?;
    Ok(ear.hear(&[(path, Span::default())])?.remove(0))
}
