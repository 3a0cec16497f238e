use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::{EntryId, Queue, Repeat};

fn rng() -> StdRng {
    StdRng::seed_from_u64(1)
}

fn queue(letters: &str, start: usize) -> Queue<char> {
    let mut queue = Queue::default();
    queue.replace(letters.chars().collect(), start, &mut rng());
    queue
}

/// The current entry is the capital.
fn shown(queue: &Queue<char>) -> String {
    let letter = |entry: &crate::Entry<char>| match Some(entry) == queue.current() {
        true => entry.item.to_ascii_uppercase(),
        false => entry.item,
    };
    queue.entries().iter().map(letter).collect()
}

fn ids(queue: &Queue<char>, letters: &str) -> Vec<EntryId> {
    queue.entries().iter().filter(|e| letters.contains(e.item)).map(|e| e.id).collect()
}

#[test]
fn edits_keep_the_current_entry() {
    let mut queue = queue("abcd", 1);
    queue.insert_next(vec!['x', 'y']);
    queue.append(vec!['z']);
    assert_eq!(shown(&queue), "aBxycdz");
    queue.move_before(&ids(&queue, "yz"), Some(ids(&queue, "a")[0]));
    assert_eq!(shown(&queue), "yzaBxcd");
    queue.move_before(&ids(&queue, "ab"), None);
    assert_eq!(shown(&queue), "yzxcdaB");
    queue.move_before(&ids(&queue, "xd"), Some(ids(&queue, "d")[0]));
    assert_eq!(shown(&queue), "yzcxdaB");
    queue.remove(&[ids(&queue, "zx"), vec![EntryId(999)]].concat());
    assert_eq!(shown(&queue), "ycdaB");
}

#[test]
fn removing_the_current_entry_moves_to_the_next_that_stays() {
    let mut queue = queue("abcde", 1);
    queue.remove(&ids(&queue, "abc"));
    assert_eq!(shown(&queue), "De");
    queue.remove(&ids(&queue, "de"));
    assert!(queue.current().is_none() && queue.upcoming().is_empty());
}

#[test]
fn shuffle_is_undone_with_the_edits_made_meanwhile() {
    let mut queue = queue("abcdefgh", 3);
    queue.set_shuffle(true, &mut rng());
    assert!(shown(&queue).starts_with('D') && shown(&queue) != "Dbcaefgh");
    queue.insert_next(vec!['x']);
    queue.append(vec!['z']);
    queue.remove(&ids(&queue, "b"));
    queue.set_shuffle(false, &mut rng());
    assert_eq!(shown(&queue), "acDxefghz");
}

#[test]
fn repeat_decides_what_follows_but_never_traps_a_skip() {
    let mut queue = queue("ab", 0);
    let [a, b] = ids(&queue, "ab")[..] else { panic!() };
    for (repeat, following, next) in [
        (Repeat::Off, None, None),
        (Repeat::All, Some(a), Some(a)),
        (Repeat::One, Some(b), Some(a)),
    ] {
        queue.set_repeat(repeat);
        assert_eq!((queue.following(b), queue.next(b)), (following, next));
    }
}

#[test]
fn a_hundred_thousand_entries_can_be_edited_in_bulk() {
    let mut queue = Queue::default();
    queue.replace((0..100_000).collect(), 50_001, &mut rng());
    let evens: Vec<_> = queue.entries().iter().step_by(2).map(|entry| entry.id).collect();
    queue.set_shuffle(true, &mut rng());
    queue.move_before(&evens, None);
    queue.remove(&evens);
    queue.set_shuffle(false, &mut rng());
    assert!(queue.entries().iter().map(|entry| entry.item).eq((1..100_000).step_by(2)));
    assert_eq!(queue.current().unwrap().item, 50_001);
}

#[test]
fn removed_entries_return_to_their_places_among_later_edits() {
    let mut queue = queue("abcde", 2);
    let removed = queue.remove(&ids(&queue, "ade"));
    queue.append(vec!['z']);
    assert!(queue.put_back(removed));
    assert_eq!(shown(&queue), "abCdez");

    queue.set_shuffle(true, &mut rng());
    let shuffled = shown(&queue);
    let removed = queue.remove(&ids(&queue, "bd"));
    assert!(queue.put_back(removed));
    assert_eq!(shown(&queue), shuffled);
    queue.set_shuffle(false, &mut rng());
    assert_eq!(shown(&queue), "abCdez");

    let removed = queue.remove(&ids(&queue, "a"));
    queue.replace(vec!['x'], 0, &mut rng());
    assert!(!queue.put_back(removed));
    assert_eq!(shown(&queue), "X");
}
