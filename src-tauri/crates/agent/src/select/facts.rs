//! A plan's wishes about the library's own facts, as the set of tracks that satisfy them.

use std::{
    collections::{HashMap, HashSet},
    ops::Range,
    sync::Arc,
};

use segue_domain::{
    Bounds, FileFormat, Key, Mode, Order, Part, Plan, RecordingId, Stance, Timestamp, TrackId, Wish,
};
use segue_library::{Inventory, InventoryTrack, PlayCount};

use super::{FEWEST_TRACKS, Result, Selector, calendar::ALL_TIME, ordering, places};

/// The plays of each recording that has any.
pub(crate) type Plays = HashMap<RecordingId, PlayCount>;

/// One wish, ready to be put to a track.
enum Filter {
    Added(Range<Timestamp>),
    Recordings(HashSet<RecordingId>),
    Plays(Plays, Bounds),
    Folders(HashSet<Arc<str>>),
    Format(FileFormat),
    Key(Key),
    Mode(Mode),
    /// The track has the value that the order goes by.
    Sortable(Order, Plays),
}

/// Wanted parts of one group are alternatives.
#[derive(PartialEq)]
enum Group {
    Place,
    Format,
    Key,
}

/// Filters of which a track must pass one.
struct Clause {
    group: Option<Group>,
    stance: Stance,
    is_hard: bool,
    filters: Vec<Filter>,
}

impl Selector {
    /// Up to date with the record.
    pub(crate) async fn inventory(&self) -> Result<Arc<Inventory>> {
        let mut inventory = self.inventory.lock().await;
        self.library.refresh_inventory(&mut inventory).await?;
        Ok(inventory.clone())
    }

    /// The plays within the plan's wanted `Played` period, or else all of them.
    pub(crate) async fn plays(&self, plan: &Plan, inventory: &Inventory) -> Result<Plays> {
        let during = plan.parts.iter().find_map(|part| match (&part.wish, part.stance) {
            (Wish::Played { period }, Stance::Want) => Some(self.calendar.span(*period)),
            _ => None,
        });
        Ok(self.library.play_counts(self.profile, inventory, during.unwrap_or(ALL_TIME)).await?)
    }

    /// The tracks that the plan's facts admit; `None` when it states none. A soft fact gives way
    /// where it would leave too few.
    pub(super) async fn among(&self, plan: &Plan) -> Result<Option<Arc<HashSet<TrackId>>>> {
        if !plan.parts.iter().any(is_filter) {
            return Ok(None);
        }
        let inventory = self.inventory().await?;
        let mut clauses = Vec::<Clause>::new();
        for part in &plan.parts {
            let Some(filter) = self.filter(part, plan, &inventory).await? else { continue };
            let group = group_of(part);
            match clauses.iter_mut().find(|clause| group.is_some() && clause.group == group) {
                Some(clause) => clause.filters.push(filter),
                None => clauses.push(Clause {
                    group,
                    stance: part.stance,
                    is_hard: is_strict(part),
                    filters: vec![filter],
                }),
            }
        }
        clauses.sort_by_key(|clause| !clause.is_hard);
        let mut tracks: Vec<&InventoryTrack> = inventory.playable().collect();
        for clause in clauses {
            let passed: Vec<_> = tracks.iter().copied().filter(|one| clause.admits(one)).collect();
            if clause.is_hard || passed.len() >= FEWEST_TRACKS {
                tracks = passed;
            }
        }
        Ok(Some(Arc::new(tracks.iter().map(|track| track.id).collect())))
    }

    async fn filter(
        &self,
        part: &Part,
        plan: &Plan,
        inventory: &Inventory,
    ) -> Result<Option<Filter>> {
        Ok(Some(match &part.wish {
            Wish::Added { period } => Filter::Added(self.calendar.span(*period)),
            Wish::Played { period } => {
                let during = self.calendar.span(*period);
                let plays = self.library.play_counts(self.profile, inventory, during).await?;
                Filter::Recordings(plays.into_keys().collect())
            }
            Wish::Plays { bounds } => Filter::Plays(self.plays(plan, inventory).await?, *bounds),
            Wish::Folder { name } => Filter::Folders(places::folders(name, inventory)),
            Wish::Collection { name } => {
                let tracks = self.collection_tracks(name).await?;
                let known = tracks.into_iter().filter_map(|track| inventory.get(track));
                Filter::Recordings(known.map(|track| track.recording).collect())
            }
            Wish::Format { format } => Filter::Format(*format),
            Wish::Key { key } => Filter::Key(*key),
            Wish::Mode { mode } => Filter::Mode(*mode),
            Wish::Order { by } if part.stance == Stance::Want => {
                Filter::Sortable(*by, self.plays_for(*by, plan, inventory).await?)
            }
            _ => return Ok(None),
        }))
    }
}

impl Clause {
    /// What is not known of a track never satisfies it, whatever the stance.
    fn admits(&self, track: &InventoryTrack) -> bool {
        self.filters.iter().any(|filter| filter.holds(track) == Some(self.stance == Stance::Want))
    }
}

impl Filter {
    fn holds(&self, track: &InventoryTrack) -> Option<bool> {
        Some(match self {
            Self::Added(during) => during.contains(&track.added_at),
            Self::Recordings(recordings) => recordings.contains(&track.recording),
            Self::Plays(plays, bounds) => bounds.contains(times(plays, track) as f32),
            Self::Folders(folders) => folders.contains(&track.folder),
            Self::Format(format) => format.stored_names().contains(&&*track.format),
            Self::Key(key) => track.key? == *key,
            Self::Mode(mode) => track.key?.mode() == *mode,
            Self::Sortable(by, plays) => ordering::place(*by, track, plays).is_some(),
        })
    }
}

pub(crate) fn times(plays: &Plays, track: &InventoryTrack) -> u32 {
    plays.get(&track.recording).map_or(0, |count| count.times)
}

/// Whether the part can leave a track out. An order leaves out those that it cannot place.
pub(super) fn is_strict(part: &Part) -> bool {
    part.hard || matches!(part.wish, Wish::Order { .. })
}

pub(super) fn is_filter(part: &Part) -> bool {
    part.wish.is_library_fact() || matches!(part.wish, Wish::Order { .. })
}

fn group_of(part: &Part) -> Option<Group> {
    match part.wish {
        _ if part.stance == Stance::Avoid => None,
        Wish::Folder { .. } | Wish::Collection { .. } => Some(Group::Place),
        Wish::Format { .. } => Some(Group::Format),
        Wish::Key { .. } | Wish::Mode { .. } => Some(Group::Key),
        _ => None,
    }
}
