//! The `segue` command. Reaches the core through `app` alone, and never links WebKit.

fn main() {}
