//! Arithmetic on slices of floats.

const LANES: usize = 16;

/// Sums in independent lanes, which the compiler turns into vector instructions.
#[inline(always)]
pub(crate) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let length = a.len().min(b.len());
    let (a_blocks, a_rest) = a[..length].as_chunks::<LANES>();
    let (b_blocks, b_rest) = b[..length].as_chunks::<LANES>();
    let mut lanes = [0.0; LANES];
    for (a, b) in a_blocks.iter().zip(b_blocks) {
        for lane in 0..LANES {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    let mut width = LANES;
    while width > 1 {
        width /= 2;
        for lane in 0..width {
            lanes[lane] += lanes[lane + width];
        }
    }
    lanes[0] + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}

/// Zero for no values.
pub(crate) fn mean(values: &[f32]) -> f32 {
    values.iter().sum::<f32>() / values.len().max(1) as f32
}

pub(crate) fn add(sums: &mut [f32], values: &[f32]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
}

/// Scales to unit length. Zeros stay zeros.
pub(crate) fn normalise(values: &mut [f32]) {
    let length = dot(values, values).sqrt().max(f32::MIN_POSITIVE);
    values.iter_mut().for_each(|value| *value /= length);
}

/// The natural logarithm of a normal positive number, to within rounding. Unlike the C library's,
/// it has no branch, so a loop over it becomes vector instructions.
#[inline(always)]
pub(crate) fn ln(x: f32) -> f32 {
    // x is 2^exponent times a mantissa between the root of a half and the root of two.
    let root_half = std::f32::consts::FRAC_1_SQRT_2.to_bits().cast_signed();
    let bits = x.to_bits().cast_signed();
    let exponent = bits.wrapping_sub(root_half) >> 23;
    let mantissa = f32::from_bits(bits.wrapping_sub(exponent << 23).cast_unsigned());
    let s = (mantissa - 1.0) / (mantissa + 1.0);
    let z = s * s;
    let series = 2.0 + z * (2.0 / 3.0 + z * (2.0 / 5.0 + z * (2.0 / 7.0)));
    exponent as f32 * std::f32::consts::LN_2 + s * series
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_logarithm_is_the_standard_one() {
        for x in (-4000..4000).map(|step| 1.02_f32.powi(step)) {
            assert!((super::ln(x) - x.ln()).abs() <= 3e-7 * x.ln().abs().max(1.0), "{x}");
        }
    }
}
