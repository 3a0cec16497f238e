//! What lies around a track or an artist in the graph.

use std::collections::{BTreeMap, HashSet};

use segue_domain::{
    AlbumId, ArtistId, Candidate, ConceptId, Constraints, Entity, EntityKind, Link, Locale, Query,
    TrackId,
};
use segue_recommend::Ranker;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::{SelectError, Selector};

const MOST_OF_A_KIND: usize = 6;
/// An artist is judged by this many tracks, and a tag plays this many.
const SOME_TRACKS: usize = 40;

type Result<T> = std::result::Result<T, SelectError>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(tag = "kind", content = "id", rename_all = "snake_case")]
pub enum Centre {
    Track(TrackId),
    Artist(ArtistId),
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Neighbourhood {
    pub centre: Spot,
    pub neighbours: Vec<Neighbour>,
    pub graph: String,
    pub notices: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Neighbour {
    pub bond: Bond,
    pub spot: Spot,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum Bond {
    By,
    Performs,
    Album,
    Tagged,
    SoundsLike,
    AlsoLiked,
}

/// A node, with what it takes to draw and play it.
#[derive(Debug, Clone, Serialize, Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Spot {
    Track { id: TrackId, name: String, by: Option<String> },
    Artist { id: ArtistId, name: String, cover: TrackId },
    Album { id: AlbumId, name: String, cover: TrackId },
    Tag { name: String, tracks: Vec<TrackId> },
}

impl Selector {
    /// Artists and tracks, the likeliest first.
    pub async fn look_up(&self, name: &str, limit: usize) -> Result<Vec<Entity>> {
        let of = |kind| self.graph.look_up(name, kind, limit);
        let (artists, titles) = tokio::try_join!(of(EntityKind::Artist), of(EntityKind::Title))?;
        let mut found = [artists, titles].concat();
        found.sort_by(|a, b| b.likeness.total_cmp(&a.likeness));
        found.truncate(limit);
        Ok(found)
    }

    /// What others who like any of `tracks` like too: each recording once, and none that this
    /// listener has turned away.
    pub async fn also_liked(&self, tracks: Vec<TrackId>, limit: usize) -> Result<Vec<Candidate>> {
        let never = self.taste.log.unwelcome().chain(tracks.iter().copied()).collect();
        let query = Query::AlsoLiked { listener: self.profile, tracks };
        let mut found =
            self.found(Constraints { never, ..Default::default() }, query, 2 * limit).await?;
        found.truncate(limit);
        Ok(found)
    }

    /// [`Self::also_liked`], from all that this listener likes.
    pub async fn kindred_likes(&self, limit: usize) -> Result<Vec<Candidate>> {
        let liked =
            segue_library::TrackQuery { scope: segue_library::Scope::Liked, ..Default::default() };
        self.also_liked(self.library.track_ids(self.profile, &liked).await?, limit).await
    }

    /// `None` if the library has no such track, or none that it can play by that artist.
    pub async fn explore(&self, centre: Centre, locale: Locale) -> Result<Option<Neighbourhood>> {
        let own = match centre {
            Centre::Track(track) => self.graph.candidates(vec![track]).await?,
            Centre::Artist(id) => {
                let by = Constraints { artists: vec![id], by_name: true, ..Default::default() };
                self.found(by, Query::Any { seed: 0 }, SOME_TRACKS).await?
            }
        };
        let Some(first) = own.first() else { return Ok(None) };
        let ids = own.iter().map(|track| track.id).collect();
        let (alike, liked, tags) = tokio::try_join!(
            self.sounding_like(centre, &own),
            self.also_liked(ids, MOST_OF_A_KIND),
            self.tags(&own, locale),
        )?;
        let mut credited = artists(&own);
        let is_centre =
            |spot: &Spot| matches!(spot, Spot::Artist { id, .. } if centre == Centre::Artist(*id));
        let (centre, performs, alike) = match credited.iter().position(is_centre) {
            Some(at) => (credited.remove(at), own.iter().map(track).collect(), artists(&alike)),
            None => (track(first), Vec::new(), alike.iter().map(track).collect()),
        };
        let groups = [
            (Bond::By, credited),
            (Bond::Album, albums(&own)),
            (Bond::Performs, performs),
            (Bond::SoundsLike, alike),
            (Bond::AlsoLiked, liked.iter().map(track).collect()),
            (Bond::Tagged, tags),
        ];
        let neighbours = groups.into_iter().flat_map(|(bond, spots)| {
            spots.into_iter().take(MOST_OF_A_KIND).map(move |spot| Neighbour { bond, spot })
        });
        Ok(Some(Neighbourhood {
            centre,
            neighbours: neighbours.collect(),
            graph: self.graph.backend().into(),
            notices: Vec::from_iter(self.lapse_notice(locale)),
        }))
    }

    async fn sounding_like(&self, centre: Centre, own: &[Candidate]) -> Result<Vec<Candidate>> {
        let timbres = own.iter().filter_map(|track| self.hearing.timbre(track));
        let sum = |a: Vec<f32>, b: Vec<f32>| a.iter().zip(b).map(|(a, b)| a + b).collect();
        let Some(direction) = timbres.reduce(sum) else { return Ok(Vec::new()) };
        let mut others =
            Constraints { never: self.taste.log.unwelcome().collect(), ..Default::default() };
        match centre {
            Centre::Track(track) => _ = others.never.insert(track),
            Centre::Artist(artist) => others.not_artists.push(artist),
        }
        self.found(
            others,
            Query::Sound { gauge: None, direction: Some(direction) },
            Ranker::depth(SOME_TRACKS),
        )
        .await
    }

    /// The commonest first.
    async fn tags(&self, own: &[Candidate], locale: Locale) -> Result<Vec<Spot>> {
        let mut weights = BTreeMap::<&ConceptId, f32>::new();
        for one in own.iter().flat_map(|track| &track.traits) {
            *weights.entry(&one.concept).or_default() += one.confidence;
        }
        let mut tags = Vec::from_iter(weights);
        tags.sort_by(|a, b| b.1.total_cmp(&a.1));
        tags.truncate(MOST_OF_A_KIND);
        let tagged = |(id, _): &(&ConceptId, f32)| Query::Linked {
            links: vec![(Link::Concept((*id).clone()), 1.0)],
            gauge: None,
            seed: 0,
        };
        let welcome =
            Constraints { never: self.taste.log.unwelcome().collect(), ..Default::default() };
        let hits =
            self.graph.recall(welcome, tags.iter().map(tagged).collect(), SOME_TRACKS).await?;
        // The id of a genre that only the files know has lost its spaces.
        let some = Vec::from_iter(own.iter().take(SOME_TRACKS).map(|track| track.id));
        let written = Vec::from_iter(
            self.library
                .tracks(self.profile, &some)
                .await?
                .into_iter()
                .flat_map(|track| track.genres),
        );
        let spots = tags.into_iter().zip(hits).filter(|(_, hits)| !hits.is_empty()).map(
            |((id, _), hits)| {
                let spelt = written
                    .iter()
                    .find(|genre| segue_domain::fold::identity(genre) == id.own_name());
                let name = self
                    .hearing
                    .concepts
                    .get(id)
                    .map_or(spelt.map_or(id.own_name(), String::as_str), |it| it.name(locale));
                Spot::Tag { name: name.into(), tracks: hits.iter().map(|hit| hit.track).collect() }
            },
        );
        Ok(spots.collect())
    }

    /// One lane's best, in order, each recording once.
    async fn found(
        &self,
        within: Constraints,
        query: Query,
        limit: usize,
    ) -> Result<Vec<Candidate>> {
        let hits = self.graph.recall(within, vec![query], limit).await?.concat();
        let mut tracks = self.graph.candidates(hits.iter().map(|hit| hit.track).collect()).await?;
        let mut recordings = HashSet::new();
        tracks.retain(|track| recordings.insert(track.recording));
        Ok(tracks)
    }
}

fn track(track: &Candidate) -> Spot {
    let by = track.artists.first().map(|artist| artist.name.clone());
    Spot::Track { id: track.id, name: track.title.clone(), by }
}

fn artists(tracks: &[Candidate]) -> Vec<Spot> {
    let mut met = HashSet::new();
    let credits =
        tracks.iter().flat_map(|track| track.artists.iter().map(|artist| (artist, track.id)));
    (credits.filter(|(artist, _)| met.insert(artist.id)))
        .map(|(artist, cover)| Spot::Artist { id: artist.id, name: artist.name.clone(), cover })
        .collect()
}

fn albums(tracks: &[Candidate]) -> Vec<Spot> {
    let mut met = HashSet::new();
    let sleeves = tracks.iter().filter_map(|track| Some((track.album.as_ref()?, track.id)));
    (sleeves.filter(|(album, _)| met.insert(album.id)))
        .map(|(album, cover)| Spot::Album { id: album.id, name: album.name.clone(), cover })
        .collect()
}
