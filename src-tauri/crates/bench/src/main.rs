//! The measurements behind `docs/performance.md` and `docs/quality.md`. Run through `scripts/bench`.

fn main() {}
