//! Putting things back where they were in a list that may have changed since.

use std::{collections::HashMap, hash::Hash};

/// Returns `present` with each of `removed` behind the nearest thing that came before it in
/// `former` and is still there, or else at the front. `former` holds the keys in their old order.
pub fn put_back<T, Key: Eq + Hash>(
    present: Vec<T>,
    removed: Vec<T>,
    former: &[Key],
    key: impl Fn(&T) -> Key,
) -> Vec<T> {
    // An item is sorted by the place of the present item that it is or follows, then by its old place.
    let places: HashMap<Key, usize> = present.iter().map(&key).zip(1..).collect();
    let mut removed: HashMap<Key, T> = removed.into_iter().map(|item| (key(&item), item)).collect();
    let mut placed: Vec<_> = (1..).zip(present).map(|(place, item)| ((place, 0), item)).collect();
    let mut behind = 0;
    for (old_place, key) in (1_usize..).zip(former) {
        match places.get(key) {
            Some(&place) => behind = place,
            None => placed.extend(removed.remove(key).map(|item| ((behind, old_place), item))),
        }
    }
    placed.sort_by_key(|&(place, _)| place);
    placed.into_iter().map(|(_, item)| item).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_was_removed_returns_behind_its_neighbour() {
        let letters = |text: &str| Vec::from_iter(text.chars());
        for (present, removed, expected) in [
            ("ad", "bc", "abcd"),
            ("", "dcba", "abcd"),
            ("xbdy", "ac", "axbcdy"),
            ("da", "bc", "dabc"),
            ("ad", "c", "acd"),
            ("abcd", "b", "abcd"),
        ] {
            let list = put_back(letters(present), letters(removed), &letters("abcd"), |c| *c);
            assert_eq!(list, letters(expected), "{removed} into {present}");
        }
    }
}
