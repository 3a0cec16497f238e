//! What the HTTP and MCP servers need of Segue: their settings, the token, and the music tools.

use std::{
    fs,
    io::{ErrorKind, Write},
    net::IpAddr,
    path::PathBuf,
};

use segue_agent::ToolUse;
use segue_llm::ToolSpec;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use specta::Type;

use crate::{Error, Event, Result, Segue, commands::CommandContext, settings::within};

const TOKEN_FILE: &str = "api-token";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct ApiSettings {
    /// Whether the desktop app serves. `segue serve` always does.
    pub enabled: bool,
    pub address: String,
    pub port: u16,
    /// The names that it answers to, besides `localhost` and bare addresses.
    pub hosts: Vec<String>,
}

impl Default for ApiSettings {
    fn default() -> Self {
        Self { enabled: false, address: "127.0.0.1".into(), port: 7348, hosts: Vec::new() }
    }
}

impl ApiSettings {
    pub(crate) fn check(&self) -> Result<(), String> {
        self.address
            .parse::<IpAddr>()
            .map_err(|_| "it must be an IP address, such as 127.0.0.1")?;
        within(self.port, 1, u16::MAX)
    }
}

/// The server in this process.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Type)]
pub struct Serving {
    pub url: Option<String>,
    /// Why it could not start.
    pub problem: Option<String>,
}

impl Segue {
    pub fn serving(&self) -> Serving {
        self.0.serving.borrow().clone()
    }

    pub fn report_serving(&self, serving: Serving) {
        self.0.serving.send_replace(serving);
        self.announce(Event::Settings);
    }

    /// `SEGUE_TOKEN`, or else the stored one. It is read each time, so a new one counts at once.
    pub fn api_token(&self) -> Result<String> {
        let path = self.data_dir().join(TOKEN_FILE);
        match given_token().map_or_else(|| fs::read_to_string(&path), Ok) {
            Ok(token) if !token.trim().is_empty() => Ok(token.trim().into()),
            Err(cause) if cause.kind() != ErrorKind::NotFound => Err(Error::at(&path)(cause)),
            _ => self.rotate_api_token(),
        }
    }

    pub fn rotate_api_token(&self) -> Result<String> {
        if given_token().is_some() {
            return Err(Error::invalid("the token comes from SEGUE_TOKEN; change or unset that"));
        }
        let token =
            String::from_iter(rand::random::<[u128; 2]>().map(|half| format!("{half:032x}")));
        self.write_privately(TOKEN_FILE, &token)?;
        Ok(token)
    }

    /// What an MCP client's settings need, to start `segue mcp` on this library.
    pub fn mcp_snippet(&self) -> String {
        let beside = std::env::current_exe()
            .map(|own| own.with_file_name(format!("segue{}", std::env::consts::EXE_SUFFIX)));
        let command =
            beside.ok().filter(|path| path.is_file()).unwrap_or_else(|| PathBuf::from("segue"));
        let server = json!({ "command": command.to_string_lossy(), "args": ["mcp", "--data-dir", self.data_dir().to_string_lossy()] });
        format!("{:#}", json!({ "mcpServers": { "segue": server } }))
    }

    pub fn music_tools(&self) -> &[ToolSpec] {
        self.agent().tool_specs()
    }

    /// Calls one, and plays or does what it asks for. `last` is what the call before it returned.
    pub async fn use_music_tool(
        &self,
        last: ToolUse,
        name: &str,
        arguments: Value,
    ) -> Result<(Value, ToolUse)> {
        let using = self.agent().use_tool(
            self.navigator().await?,
            self.locale(),
            rand::random(),
            last,
            name,
            arguments,
        );
        let (mut result, used) = using.await.map_err(Error::invalid)?;
        for command in &used.commands {
            let list = used.shown.iter().map(|ranked| ranked.track.id).collect();
            let context = CommandContext { locale: self.locale(), list, ..Default::default() };
            result = json!(self.run_command(command, &context).await?);
        }
        self.carry_out(used.action, used.journey, &used.shown).await?;
        Ok((result, used))
    }

    /// Replaces a file of the data folder with one that only its owner can read.
    pub(crate) fn write_privately(&self, name: &str, text: &str) -> Result<()> {
        let path = self.data_dir().join(name);
        let write = || {
            let mut file = tempfile::NamedTempFile::new_in(self.data_dir())?;
            file.write_all(text.as_bytes())?;
            Ok(file.persist(&path).map(drop)?)
        };
        write().map_err(Error::at(&path))
    }
}

fn given_token() -> Option<String> {
    std::env::var("SEGUE_TOKEN").ok().filter(|token| !token.trim().is_empty())
}
