//! Turns a request, the library's names and the request's vector into a `Plan`. Does no I/O, and
//! holds no words of its own: they are all in `resources/vocabulary`.

#[cfg(test)]
mod fixtures;
mod story;
mod sung;
mod text;
mod vocabulary;

pub use story::{Chapter, Story};
pub use vocabulary::Vocabulary;
