//! From stages to an energy curve, and from a drawn curve to stages.

use segue_domain::{Bounds, Curve, CurvePoint};

use super::{MAX_STAGES, Pool, StageTime};

/// Plans a story's energy from how the best fits of each stage sound in this library.
///
/// `heights` says where in its own range of energies each stage should sit, from 0 to 1. A stage
/// with none leans away from the journey's mean, so that its difference is heard.
pub fn story_curve(pool: &Pool, stages: &[StageTime], heights: &[Option<f32>]) -> Curve {
    let ranges: Vec<Vec<f32>> =
        stages.iter().enumerate().map(|(s, time)| best_energies(pool, s, time.seconds)).collect();
    let medians: Vec<f32> = ranges.iter().filter_map(|range| quantile(range, 0.5)).collect();
    let mean = medians.iter().sum::<f32>() / medians.len().max(1) as f32;
    let levels = ranges.iter().zip(heights).zip(stages).filter_map(|((range, height), time)| {
        let leaning = if quantile(range, 0.5)? > mean { 0.65 } else { 0.35 };
        Some((time.seconds, quantile(range, height.unwrap_or(leaning))?))
    });
    through_levels(&levels.filter(|&(seconds, _)| seconds > 0.0).collect::<Vec<_>>())
}

/// In rising order: enough to fill the stage and leave some choice.
fn best_energies(pool: &Pool, stage: usize, seconds: f64) -> Vec<f32> {
    let offers = pool.offers(stage);
    let needed = (seconds / pool.typical_s()).ceil() as usize;
    let best = offers.iter().take((2 * needed + 12).min(offers.len() / 3).max(needed).max(3));
    let mut energies: Vec<f32> = best.map(|&piece| pool.piece(piece).descriptors.energy).collect();
    energies.sort_by(f32::total_cmp);
    energies
}

fn quantile(rising: &[f32], share: f32) -> Option<f32> {
    rising.get((rising.len().checked_sub(1)? as f32 * share).round() as usize).copied()
}

/// Holds each level through the middle of its stage, and ramps across the boundaries.
fn through_levels(levels: &[(f64, f32)]) -> Curve {
    let length_s: f64 = levels.iter().map(|level| level.0).sum();
    let mut points = Vec::new();
    let mut start_s = 0.0;
    for (index, &(seconds, level)) in levels.iter().enumerate() {
        let before = index.checked_sub(1).map(|before| levels[before].1);
        let after = levels.get(index + 1).map(|after| after.1);
        let mut lean = |share: f64, neighbour: Option<f32>, amount: f32| {
            let energy = (level + amount * (neighbour.unwrap_or(level) - level)).clamp(0.0, 1.0);
            let at = ((start_s + share * seconds) / length_s) as f32;
            points.push(CurvePoint { at, energy, mood: None });
        };
        match before {
            Some(_) => lean(0.25, before, 0.08),
            None => lean(0.0, after, -0.08),
        }
        match after {
            Some(_) => lean(0.75, after, 0.08),
            None => lean(1.0, before, -0.08),
        }
        start_s += seconds;
    }
    Curve(points)
}

/// Runs straight from each stop's energy and mood to the next's. A stop is a piece and its time.
pub fn route_curve(pool: &Pool, stops: &[(usize, f32)]) -> Curve {
    let points = stops.iter().map(|&(stop, at)| {
        let piece = pool.piece(stop);
        CurvePoint { at, energy: piece.descriptors.energy, mood: Some(piece.valence) }
    });
    Curve(points.collect())
}

/// A stretch of a drawn curve that makes one stage.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Segment {
    /// Of the whole time.
    pub share: f32,
    pub energy: Bounds,
    pub slope: Slope,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slope {
    Rising,
    Falling,
    Low,
    Level,
    High,
}

/// Cuts a curve at its points into two to six stages, joining the shortest to their neighbours.
pub fn segments(curve: &Curve) -> Vec<Segment> {
    const SHORTEST: f32 = 0.08;
    let inner = curve.0.iter().map(|point| point.at).filter(|&at| at > 0.0 && at < 1.0);
    let mut cuts: Vec<f32> = std::iter::once(0.0).chain(inner).chain([1.0]).collect();
    loop {
        let width = |segment: usize| cuts[segment + 1] - cuts[segment];
        let count = cuts.len() - 1;
        let shortest = (0..count).min_by(|&a, &b| width(a).total_cmp(&width(b))).unwrap_or(0);
        if count <= MAX_STAGES && width(shortest) >= SHORTEST {
            break;
        }
        let joins_next =
            shortest == 0 || (shortest + 1 < count && width(shortest + 1) < width(shortest - 1));
        cuts.remove(shortest + usize::from(joins_next));
    }
    if cuts.len() == 2 {
        cuts.insert(1, 0.5);
    }
    cuts.windows(2).map(|cut| segment(curve, cut[0], cut[1])).collect()
}

fn segment(curve: &Curve, from: f32, to: f32) -> Segment {
    let (first, last) = (curve.at(from).energy, curve.at(to).energy);
    let within = curve.0.iter().filter(|point| (from..=to).contains(&point.at));
    let (low, high) = within.fold((first.min(last), first.max(last)), |(low, high), point| {
        (low.min(point.energy), high.max(point.energy))
    });
    let slope = match (last - first, (low + high) / 2.0) {
        (0.12.., _) => Slope::Rising,
        (..-0.12, _) => Slope::Falling,
        (_, ..0.35) => Slope::Low,
        (_, 0.65..) => Slope::High,
        _ => Slope::Level,
    };
    Segment { share: to - from, energy: Bounds::between(low, high), slope }
}
