//! What a file says about a track, and what the listener says over it.

use std::collections::BTreeMap;

use segue_domain::{Facet, Label, LabelSource, Loudness};
use serde::{Deserialize, Serialize};
use specta::Type;

/// Genres, moods, languages and the like, as their source wrote them.
pub type Labels = BTreeMap<Facet, Vec<String>>;

/// Stored as JSON: give every new field a default.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tags {
    pub title: String,
    pub artists: Vec<String>,
    /// The artists as the file wrote them: `A feat. B`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub credit: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub album: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub album_artist: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub compilation: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub disc_no: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub track_no: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub year: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub musicbrainz_artist_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub composer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub work: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub movement: Option<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub labels: Labels,
    /// From ReplayGain.
    #[serde(skip_serializing_if = "is_unusable")]
    pub track_loudness: Option<Loudness>,
    #[serde(skip_serializing_if = "is_unusable")]
    pub album_loudness: Option<Loudness>,
    /// From 0 to 1. It and the plays are kept in the listener's history, not here.
    #[serde(skip)]
    pub rating: Option<f32>,
    #[serde(skip)]
    pub plays: u32,
}

/// JSON has no infinity, and a tag that cannot be read back would cost the whole track.
fn is_unusable(loudness: &Option<Loudness>) -> bool {
    loudness.is_none_or(|loudness| !loudness.integrated.0.is_finite())
}

/// The listener's changes to a track. What is `None` or absent stays as it is.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize, Type)]
#[serde(default)]
pub struct Edit {
    pub title: Option<String>,
    pub artists: Option<Vec<String>>,
    /// Empty for no album.
    pub album: Option<String>,
    /// 0 for no year.
    pub year: Option<u16>,
    /// An empty list leaves its facet with no labels, inferred ones included.
    pub labels: Labels,
}

impl Edit {
    /// Trimmed, and refused if a name is blank or beyond the limits.
    pub fn tidied(&self) -> crate::Result<Self> {
        super::edits::tidy(self)
    }

    pub(super) fn amend(&mut self, later: &Edit) {
        let later = later.clone();
        self.title = later.title.or(self.title.take());
        self.artists = later.artists.or(self.artists.take());
        self.album = later.album.or(self.album.take());
        self.year = later.year.or(self.year);
        self.labels.extend(later.labels);
    }

    /// Gives each field that differs between `before` and `after` its value from `before`.
    pub(super) fn reverse(&mut self, before: &Edit, after: &Edit) {
        fn field<T: Clone + PartialEq>(own: &mut T, before: &T, after: &T) {
            if before != after {
                own.clone_from(before);
            }
        }
        field(&mut self.title, &before.title, &after.title);
        field(&mut self.artists, &before.artists, &after.artists);
        field(&mut self.album, &before.album, &after.album);
        field(&mut self.year, &before.year, &after.year);
        for facet in before.labels.keys().chain(after.labels.keys()) {
            let mut labels = self.labels.remove(facet);
            field(
                &mut labels,
                &before.labels.get(facet).cloned(),
                &after.labels.get(facet).cloned(),
            );
            self.labels.extend(labels.map(|labels| (*facet, labels)));
        }
    }

    pub(super) fn over(&self, tags: &Tags) -> Tags {
        let (edit, mut tags) = (self.clone(), tags.clone());
        if let Some(artists) = edit.artists {
            (tags.artists, tags.credit) = (artists, None);
        }
        tags.title = edit.title.unwrap_or(tags.title);
        tags.album = edit.album.or(tags.album).filter(|album| !album.is_empty());
        tags.year = edit.year.or(tags.year).filter(|&year| year != 0);
        tags.labels.extend(edit.labels);
        tags
    }
}

/// The file's and the listener's labels, then inferred ones in facets that the listener left alone.
/// `stated` is the file's, with the edit over them.
pub(crate) fn sourced_labels(
    stated: Labels,
    edit: Option<&Edit>,
    inferred: Vec<Label>,
) -> Vec<Label> {
    let edited = |facet| edit.is_some_and(|edit| edit.labels.contains_key(&facet));
    let stated = stated.into_iter().flat_map(|(facet, names)| {
        let source = if edited(facet) { LabelSource::Listener } else { LabelSource::File };
        names.into_iter().map(move |name| Label { facet, name, source, confidence: 1.0 })
    });
    stated.chain(inferred.into_iter().filter(|label| !edited(label.facet))).collect()
}
