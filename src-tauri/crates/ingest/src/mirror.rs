//! Keeps Neo4j in step with the record, by following its change log. Any step may be repeated, so a
//! sync that is cut short loses nothing.

use std::{collections::HashSet, sync::Mutex};

use segue_analysis::Fingerprint;
use segue_domain::{Change, ChangeNo, TrackId};
use segue_graph::neo4j::{Cursor, Neo4j, Neo4jError, Stranger};
use segue_library::{JobLease, Library, Print};

use crate::{Index, analyse::is_same_recording};

/// Songs in one transaction.
const BATCH: usize = 500;

#[derive(Debug, thiserror::Error)]
pub enum MirrorError {
    #[error(transparent)]
    Library(#[from] segue_library::Error),
    #[error(transparent)]
    Neo4j(#[from] Neo4jError),
}

type Result<T> = std::result::Result<T, MirrorError>;

pub struct Mirror {
    library: Library,
    pub neo4j: Neo4j,
    /// The stored state that keeps a copy of the cursor.
    shelf: String,
    /// How far the other installations had got when their likes were last looked for here.
    others: Mutex<Vec<i64>>,
}

/// What Neo4j has not been told.
#[derive(Debug)]
pub struct Backlog {
    /// `None` when every track has to be compared.
    pub tracks: Option<Vec<TrackId>>,
    pub listeners: bool,
    /// Set unless Neo4j is there already.
    end: Option<Cursor>,
}

impl Backlog {
    /// Without asking Neo4j: by the last cursor that a [`Mirror`] with this shelf wrote.
    pub async fn remembered(library: &Library, shelf: &str) -> Result<Self> {
        Self::after(library, library.state::<Option<Cursor>>(shelf).await?.flatten()).await
    }

    async fn after(library: &Library, cursor: Option<Cursor>) -> Result<Self> {
        let (record, last) = (library.birthmark(), library.last_change().await?);
        let seen = cursor
            .filter(|it| it.record == record && it.seen <= last.0)
            .map(|it| ChangeNo(it.seen));
        let (last, changes) = match seen {
            Some(seen) => library.changes_since(seen).await?,
            None => (last, vec![Change::Everything]),
        };
        let tracks = changes.iter().filter_map(|change| match change {
            Change::Track(track) => Some(*track),
            _ => None,
        });
        Ok(Self {
            tracks: (!changes.contains(&Change::Everything)).then(|| tracks.collect()),
            // Saves are a playlist.
            listeners: changes.iter().any(|it| matches!(it, Change::Taste(_) | Change::Playlists)),
            end: (seen != Some(last)).then_some(Cursor { seen: last.0, record }),
        })
    }

    pub fn is_empty(&self) -> bool {
        self.is_within(0) && !self.listeners
    }

    pub fn is_within(&self, tracks: usize) -> bool {
        self.tracks.as_ref().is_some_and(|changed| changed.len() <= tracks)
    }
}

impl Mirror {
    pub fn new(library: Library, neo4j: Neo4j, shelf: String) -> Self {
        Self { library, neo4j, shelf, others: Mutex::default() }
    }

    pub async fn backlog(&self) -> Result<Backlog> {
        Backlog::after(&self.library, self.neo4j.cursor().await?).await
    }

    /// Tells Neo4j everything written so far. One process may do so at a time.
    pub async fn catch_up(&self, index: &Index, job: Option<&JobLease>) -> Result<()> {
        let backlog = self.backlog().await?;
        index.refresh().await?;
        match &backlog.tracks {
            Some(changed) if changed.is_empty() => {}
            Some(changed) => {
                let affected = self.neo4j.affected_by(changed).await?;
                self.write(index, &[affected, changed.clone()].concat(), job).await?;
            }
            None => {
                self.neo4j.prepare().await?;
                let mut all = [self.neo4j.tracks().await?, index.graph().tracks()].concat();
                all.sort_unstable();
                all.dedup();
                self.write(index, &all, job).await?;
                self.neo4j.finish_indexes().await?;
            }
        }
        if !backlog.is_empty() {
            self.neo4j.put_listeners(&self.library.listeners().await?).await?;
            for liked in self.neo4j.unprinted().await?.chunks(BATCH) {
                self.neo4j.put_prints(&self.library.soundprints(liked).await?).await?;
            }
            self.neo4j.sweep().await?;
        }
        self.recognise(!backlog.is_within(0)).await?;
        if backlog.end.is_some() {
            self.neo4j.set_cursor(backlog.end.as_ref()).await?;
            self.library.set_state(&self.shelf, &backlog.end).await?;
        }
        Ok(())
    }

    async fn write(&self, index: &Index, tracks: &[TrackId], job: Option<&JobLease>) -> Result<()> {
        for (nth, ids) in tracks.chunks(BATCH).enumerate() {
            if let Some(job) = job {
                job.progress((nth * BATCH) as u32, Some(tracks.len() as u32), None).await?;
            }
            let facts = self.library.facts(index.encoders(), ids).await?;
            let listed: HashSet<_> = facts.iter().map(|facts| facts.id).collect();
            let gone: Vec<_> = ids.iter().copied().filter(|id| !listed.contains(id)).collect();
            self.neo4j.put(&facts).await?;
            if !gone.is_empty() {
                self.neo4j.remove(&gone).await?;
            }
        }
        Ok(())
    }

    /// Finds our copies of the songs that other installations' listeners like.
    async fn recognise(&self, has_new_tracks: bool) -> Result<()> {
        let others = self.neo4j.others_progress().await?;
        let is_known = self.others.lock().is_ok_and(|known| *known == others);
        if others.is_empty() || is_known && !has_new_tracks {
            return Ok(());
        }
        let mut pairs = Vec::new();
        for stranger in self.neo4j.strangers().await? {
            let copies = self.copies(&stranger).await?;
            pairs.extend(copies.into_iter().map(|track| (track, stranger.clone())));
        }
        self.neo4j.put_recognised(&pairs).await?;
        if let Ok(mut known) = self.others.lock() {
            *known = others;
        }
        Ok(())
    }

    /// The same audio bytes, or the same sound in another format.
    async fn copies(&self, Stranger { print: theirs, .. }: &Stranger) -> Result<HashSet<TrackId>> {
        let mut copies = self.library.tracks_with_audio(&theirs.audio).await?;
        if let Some(bytes) = theirs.print.clone() {
            let print = Print { keys: Fingerprint::from_bytes(bytes.clone()).keys(), bytes };
            copies.extend(self.library.copies_of(&print, theirs.seconds, is_same_recording).await?);
        }
        Ok(HashSet::from_iter(copies))
    }
}
