//! The library's artists, titles, albums and works, by every way in which a request may write them.

mod index;
mod spellings;

use std::{collections::HashMap, sync::Arc};

use segue_domain::{
    AlbumId, ArtistFacts, ArtistId, Bounds, Facet, LabelSource, TrackFacts, TrackId,
};

use crate::knowledge::{KnownArtist, is_of_era};
use index::Index;
pub(crate) use spellings::spelt_in_pinyin;

/// Kept in step with the library, one track at a time.
#[derive(Default)]
pub struct Names {
    tracks: HashMap<TrackId, Listed>,
    /// One that has lost its last track stays, unseen, so that positions hold.
    groups: Vec<Group>,
    positions: HashMap<(Kind, Arc<str>), u32>,
    index: Index,
    /// For the group of each artist who was looked up, the years in which they were active.
    looked_up: HashMap<u32, Option<(u16, u16)>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Artist(ArtistId),
    Composer,
    Title,
    Album(AlbumId),
    /// One performance of it: the one on this album.
    Work(Option<AlbumId>),
    /// A genre or a mood that only this library's tags know.
    Label(Facet),
}

/// The tracks that bear one name.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Group {
    pub kind: Kind,
    pub name: Arc<str>,
    /// In the order of their ids.
    pub tracks: Vec<TrackId>,
}

/// How well some words fit a name, best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    Whole,
    /// A first name, a surname, or initials.
    Part,
    Typo,
}

struct Listed {
    groups: Box<[u32]>,
    order: (Option<u16>, Option<u16>),
    has_year: bool,
}

impl Kind {
    pub fn is_person(self) -> bool {
        matches!(self, Self::Artist(_) | Self::Composer)
    }
}

impl Group {
    pub fn has(&self, track: TrackId) -> bool {
        self.tracks.binary_search(&track).is_ok()
    }

    pub fn meets(&self, other: &Group) -> bool {
        self.tracks.iter().any(|&track| other.has(track))
    }
}

impl Names {
    /// Adds a track, or replaces what was known of it.
    pub fn update(&mut self, facts: &TrackFacts) {
        self.remove(facts.id);
        let album = facts.album.as_ref();
        let work = facts.work.as_deref().or_else(|| spellings::work_in(&facts.title));
        let labels = facts.labels.iter().filter(|label| label.source != LabelSource::Inferred);
        let names = (facts.artists.iter().map(|artist| (Kind::Artist(artist.id), &*artist.name)))
            .chain([(Kind::Title, &*facts.title)])
            .chain(album.map(|album| (Kind::Album(album.id), &*album.name)))
            .chain(facts.composer.as_deref().map(|name| (Kind::Composer, name)))
            .chain(work.map(|name| (Kind::Work(album.map(|album| album.id)), name)))
            .chain(labels.map(|label| (Kind::Label(label.facet), &*label.name)));
        let groups: Box<[u32]> =
            names.map(|(kind, name)| self.enrol(facts.id, kind, name)).collect();
        if let Some(artist) = facts.artist_facts.as_ref().filter(|_| !facts.artists.is_empty()) {
            self.learn(groups[0], artist);
        }
        let order = (facts.disc_no, facts.track_no);
        self.tracks.insert(facts.id, Listed { groups, order, has_year: facts.year.is_some() });
    }

    pub fn remove(&mut self, track: TrackId) {
        for at in self.tracks.remove(&track).into_iter().flat_map(|listed| listed.groups) {
            let tracks = &mut self.groups[at as usize].tracks;
            if let Ok(place) = tracks.binary_search(&track) {
                tracks.remove(place);
            }
        }
    }

    /// How many tracks the library has.
    pub(crate) fn tracks(&self) -> usize {
        self.tracks.len()
    }

    pub fn artists_called(&self, name: &str) -> impl Iterator<Item = ArtistId> {
        self.find(&segue_domain::fold::identity(name)).filter_map(|(group, fit)| match group.kind {
            Kind::Artist(id) if fit == Fit::Whole => Some(id),
            _ => None,
        })
    }

    /// The tracks that have no year, and whose artist is known to belong to an era.
    pub fn undated_from(&self, era: Bounds) -> Vec<TrackId> {
        let belongs = |&(at, group): &(u32, &Group)| match self.looked_up.get(&at) {
            _ if !matches!(group.kind, Kind::Artist(_)) => false,
            Some(Some((first, last))) => is_of_era(&(*first..=*last), era),
            _ => KnownArtist::credited_as(&group.name).is_some_and(|it| it.belongs_to(era)),
        };
        let tracks = (0..).zip(&self.groups).filter(belongs).flat_map(|(_, group)| &group.tracks);
        let is_undated = |track: &&TrackId| self.tracks.get(track).is_some_and(|it| !it.has_year);
        tracks.filter(is_undated).copied().collect()
    }

    /// What goes by this folded name.
    pub(crate) fn find(&self, key: &str) -> impl Iterator<Item = (&Group, Fit)> + use<'_> {
        let found = self.index.get(key).iter().map(|&(at, fit)| (&self.groups[at as usize], fit));
        found.filter(|(group, _)| !group.tracks.is_empty())
    }

    /// What goes by a name a slip or two away from this one.
    pub(crate) fn near(&self, key: &str) -> Vec<(&Group, Fit)> {
        let keys = self.index.near(key).into_iter();
        keys.flat_map(|key| self.find(key)).collect()
    }

    /// Every name that a track bears.
    pub(crate) fn of(&self, track: TrackId) -> impl Iterator<Item = &Group> {
        let listed = self.tracks.get(&track).into_iter().flat_map(|listed| &listed.groups);
        listed.map(|&at| &self.groups[at as usize])
    }

    pub(crate) fn artist_of(&self, track: TrackId) -> Option<&Group> {
        self.of(track).find(|group| group.kind.is_person())
    }

    /// By disc and track number, and failing those by title.
    pub(crate) fn in_order(&self, tracks: &[TrackId]) -> Vec<TrackId> {
        let mut tracks = tracks.to_vec();
        tracks.sort_by_cached_key(|track| {
            let title = self.of(*track).find(|group| group.kind == Kind::Title);
            (self.tracks.get(track).map(|listed| listed.order), title.map(|title| &title.name))
        });
        tracks
    }

    /// Takes in the other names and the years of the artist whose group is `at`.
    fn learn(&mut self, at: u32, artist: &ArtistFacts) {
        let years = artist.first_year.map(|first| (first, artist.last_year.unwrap_or(u16::MAX)));
        if self.looked_up.insert(at, years).is_some() {
            return;
        }
        for key in artist.aliases.iter().flat_map(|alias| spellings::plainly(alias)) {
            let is_new = self.index.get(&key).iter().all(|(known, _)| *known != at);
            if is_new && !key.is_empty() {
                self.index.add(key, at, Fit::Whole);
            }
        }
    }

    fn enrol(&mut self, track: TrackId, kind: Kind, name: &str) -> u32 {
        let name: Arc<str> = name.into();
        let at = *self.positions.entry((kind, name.clone())).or_insert_with(|| {
            let at = self.groups.len() as u32;
            for (key, fit) in spellings::of(kind, &name) {
                self.index.add(key, at, fit);
            }
            self.groups.push(Group { kind, name, tracks: Vec::with_capacity(1) });
            at
        });
        let tracks = &mut self.groups[at as usize].tracks;
        if let Err(place) = tracks.binary_search(&track) {
            tracks.insert(place, track);
        }
        at
    }
}
