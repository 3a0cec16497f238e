//! Time and memory, as every benchmark reports them.

use std::time::Instant;

/// What `work` gave, and the milliseconds that it took.
pub async fn timed<T, E>(work: impl Future<Output = Result<T, E>>) -> Result<(T, f64), E> {
    let start = Instant::now();
    let outcome = work.await?;
    Ok((outcome, start.elapsed().as_secs_f64() * 1000.0))
}

/// By nearest rank: `0.95` gives p95, and `1.0` the largest.
pub fn percentile(samples: &[f64], share: f64) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = (share * sorted.len() as f64).ceil() as usize;
    sorted.get(rank.saturating_sub(1)).copied().unwrap_or(f64::NAN)
}

/// The most that this process has had resident. Only Linux tells.
pub fn peak_memory_mb() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) =
        values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// Pearson's.
pub fn correlation(pairs: &[(f64, f64)]) -> f64 {
    let (x, y) = (mean(pairs.iter().map(|pair| pair.0)), mean(pairs.iter().map(|pair| pair.1)));
    let moment =
        |of: &dyn Fn(f64, f64) -> f64| mean(pairs.iter().map(|pair| of(pair.0 - x, pair.1 - y)));
    moment(&|x, y| x * y) / (moment(&|x, _| x * x) * moment(&|_, y| y * y)).sqrt()
}

/// The first two lines of a Markdown table.
pub fn print_heading(subject: &str, measures: &[&str]) {
    println!("| {subject} | {} |\n|{}", measures.join(" | "), "---|".repeat(measures.len() + 1));
}

pub fn print_row(name: &str, scores: impl IntoIterator<Item = f64>) {
    let cells = String::from_iter(scores.into_iter().map(|score| format!(" {score:.2} |")));
    println!("| {name} |{cells}");
}
