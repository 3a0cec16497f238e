//! Fetches things from the network. Never writes to the library.

mod catalogues;
mod checksum;
mod client;
mod download;
mod engine;
mod error;
mod guard;
mod hub;
mod lrclib;
mod musicbrainz;
mod site;
mod sources;

pub use catalogues::{Archive, Catalogue, Jamendo, Located, Netease};
pub use checksum::{Checksum, sha256_of};
pub use download::Download;
pub use engine::Engine;
pub use error::OnlineError;
pub use guard::web_address;
pub use hub::hub_url;
pub use lrclib::Lrclib;
pub use musicbrainz::MusicBrainz;
pub use sources::{Outage, Sources};
pub use url::Url;
