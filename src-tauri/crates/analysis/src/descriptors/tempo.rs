//! Tempo, from how the onsets repeat.

use segue_domain::Bpm;

use crate::vector;

const SLOWEST: f32 = 50.0;
const FASTEST: f32 = 220.0;
const STEPS_PER_BPM: f32 = 10.0;
/// Of a tempo and its double, people tap the one nearer to this.
const PREFERRED: f32 = 120.0;
const PREFERENCE_OCTAVES: f32 = 1.0;
/// A true beat also repeats after two, three and four beats.
const MULTIPLES: usize = 4;
/// Weaker onsets than this are the ripple of a steady sound, however regular.
const FAINTEST_ONSETS: f32 = 0.004;
/// Chance gives a clarity of up to about this over the root of the number of frames.
const CHANCE: f32 = 2.8;

#[derive(Debug, Clone, Copy)]
pub(super) struct Pulse {
    pub(super) bpm: Bpm,
    /// The onsets' correlation from beat to beat: 1 for a metronome.
    pub(super) clarity: f32,
}

/// `None` where nothing repeats more than it would by chance.
pub(super) fn pulse(onsets: &[Vec<f32>], frames_per_s: f32) -> Option<Pulse> {
    let lag = |bpm: f32| 60.0 * frames_per_s / bpm;
    let repeats = Repeats::of(onsets, (lag(SLOWEST) * MULTIPLES as f32) as usize + 3)?;
    let clarity = |bpm: f32| {
        (1..=MULTIPLES).map(|beats| repeats.at(lag(bpm) * beats as f32)).sum::<f32>()
            / MULTIPLES as f32
    };
    let preference =
        |bpm: f32| (-0.5 * ((bpm / PREFERRED).log2() / PREFERENCE_OCTAVES).powi(2)).exp();
    let steps = (SLOWEST * STEPS_PER_BPM) as u32..=(FASTEST * STEPS_PER_BPM) as u32;
    let (bpm, _) = steps
        .map(|step| step as f32 / STEPS_PER_BPM)
        .map(|bpm| (bpm, clarity(bpm) * preference(bpm)))
        .max_by(|a, b| a.1.total_cmp(&b.1))?;
    let frames: usize = onsets.iter().map(Vec::len).sum();
    let clarity = clarity(bpm);
    (clarity > CHANCE / (frames as f32).sqrt()).then_some(Pulse { bpm: Bpm(bpm), clarity })
}

/// The onsets' autocorrelation by lag, pooled over the windows.
struct Repeats(Vec<f32>);

impl Repeats {
    fn of(onsets: &[Vec<f32>], lags: usize) -> Option<Self> {
        let mut products = vec![0.0; lags];
        let mut pairs = vec![0; lags];
        for window in onsets {
            // Smoothed, or a beat that falls between two frames would seem weaker than its double.
            let mut smooth: Vec<f32> =
                window.windows(3).map(|near| (near[0] + 2.0 * near[1] + near[2]) / 4.0).collect();
            let mean = vector::mean(&smooth);
            smooth.iter_mut().for_each(|value| *value -= mean);
            for lag in 0..lags.min(smooth.len()) {
                products[lag] += vector::dot(&smooth, &smooth[lag..]);
                pairs[lag] += smooth.len() - lag;
            }
        }
        let variance = products[0] / pairs[0].max(1) as f32;
        // A lag with few pairs is mostly chance, so it is not scaled all the way up.
        let fewest = pairs[0] / 2;
        let correlation = |lag: usize| products[lag] / pairs[lag].max(fewest) as f32 / variance;
        (variance.sqrt() > FAINTEST_ONSETS).then(|| Self((0..lags).map(correlation).collect()))
    }

    /// Between lags by a Catmull-Rom spline: straight lines would put every peak on a whole lag.
    fn at(&self, lag: f32) -> f32 {
        let t = lag.fract();
        let [a, b, c, d] = std::array::from_fn(|nth| self.0[lag as usize - 1 + nth]);
        b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
    }
}
