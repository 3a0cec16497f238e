//! Which graph answers, and where it is.

use std::path::{Path, PathBuf};

use segue_graph::neo4j::{Address, Distribution};
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::settings::within;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct GraphSettings {
    pub mode: GraphMode,
    /// From here to `certificate`: for `remote`.
    pub uri: String,
    pub user: String,
    /// Empty for the server's default.
    pub database: String,
    /// A PEM file to trust for `bolt+s`; empty for the system's authorities.
    pub certificate: String,
    /// For `managed`: an unpacked Neo4j; empty for the one that set-up fetches.
    pub distribution: String,
    pub heap_mb: u32,
    /// After this, a request is answered from the embedded graph.
    pub timeout_s: f32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum GraphMode {
    Embedded,
    Managed,
    Remote,
}

impl Default for GraphSettings {
    fn default() -> Self {
        Self {
            mode: GraphMode::Embedded,
            uri: String::new(),
            user: "neo4j".into(),
            database: String::new(),
            certificate: String::new(),
            distribution: String::new(),
            heap_mb: 1024,
            timeout_s: 15.0,
        }
    }
}

impl GraphSettings {
    pub(crate) fn check(&self) -> Result<(), String> {
        if !self.uri.is_empty() {
            Address::parse(&self.uri).map_err(|error| error.to_string())?;
        }
        let paths = [&self.certificate, &self.distribution];
        if paths.iter().any(|path| !path.is_empty() && !Path::new(path).is_absolute()) {
            return Err("it must be a full path".into());
        }
        within(self.heap_mb, 256, 65_536)?;
        within(self.timeout_s, 0.1, 300.0)
    }

    pub(super) fn distribution(&self) -> Distribution {
        given(&self.distribution)
            .map(PathBuf::from)
            .map_or_else(Distribution::fetched, Distribution)
    }

    pub(super) fn remote(&self, password: String) -> Address {
        Address {
            uri: self.uri.clone(),
            user: self.user.clone(),
            password,
            database: given(&self.database).map(String::from),
            authority: given(&self.certificate).map(PathBuf::from),
        }
    }
}

fn given(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.is_empty())
}
