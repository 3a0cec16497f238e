//! Search engines, for news and charts.

use std::time::Duration;

use reqwest::StatusCode;
use segue_domain::WebPage;
use serde_json::{Value, json};
use url::Url;

use crate::{
    OnlineError,
    site::{Result, Site, list, text},
};

const MOST_PAGES: usize = 8;
const LONGEST_QUERY: usize = 400;

pub struct Engine {
    site: Site,
    /// Tavily's. SearXNG has none.
    key: Option<String>,
}

impl Engine {
    pub fn searxng(base: Url) -> Self {
        Self { site: Site::new(base, Duration::from_millis(500)), key: None }
    }

    pub fn tavily(base: Url, key: String) -> Self {
        Self { site: Site::new(base, Duration::from_millis(600)), key: Some(key) }
    }

    pub fn name(&self) -> &'static str {
        if self.key.is_some() { "Tavily" } else { "SearXNG" }
    }

    pub async fn search(&self, question: &str, page: u32) -> Result<Vec<WebPage>> {
        let question: String = question.chars().take(LONGEST_QUERY).collect();
        let reply = match &self.key {
            // Tavily has no second page.
            Some(_) if page > 0 => return Ok(Vec::new()),
            Some(key) => self.ask_tavily(&question, key).await?,
            None => self.ask_searxng(&question, page).await?,
        };
        let page = |result: &Value| {
            let (source, link) = (self.name().into(), self.site.link(&result["url"])?.into());
            Some(WebPage {
                source,
                link,
                title: text(&result["title"])?,
                snippet: text(&result["content"]).unwrap_or_default(),
            })
        };
        Ok(list(&reply["results"]).iter().filter_map(page).take(MOST_PAGES).collect())
    }

    async fn ask_searxng(&self, question: &str, page: u32) -> Result<Value> {
        // A word that starts with one of these is a command, and may redirect.
        let words: Vec<_> = question
            .split_whitespace()
            .map(|word| word.trim_start_matches(['!', ':', '<']))
            .collect();
        let reply = self
            .site
            .get(
                "search",
                &[
                    ("q", &words.join(" ")),
                    ("format", "json"),
                    ("pageno", &page.saturating_add(1).to_string()),
                ],
            )
            .await?;
        let is_outage = list(&reply.json["results"]).is_empty()
            && !list(&reply.json["unresponsive_engines"]).is_empty();
        let said = match reply.status {
            StatusCode::FORBIDDEN => Some("add json to search.formats in its settings.yml".into()),
            _ if is_outage => Some("none of its engines answered".into()),
            _ => text(&reply.json["error"]),
        };
        said.map_or_else(|| self.site.body(reply), |said| Err(OnlineError::Said(said)))
    }

    async fn ask_tavily(&self, question: &str, key: &str) -> Result<Value> {
        let body = json!({ "query": question, "max_results": MOST_PAGES, "search_depth": "basic" });
        let request = |client: &reqwest::Client, url, is_home| match is_home {
            true => client.post(url).bearer_auth(key).json(&body),
            false => client.get(url),
        };
        let reply = self.site.send(&self.site.url(["search"]), request).await?;
        text(&reply.json["detail"]["error"]).map_or_else(
            || self.site.body(reply),
            |said| Err(OnlineError::Said(said.replace(key, "[key]"))),
        )
    }
}
