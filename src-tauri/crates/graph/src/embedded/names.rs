//! Finds artists, albums and titles by their names.

use std::collections::BTreeMap;

use segue_domain::{Entity, EntityKind};

use super::store::{Name, Store};
use crate::Sought;

pub fn look_up(store: &Store, sought: &Sought, kind: EntityKind) -> Vec<Entity> {
    // Through the tracks, since a name outlasts its last one.
    let rows = store.rows.iter();
    let names: BTreeMap<u32, &Name> = match kind {
        EntityKind::Artist => {
            rows.flat_map(|row| &row.artists).map(|id| (id.0, &store.artists[id])).collect()
        }
        EntityKind::Album => {
            rows.filter_map(|row| row.album).map(|id| (id.0, &store.albums[&id])).collect()
        }
        EntityKind::Title | EntityKind::Work => rows.map(|row| (row.id.0, &row.title)).collect(),
    };
    let entity = |(id, name): (u32, &Name)| {
        let likeness = sought.likeness(name.folded())?;
        Some(Entity { kind, id, name: name.written.to_string(), likeness })
    };
    names.into_iter().filter_map(entity).collect()
}
