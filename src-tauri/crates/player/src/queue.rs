//! The order of play. Every edit is one pass over the entries at most.

use std::collections::{HashMap, HashSet};

use rand::Rng;
use rand::seq::SliceRandom;
use segue_domain::Repeat;
use segue_domain::put_back;
use serde::{Deserialize, Serialize};
use specta::Type;

/// One place in the queue. It outlasts every edit, and tells two plays of one track apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, Type)]
pub struct EntryId(pub u32);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry<T> {
    pub id: EntryId,
    pub item: T,
}

/// Its serialised form is stored between runs: add fields with defaults, and rename none.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Queue<T> {
    /// In the order of play.
    entries: Vec<Entry<T>>,
    /// The order to go back to, while shuffle is on.
    unshuffled: Option<Vec<EntryId>>,
    repeat: Repeat,
    next_id: u32,
    #[serde(skip)]
    current: usize,
    #[serde(skip)]
    edition: u32,
}

/// Entries that were taken out of a queue, and where they stood.
#[derive(Debug, Clone)]
pub(crate) struct Removed<T> {
    entries: Vec<Entry<T>>,
    /// The whole queue as it was: in the order of play, and as it would have been unshuffled.
    order: Vec<EntryId>,
    unshuffled: Option<Vec<EntryId>>,
    edition: u32,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        let (entries, unshuffled, repeat, next_id, current, edition) = Default::default();
        Self { entries, unshuffled, repeat, next_id, current, edition }
    }
}

impl<T> Queue<T> {
    pub fn entries(&self) -> &[Entry<T>] {
        &self.entries
    }

    /// `None` only in an empty queue.
    pub fn current(&self) -> Option<&Entry<T>> {
        self.entries.get(self.current)
    }

    pub fn upcoming(&self) -> &[Entry<T>] {
        &self.entries[self.after_current()..]
    }

    /// Changes whenever the whole queue is replaced or cleared.
    pub fn edition(&self) -> u32 {
        self.edition
    }

    pub fn is_shuffled(&self) -> bool {
        self.unshuffled.is_some()
    }

    pub fn repeat(&self) -> Repeat {
        self.repeat
    }

    pub(crate) fn get(&self, id: EntryId) -> Option<&Entry<T>> {
        self.entries.get(self.index_of(id)?)
    }

    /// What plays when `id` finishes.
    pub(crate) fn following(&self, id: EntryId) -> Option<EntryId> {
        if self.repeat == Repeat::One { Some(id) } else { self.next(id) }
    }

    /// What plays when `id` is skipped.
    pub(crate) fn next(&self, id: EntryId) -> Option<EntryId> {
        let wrapped = self.entries.first().filter(|_| self.repeat != Repeat::Off);
        self.entries.get(self.index_of(id)? + 1).or(wrapped).map(|entry| entry.id)
    }

    pub(crate) fn previous(&self) -> Option<EntryId> {
        let wrapped = self.entries.last().filter(|_| self.repeat != Repeat::Off);
        self.entries.get(self.current.wrapping_sub(1)).or(wrapped).map(|entry| entry.id)
    }

    pub(crate) fn go_to(&mut self, id: EntryId) {
        self.current = self.index_of(id).unwrap_or(self.current);
    }

    pub(crate) fn set_repeat(&mut self, repeat: Repeat) {
        self.repeat = repeat;
    }

    pub(crate) fn replace(&mut self, items: Vec<T>, start: usize, rng: &mut impl Rng) {
        let was_shuffled = self.unshuffled.take().is_some();
        self.entries = self.number(items);
        self.current = start.min(self.entries.len().saturating_sub(1));
        self.edition = self.edition.wrapping_add(1);
        self.set_shuffle(was_shuffled, rng);
    }

    pub(crate) fn append(&mut self, items: Vec<T>) -> Vec<EntryId> {
        self.insert(items, self.entries.len(), None)
    }

    pub(crate) fn insert_next(&mut self, items: Vec<T>) -> Vec<EntryId> {
        self.insert(items, self.after_current(), self.current().map(|entry| entry.id))
    }

