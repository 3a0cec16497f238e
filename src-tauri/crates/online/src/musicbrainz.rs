//! Facts about artists, from MusicBrainz.

use std::{cmp::Reverse, time::Duration};

use reqwest::{StatusCode, header::USER_AGENT};
use segue_domain::{ArtistFacts, fold};
use serde_json::Value;
use url::Url;

use crate::{
    OnlineError,
    site::{Reply, Result, Site, list, text},
};

/// MusicBrainz allows an address one request a second.
const PACE: Duration = Duration::from_millis(1100);
/// It answers 503 when it is busy. These are the rests, in seconds, before each new try.
const RESTS_S: [u64; 3] = [2, 8, 30];
/// A person's life span begins at birth, and their records about this much later.
const AGE_AT_DEBUT: u16 = 20;
const MOST_ALIASES: usize = 24;
const MOST_GENRES: usize = 8;

pub struct MusicBrainz {
    site: Site,
    user_agent: String,
}

impl MusicBrainz {
    /// `contact` is an e-mail or web address at which MusicBrainz can reach the user. It may be empty.
    pub fn new(base: Url, contact: &str) -> Self {
        let product = concat!("Segue/", env!("CARGO_PKG_VERSION"));
        let user_agent = match contact {
            "" => product.into(),
            contact => format!("{product} ( {contact} )"),
        };
        Self { site: Site::new(base, PACE), user_agent }
    }

    /// By the id in a file's tags, or else by name. `None` unless exactly one artist has that name.
    pub async fn artist(&self, name: &str, id: Option<&str>) -> Result<Option<ArtistFacts>> {
        if let Some(id) = id {
            let reply = self.get(&["artist", id], ("inc", "aliases genres")).await?;
            // The id may be mistyped, or of an artist who has since been removed.
            if ![StatusCode::NOT_FOUND, StatusCode::BAD_REQUEST].contains(&reply.status) {
                return Ok(Some(facts_of(&self.site.body(reply)?)));
            }
        }
        let phrase = name.replace('\\', r"\\").replace('"', r#"\""#);
        let query = format!(r#"artist:"{phrase}" OR alias:"{phrase}""#);
        let found = self.site.body(self.get(&["artist"], ("query", &query)).await?)?;
        let artists = found["artists"].as_array().ok_or(OnlineError::Malformed)?;
        Ok(only_one_called(name, artists).map(facts_of))
    }

    async fn get(&self, route: &[&str], (name, value): (&str, &str)) -> Result<Reply> {
        let mut url = self.site.url(["ws", "2"].iter().chain(route).copied());
        url.query_pairs_mut().append_pair(name, value).append_pair("fmt", "json");
        let mut rests = RESTS_S.into_iter();
        loop {
            let sent = self
                .site
                .send(&url, |client, url, _| client.get(url).header(USER_AGENT, &self.user_agent));
            let reply = sent.await?;
            if reply.status != StatusCode::SERVICE_UNAVAILABLE {
                return Ok(reply);
            }
            let rest = rests.next().ok_or(OnlineError::RateLimited)?;
            tokio::time::sleep(Duration::from_secs(rest)).await;
        }
    }
}

/// An artist's own name counts before another's alias.
fn only_one_called<'a>(name: &str, artists: &'a [Value]) -> Option<&'a Value> {
    let key = fold::identity(name);
    let is_it = |named: &Value| text(&named["name"]).is_some_and(|it| fold::identity(&it) == key);
    let mut called = Vec::from_iter(artists.iter().filter(|artist| is_it(artist)));
    if called.is_empty() {
        called.extend(artists.iter().filter(|artist| list(&artist["aliases"]).iter().any(is_it)));
    }
    called.first().copied().filter(|_| called.len() == 1)
}

fn facts_of(artist: &Value) -> ArtistFacts {
    // A search hint is a misspelling, and no name that anyone goes by.
    let aliases = list(&artist["aliases"]).iter().filter(|alias| alias["type"] != "Search hint");
    let names = [artist].into_iter().chain(aliases).filter_map(|named| text(&named["name"]));
    // A lookup lists genres, and a search lists them among its tags.
    let mut genres = Vec::from_iter(list(&artist["genres"]).iter().chain(list(&artist["tags"])));
    genres.retain(|genre| genre["count"].as_i64() > Some(0));
    genres.sort_by_key(|genre| Reverse(genre["count"].as_i64()));
    let year = |end: &str| artist["life-span"][end].as_str()?.get(..4)?.parse::<u16>().ok();
    let debut = if artist["type"] == "Person" { AGE_AT_DEBUT } else { 0 };
    ArtistFacts {
        aliases: names.take(MOST_ALIASES).collect(),
        genres: genres.iter().filter_map(|it| text(&it["name"])).take(MOST_GENRES).collect(),
        country: text(&artist["country"]),
        first_year: year("begin").map(|begin| begin + debut),
        last_year: year("end"),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn namesakes_are_left_alone() {
        let artists = [
            json!({"name": "Tin Harbor", "country": "NZ"}),
            json!({"name": "Tin Harbor Trio", "aliases": [{"name": "Tin Harbor"}, {"name": "锡港"}]}),
            json!({"name": "Kaz"}),
            json!({"name": "KAZ"}),
        ];
        assert_eq!(only_one_called("tin harbor", &artists), Some(&artists[0]));
        assert_eq!(only_one_called("锡港", &artists), Some(&artists[1]));
        assert_eq!(only_one_called("Kaz", &artists), None);
        assert_eq!(only_one_called("Tin", &artists), None);
    }

    #[test]
    fn a_persons_years_begin_after_childhood_and_genres_go_by_votes() {
        let facts = facts_of(&json!({
            "name": "Marigold Vane",
            "type": "Person",
            "life-span": {"begin": "1961-04-02", "end": null},
            "aliases": [{"name": "Marygold Vain", "type": "Search hint"}],
            "tags": [{"name": "pop", "count": 1}, {"name": "polka", "count": -1}, {"name": "folk", "count": 4}],
        }));
        assert_eq!((facts.first_year, facts.last_year), (Some(1981), None));
        assert_eq!(facts.genres, ["folk", "pop"]);
        assert_eq!(facts.aliases, ["Marigold Vane"]);
    }
}
