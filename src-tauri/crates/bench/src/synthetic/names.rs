//! Invented words, of which a few are very common and most are rare, as real ones are.

use std::ops::RangeInclusive;

use rand::{Rng, seq::IndexedRandom};
use rand_distr::Zipf;
use segue_domain::{LyricLine, Lyrics};

const COMMON_WORDS: &str = "the of love you in a my me night to and heart time blue rain home";
const COMMON_CHARACTERS: &str = "的我你爱心不一天人风夜雨月花海光梦愛風夢燈";
const ONSETS: [&str; 16] =
    ["b", "c", "d", "f", "g", "h", "l", "m", "n", "p", "r", "s", "t", "v", "st", "tr"];
const RIMES: [&str; 12] = ["a", "e", "i", "o", "u", "an", "er", "in", "on", "ar", "el", "é"];
const WORDS: usize = 20_000;
const CHARACTERS: usize = 3500;
const LINES: u32 = 30;

/// Each list has its commonest first.
pub struct Names {
    words: Vec<String>,
    characters: Vec<String>,
}

impl Names {
    pub fn new(random: &mut impl Rng) -> Self {
        let mut words: Vec<_> = COMMON_WORDS.split(' ').map(String::from).collect();
        words.resize_with(WORDS, || {
            let syllables = 0..random.random_range(1..=3);
            syllables
                .flat_map(|_| [ONSETS.choose(random), RIMES.choose(random)])
                .flatten()
                .copied()
                .collect()
        });
        let mut characters: Vec<_> = COMMON_CHARACTERS.chars().map(String::from).collect();
        characters.resize_with(CHARACTERS, || random.random_range('\u{4e00}'..='\u{9fa5}').into());
        Self { words, characters }
    }

    pub fn phrase(
        &self,
        chinese: bool,
        words: RangeInclusive<u32>,
        random: &mut impl Rng,
    ) -> String {
        let (list, space) = if chinese { (&self.characters, "") } else { (&self.words, " ") };
        let rank = Zipf::new(list.len() as f64, 1.0).expect("the list is not empty");
        let words = 0..random.random_range(words) + u32::from(chinese);
        let words = words.map(|_| list[random.sample(rank) as usize - 1].as_str());
        let mut phrase = words.collect::<Vec<_>>().join(space);
        if let Some(first) = phrase.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        phrase
    }

    pub fn lyrics(&self, chinese: bool, random: &mut impl Rng) -> Lyrics {
        let line = |number| LyricLine {
            at_s: Some(f64::from(number) * 4.0),
            text: self.phrase(chinese, 5..=9, random),
        };
        Lyrics { lines: (0..LINES).map(line).collect() }
    }
}