    /// If the current entry goes, the next that stays takes its place, or else the last.
    pub(crate) fn remove(&mut self, ids: &[EntryId]) -> Removed<T> {
        let ids: HashSet<_> = ids.iter().collect();
        let order = self.entries.iter().map(|entry| entry.id).collect();
        let unshuffled = self.unshuffled.clone();
        let before = &self.entries[..self.current];
        self.current -= before.iter().filter(|entry| ids.contains(&entry.id)).count();
        let entries = self.entries.extract_if(.., |entry| ids.contains(&entry.id)).collect();
        self.current = self.current.min(self.entries.len().saturating_sub(1));
        if let Some(order) = &mut self.unshuffled {
            order.retain(|id| !ids.contains(id));
        }
        Removed { entries, order, unshuffled, edition: self.edition }
    }

    /// Each entry returns behind the one that it followed. Returns false, and does nothing, if the
    /// whole queue has been replaced since.
    pub(crate) fn put_back(&mut self, removed: Removed<T>) -> bool {
        let Removed { entries, order, unshuffled, edition } = removed;
        if edition != self.edition {
            return false;
        }
        let current = self.current().map(|entry| entry.id);
        let unshuffled = unshuffled.as_ref().unwrap_or(&order);
        let former = if self.is_shuffled() { &order } else { unshuffled };
        if let Some(present) = self.unshuffled.take() {
            let ids = entries.iter().map(|entry| entry.id).collect();
            self.unshuffled = Some(put_back(present, ids, unshuffled, |id| *id));
        }
        self.entries =
            put_back(std::mem::take(&mut self.entries), entries, former, |entry| entry.id);
        if let Some(current) = current {
            self.go_to(current);
        }
        true
    }

    /// Gathers `ids`, in their present order, in front of `before` or else at the end.
    pub(crate) fn move_before(&mut self, ids: &[EntryId], before: Option<EntryId>) {
        let ids: HashSet<_> = ids.iter().collect();
        let split = before.and_then(|id| self.index_of(id)).unwrap_or(self.entries.len());
        self.reorder(|index, id| match ids.contains(&id) {
            true => 1,
            false if index < split => 0,
            false => 2,
        });
    }

    /// Shuffling puts the current entry first, so that every other one is still to come.
    pub(crate) fn set_shuffle(&mut self, shuffle: bool, rng: &mut impl Rng) {
        if shuffle && self.unshuffled.is_none() {
            self.unshuffled = Some(self.entries.iter().map(|entry| entry.id).collect());
            if !self.entries.is_empty() {
                self.entries.swap(0, self.current);
                self.current = 0;
                self.entries[1..].shuffle(rng);
            }
        } else if !shuffle && let Some(order) = self.unshuffled.take() {
            let places: HashMap<_, _> = order.into_iter().zip(0..).collect();
            self.reorder(|_, id| places.get(&id).copied().unwrap_or(usize::MAX));
        }
    }

    /// A stable sort that keeps the current entry current.
    fn reorder(&mut self, place: impl Fn(usize, EntryId) -> usize) {
        let Some(current) = self.current().map(|entry| entry.id) else { return };
        let entries = self.entries.drain(..).enumerate();
        let mut placed: Vec<_> = entries.map(|(i, entry)| (place(i, entry.id), entry)).collect();
        placed.sort_by_key(|&(place, _)| place);
        self.entries.extend(placed.into_iter().map(|(_, entry)| entry));
        self.go_to(current);
    }

    fn insert(&mut self, items: Vec<T>, at: usize, after: Option<EntryId>) -> Vec<EntryId> {
        let entries = self.number(items);
        let ids: Vec<_> = entries.iter().map(|entry| entry.id).collect();
        self.entries.splice(at..at, entries);
        if let Some(order) = &mut self.unshuffled {
            let at = order.iter().position(|&id| Some(id) == after).map_or(order.len(), |i| i + 1);
            order.splice(at..at, ids.iter().copied());
        }
        ids
    }

    fn number(&mut self, items: Vec<T>) -> Vec<Entry<T>> {
        let entry = |item| {
            self.next_id = self.next_id.wrapping_add(1);
            Entry { id: EntryId(self.next_id), item }
        };
        items.into_iter().map(entry).collect()
    }

    fn after_current(&self) -> usize {
        self.entries.len().min(self.current + 1)
    }

    /// Searches from the current entry, since playback only asks about its neighbours.
    fn index_of(&self, id: EntryId) -> Option<usize> {
        let mut indices = (self.current..self.entries.len()).chain(0..self.current);
        indices.find(|&index| self.entries[index].id == id)
    }
}
