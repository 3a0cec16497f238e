//! Years, positions, gains and ratings, as taggers spell them.

use segue_domain::{Loudness, Lufs};

use crate::fields::{Key, Values};

const REPLAY_GAIN_LUFS: f32 = -18.0;
const R128_LUFS: f32 = -23.0;

/// From `2024`, `2024-09-04`, `20240904`, `04/09/2024` or `2024年9月`.
pub(super) fn year(date: &str) -> Option<u16> {
    let runs = date.split(|c: char| !c.is_ascii_digit()).filter(|run| run.len() >= 4);
    let mut ends = runs.flat_map(|run| [&run[..4], &run[run.len() - 4..]]);
    ends.find_map(|digits| digits.parse().ok().filter(|year| (1400..=2200).contains(year)))
}

/// From `3`, `03/12` or `CD 2`.
pub(super) fn position(text: &str) -> Option<u16> {
    let digits = text.split(|c: char| !c.is_ascii_digit()).find(|run| !run.is_empty())?;
    digits.parse().ok().filter(|&position| position > 0)
}

pub(super) fn count(text: &str) -> Option<u32> {
    decimal(text).filter(|count| (0.0..1e7).contains(count)).map(|count| count as u32)
}

/// From `-6.5 dB` or `-6,5`.
fn decimal(text: &str) -> Option<f32> {
    let number = text.trim().trim_end_matches(char::is_alphabetic).trim();
    number.replace(',', ".").parse().ok().filter(|number: &f32| number.is_finite())
}

pub(super) fn loudness(values: &Values, gain: Key, peak: Key, r128: Key) -> Option<Loudness> {
    let by_r128 = values.first(r128, decimal).map(|gain| R128_LUFS - gain / 256.0);
    let lufs = by_r128.or_else(|| Some(REPLAY_GAIN_LUFS - values.first(gain, decimal)?))?;
    let peak = values.first(peak, decimal).filter(|&peak| peak > 0.0 && peak < 16.0);
    (-70.0..=10.0).contains(&lufs).then_some(Loudness { integrated: Lufs(lufs), peak })
}

/// Zero means unrated in every scheme.
pub(super) fn rating(values: &Values) -> Option<f32> {
    let read = |key, scale: fn(f32) -> f32| {
        values.first(key, |text| {
            decimal(text).filter(|&number| number > 0.0).map(scale).filter(|&rating| rating <= 1.0)
        })
    };
    read(Key::FmpsRating, |fraction| fraction)
        .or_else(|| read(Key::Popularity, of_popularity))
        .or_else(|| read(Key::WindowsRating, |number| ((number / 25.0).round() + 1.0) / 5.0))
        .or_else(|| read(Key::Rating, of_any_scale))
}

/// Players write 1, 64, 128, 196 and 255 for one to five stars, and read the ranges around them.
fn of_popularity(number: f32) -> f32 {
    (((number + 32.0) / 64.0).floor() + 1.0) / 5.0
}

fn of_any_scale(number: f32) -> f32 {
    match number {
        ..1.0 => number,
        ..=5.0 => number / 5.0,
        ..=10.0 => number / 10.0,
        ..=100.0 => number / 100.0,
        _ => of_popularity(number),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_year_is_found_in_any_date() {
        for date in ["2024", "2024-09-04T10:00", "20240904", "04/09/2024", "04092024", "2024年9月"]
        {
            assert_eq!(year(date), Some(2024), "{date}");
        }
        assert_eq!(year("0000"), None);
    }

    #[test]
    fn four_stars_are_four_stars_on_every_scale() {
        for field in [
            (Key::Popularity, "196"),
            (Key::FmpsRating, "0.8"),
            (Key::WindowsRating, "75"),
            (Key::Rating, "4"),
            (Key::Rating, "80"),
            (Key::Rating, "0,8"),
        ] {
            assert_eq!(rating(&[field].into_iter().collect()), Some(0.8), "{field:?}");
        }
        assert_eq!(rating(&[(Key::Popularity, "0")].into_iter().collect()), None);
    }

    #[test]
    fn both_kinds_of_gain_give_the_same_loudness() {
        for field in [(Key::TrackGain, "-6.00 dB"), (Key::R128TrackGain, "-2816")] {
            let values = [field].into_iter().collect();
            let read = loudness(&values, Key::TrackGain, Key::TrackPeak, Key::R128TrackGain);
            assert_eq!(read.unwrap().integrated, Lufs(-12.0));
        }
    }
}
