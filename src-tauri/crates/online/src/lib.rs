//! Fetches things from the network. Never writes to the library.

mod checksum;
mod client;
mod download;
mod hub;

pub use checksum::sha256_of;
pub use download::{Download, DownloadError};
pub use hub::hub_url;
