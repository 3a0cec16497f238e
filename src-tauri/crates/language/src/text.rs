//! Text as tokens: a word, a number or one Chinese character each.

/// The items of a comma-separated list in a data file.
pub(crate) fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|item| !item.is_empty())
}
