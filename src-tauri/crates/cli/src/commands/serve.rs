//! `segue serve`, `segue mcp` and `segue token`.

use std::net::IpAddr;

use clap::Args;
use segue_app::{Result, Segue};
use segue_serve::Server;
use serde_json::json;

use super::memory::Choice;
use crate::output::Report;

#[derive(Args)]
pub struct Serve {
    /// 0 takes any free one [default: the setting api.port]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address to listen on [default: the setting api.address]
    #[arg(long, value_name = "IP")]
    address: Option<IpAddr>,
    #[command(flatten)]
    space: Choice,
}

impl Serve {
    pub async fn run(self, segue: &Segue) -> Result<Report> {
        let mut api = segue.settings().api;
        api.port = self.port.unwrap_or(api.port);
        api.address = self.address.map_or(api.address, |address| address.to_string());
        let server = Server::bind(segue, api).await?;
        segue.start().await?;
        eprintln!("Listening on {}\n`segue token` shows the token", server.url());
        server.run(self.space.key()).await.map(|()| Report::silent())
    }
}

pub async fn mcp(segue: &Segue, space: Choice) -> Result<Report> {
    segue.start().await?;
    segue_serve::serve_stdio(segue, space.key()).await.map(|()| Report::silent())
}

pub fn token(segue: &Segue, rotate: bool) -> Result<Report> {
    let token = if rotate { segue.rotate_api_token()? } else { segue.api_token()? };
    Ok(Report::new(json!({ "token": token }), |_| token))
}
