//! Folded names, found exactly or through a typo.

use std::{collections::HashMap, sync::Arc};

use segue_domain::fold;

use super::Fit;

/// Nobody mistypes a longer name and gets the rest of it right.
const LONGEST_MISTYPED: usize = 48;

#[derive(Default)]
pub(super) struct Index {
    exact: HashMap<Arc<str>, Vec<(u32, Fit)>>,
    /// By length in characters, each with its [`letters`].
    by_length: Vec<Vec<(u64, Arc<str>)>>,
}

impl Index {
    pub fn add(&mut self, key: String, group: u32, fit: Fit) {
        let groups = self.exact.entry(key.into()).or_insert_with_key(|key| {
            let length = key.chars().count();
            if length <= LONGEST_MISTYPED {
                self.by_length.resize_with(self.by_length.len().max(length + 1), Vec::new);
                self.by_length[length].push((letters(key), key.clone()));
            }
            Vec::with_capacity(1)
        });
        if groups.last().is_none_or(|&(last, _)| last != group) {
            groups.push((group, fit));
        }
    }

    pub fn get(&self, key: &str) -> &[(u32, Fit)] {
        self.exact.get(key).map_or(&[], Vec::as_slice)
    }

    /// The nearest keys, if they are near enough for their length. A digit is never a typo.
    pub fn near(&self, key: &str) -> Vec<&str> {
        let length = key.chars().count();
        let slips = match length {
            4.. if key.chars().any(fold::is_han) => 1,
            5..=9 => 1,
            10.. => 2,
            _ => return Vec::new(),
        };
        let own = letters(key);
        let digits = |key: &str| key.chars().filter(char::is_ascii_digit).collect::<String>();
        let alike = self.by_length.iter().take(length + slips + 1).skip(length - slips).flatten();
        let found: Vec<(usize, &str)> = alike
            // A slip takes away at most one letter and brings at most one.
            .filter(|(other, _)| (own ^ other).count_ones() as usize <= 2 * slips)
            .map(|(_, other)| (strsim::osa_distance(key, other), &**other))
            .filter(|&(distance, other)| distance <= slips && digits(key) == digits(other))
            .collect();
        let least = found.iter().map(|&(distance, _)| distance).min();
        found.into_iter().filter(|found| Some(found.0) == least).map(|found| found.1).collect()
    }
}

/// Which characters occur, as one bit each.
fn letters(key: &str) -> u64 {
    key.chars().fold(0, |bits, c| bits | 1 << (c as u32 % 64))
}
