//! Vectors as rows of small integers. A scan is bound by memory, so a quarter of the bytes is
//! close to four times the speed.

use multiversion::multiversion;

pub trait Cell: Copy + Default + Into<f32> {
    const LARGEST: f32;
    fn nearest(value: f32) -> Self;
}

impl Cell for i8 {
    const LARGEST: f32 = i8::MAX as f32;
    fn nearest(value: f32) -> Self {
        (value + 0.5f32.copysign(value)) as Self
    }
}

impl Cell for i16 {
    const LARGEST: f32 = i16::MAX as f32;
    fn nearest(value: f32) -> Self {
        (value + 0.5f32.copysign(value)) as Self
    }
}

/// Rows of one width, each with its own scale. A row costs nothing until it is set.
#[derive(Default)]
pub struct Matrix<T> {
    width: usize,
    cells: Vec<T>,
    scales: Vec<f32>,
    free: Vec<Line>,
}

/// A row of a [`Matrix`].
#[derive(Debug, Clone, Copy)]
pub struct Line(u32);

impl<T: Cell> Matrix<T> {
    /// The first row fixes the width; one of another width belongs to another encoder, and is
    /// refused.
    pub fn insert(&mut self, values: &[f32]) -> Option<Line> {
        if self.scales.is_empty() {
            self.width = values.len();
        }
        if values.is_empty() || values.len() != self.width {
            return None;
        }
        let line = self.free.pop().unwrap_or_else(|| {
            self.cells.resize(self.cells.len() + self.width, T::default());
            self.scales.push(0.0);
            Line(self.scales.len() as u32 - 1)
        });
        let at = line.0 as usize;
        self.scales[at] = quantise(values, &mut self.cells[at * self.width..][..self.width]);
        Some(line)
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn release(&mut self, line: Option<Line>) {
        self.free.extend(line);
    }

    pub fn values(&self, line: Line) -> Vec<f32> {
        let (cells, scale) = self.row(line);
        cells.iter().map(|&cell| cell.into() * scale).collect()
    }

    /// The product of `weights` with each of these rows; zero if they are of another width.
    pub fn products(&self, lines: &[Line], weights: &[f32]) -> Vec<f32> {
        if weights.len() == self.width {
            scan(self, lines, weights)
        } else {
            vec![0.0; lines.len()]
        }
    }

    #[inline(always)]
    fn row(&self, line: Line) -> (&[T], f32) {
        let at = line.0 as usize;
        (&self.cells[at * self.width..][..self.width], self.scales[at])
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn quantise<T: Cell>(values: &[f32], cells: &mut [T]) -> f32 {
    // Sizes order as their bits do, and an integer maximum vectorises where a float one does not.
    let largest = values.iter().map(|value| value.abs().to_bits()).max().unwrap_or(0);
    let scale = f32::from_bits(largest) / T::LARGEST;
    let scale = if scale.is_normal() { scale } else { 0.0 };
    let inverse = if scale > 0.0 { scale.recip() } else { 0.0 };
    for (cell, value) in cells.iter_mut().zip(values) {
        *cell = T::nearest(value * inverse);
    }
    scale
}

/// Sums in a fixed number of lanes, so that every CPU gives the same bits and the same order.
#[multiversion(targets("x86_64+avx2"))]
fn scan<T: Cell>(matrix: &Matrix<T>, lines: &[Line], weights: &[f32]) -> Vec<f32> {
    const LANES: usize = 16;
    let (blocks, rest) = weights.as_chunks::<LANES>();
    let mut products = Vec::with_capacity(lines.len());
    for &line in lines {
        let (cells, scale) = matrix.row(line);
        let (cell_blocks, cell_rest) = cells.as_chunks::<LANES>();
        let mut sums = [0.0; LANES];
        for (cells, weights) in cell_blocks.iter().zip(blocks) {
            for lane in 0..LANES {
                sums[lane] += cells[lane].into() * weights[lane];
            }
        }
        let tail: f32 =
            cell_rest.iter().zip(rest).map(|(&cell, weight)| cell.into() * weight).sum();
        products.push((sums.iter().sum::<f32>() + tail) * scale);
    }
    products
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wave(phase: f32) -> Vec<f32> {
        (0..403).map(|at| (at as f32 * 0.37 + phase).sin() / 14.2).collect()
    }

    #[test]
    fn products_match_full_precision() {
        let mut matrix = Matrix::<i8>::default();
        let rows = [wave(0.0), wave(1.0), wave(3.0)];
        let lines: Vec<_> = rows.iter().map(|row| matrix.insert(row).unwrap()).collect();
        let query = wave(0.4);
        for (row, product) in rows.iter().zip(matrix.products(&lines, &query)) {
            let exact: f32 = row.iter().zip(&query).map(|(a, b)| a * b).sum();
            assert!((product - exact).abs() < 1e-3, "{product} against {exact}");
        }
    }

    #[test]
    fn a_released_row_is_reused_and_broken_values_read_as_nothing() {
        let mut matrix = Matrix::<i16>::default();
        let first = matrix.insert(&[1.0, 2.0]);
        matrix.release(first);
        let second = matrix.insert(&[f32::NAN, 2.0]).unwrap();
        assert_eq!(matrix.cells.len(), 2);
        assert_eq!(matrix.values(second), [0.0, 0.0]);
        assert!(matrix.insert(&[1.0, 2.0, 3.0]).is_none());
    }
}
