//! The online sources: their settings and keys, looking things up, and lyrics.

use std::{sync::Arc, time::Duration};

use segue_agent::{Errand, Host, Scout};
use segue_domain::{
    Answer, Discovery, Find, JobKind, JobState, Locale, Lookup, Lyrics, TrackId, TurnEvent,
};
use segue_online::{
    Archive, Catalogue, Engine, Jamendo, Lrclib, MusicBrainz, Netease, OnlineError, Sources,
    web_address,
};
use serde::{Deserialize, Serialize};
use specta::Type;
use tokio::sync::Mutex;

use crate::{
    Asking, Error, ErrorCode, KeySource, Result, Segue,
    commands::PHRASES,
    keys::{Key, keychain_is_waiting},
};

/// An empty address switches its source off.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct OnlineSettings {
    pub enabled: bool,
    pub archive_url: String,
    pub jamendo_url: String,
    pub netease_url: String,
    pub searxng_url: String,
    pub tavily_url: String,
    pub lrclib_url: String,
    pub musicbrainz_url: String,
    /// An e-mail or web address, at which MusicBrainz asks to be able to reach its users.
    pub musicbrainz_contact: String,
    /// For each source's whole answer.
    pub timeout_s: f64,
}

impl Default for OnlineSettings {
    fn default() -> Self {
        Self {
            enabled: false,
            archive_url: "https://archive.org".into(),
            jamendo_url: "https://api.jamendo.com/v3.0".into(),
            netease_url: String::new(),
            searxng_url: String::new(),
            tavily_url: "https://api.tavily.com".into(),
            lrclib_url: "https://lrclib.net".into(),
            musicbrainz_url: "https://musicbrainz.org".into(),
            musicbrainz_contact: String::new(),
            timeout_s: 12.0,
        }
    }
}

impl OnlineSettings {
    pub(crate) fn check(&self) -> Result<(), String> {
        let addresses = [
            &self.archive_url,
            &self.jamendo_url,
            &self.netease_url,
            &self.searxng_url,
            &self.tavily_url,
            &self.lrclib_url,
            &self.musicbrainz_url,
        ];
        if !self.musicbrainz_contact.chars().all(|c| c.is_ascii_graphic()) {
            return Err("it must be an e-mail or web address, or be empty".into());
        }
        match addresses.iter().all(|address| address.is_empty() || web_address(address).is_some()) {
            true => Ok(()),
            false => Err("it must begin with http:// or https://, or be empty".into()),
        }
    }
}

/// A source that takes a key, a client id or a login.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum KeyedSource {
    Jamendo,
    Netease,
    Tavily,
}

impl KeyedSource {
    fn key(self) -> Key {
        let (account, variable) = match self {
            Self::Jamendo => ("jamendo", "SEGUE_JAMENDO_CLIENT_ID"),
            Self::Netease => ("netease", "SEGUE_NETEASE_COOKIE"),
            Self::Tavily => ("tavily", "SEGUE_TAVILY_API_KEY"),
        };
        Key { account, variable }
    }

    async fn secret(self) -> Option<String> {
        self.key().read().await.1.map(|key| key.expose().to_owned())
    }
}

/// Kept between requests, since each source remembers its pace.
#[derive(Default)]
pub(crate) struct Connections(Mutex<Option<(MadeFor, Arc<Sources>)>>);

/// The settings, and whether the keychain was still holding back keys.
type MadeFor = (OnlineSettings, bool);

#[derive(Debug, Clone, Serialize, Type)]
pub struct DiscoveryPage {
    #[serde(flatten)]
    pub discovery: Discovery,
    pub notices: Vec<String>,
}

impl Segue {
    pub async fn online_key(&self, source: KeyedSource) -> KeySource {
        source.key().read().await.0
    }

    /// A blank one forgets it.
    pub async fn set_online_key(&self, source: KeyedSource, key: &str) -> Result<()> {
        source.key().keep(key).await?;
        *self.0.online.0.lock().await = None;
        Ok(())
    }

    pub async fn discover(&self, lookup: Lookup, locale: Locale) -> Result<DiscoveryPage> {
        crate::ask::checked_request(&format!(
            "{}{}",
            lookup.words,
            lookup.news.as_deref().filter(|_| lookup.words.is_empty()).unwrap_or_default()
        ))?;
        let (sources, host) =
            (self.required_sources().await?, self.host().await.and_then(Result::ok));
        let (discovery, notices) =
            self.scout(Some(&sources), host.as_ref(), locale).discover(lookup).await?;
        Ok(DiscoveryPage { discovery, notices })
    }

    /// Asks only for a track that has none. Returns what it has afterwards.
    pub async fn fetch_lyrics(&self, id: TrackId) -> Result<Lyrics> {
        let (sources, track) = (self.required_sources().await?, self.track(id).await?);
        if self.library().lyrics(id).await?.is_none() {
            let lrclib = sources
                .lrclib
                .as_ref()
                .ok_or_else(|| Error::invalid("online.lrclib_url is empty"))?;
            let failed = |error: OnlineError| {
                Error::new(ErrorCode::OnlineFailed, format!("LRCLIB gave no lyrics: {error}"))
            };
            let text = lrclib.lyrics(&track).await.map_err(failed)?;
            let lyrics = text.and_then(|text| segue_media::parse_lyrics(&text).ok()?);
            self.library().store_fetched_lyrics(id, &lyrics.unwrap_or_default()).await?;
        }
        self.lyrics(id).await
    }

    /// Asks for one track at a time, and returns how many gained lyrics. Another run goes on from there.
    pub async fn fetch_missing_lyrics(&self) -> Result<u32> {
        self.required_sources().await?;
        self.pause_jobs(JobKind::Lyrics, false).await?;
        let (job, tracks) = (
            self.library().start_job(JobKind::Lyrics).await?,
            self.library().tracks_lacking_lyrics().await?,
        );
        let mut found = 0;
        for (done, &track) in tracks.iter().enumerate() {
            if job.progress(done as u32, Some(tracks.len() as u32), None).await?
                != JobState::Running
            {
                break;
            }
            match self.fetch_lyrics(track).await {
                Ok(lyrics) => found += u32::from(!lyrics.lines.is_empty()),
                Err(error) if error.code == ErrorCode::NotFound => {}
                Err(error) => {
                    return job.fail(&error.message).await.map_err(Error::from).and(Err(error));
                }
            }
        }
        job.finish().await?;
        Ok(found)
    }

    /// Starts [`Self::fetch_missing_lyrics`] in the background, or stops it in any process.
    pub async fn set_fetching_lyrics(&self, on: bool) -> Result<()> {
        if !on {
            return self.pause_jobs(JobKind::Lyrics, true).await;
        }
        self.required_sources().await?;
        self.in_background(
            "fetching lyrics",
            |segue| async move { segue.fetch_missing_lyrics().await },
        );
        Ok(())
    }

    /// Does a turn's errand. A download starts only if `may_download`: the listener's own words asked for one.
    pub(crate) async fn run_errand(
        &self,
        errand: Errand,
        answer: &mut Answer,
        asking: &Asking,
        may_download: bool,
        emit: crate::ask::Emit<'_>,
    ) -> Result<()> {
        let sources = self.required_sources().await.ok();
        let is_looking = sources.is_some() && matches!(errand, Errand::Look(_));
        if is_looking {
            emit(TurnEvent::Searching);
        }
        let turns = self.turns_in_sight(asking).await?;
        let last = turns
            .into_iter()
            .filter_map(|turn| turn.answer.discovery)
            .rfind(|last| !last.finds.is_empty());
        let host = self.host().await.and_then(Result::ok);
        let scout = self.scout(sources.as_deref(), host.as_ref(), answer.plan.locale);
        let running = scout.run(errand, answer, last, self.playing_find().await?);
        let found = match is_looking {
            true => asking.cancelled.run_until_cancelled(running).await,
            false => Some(running.await),
        };
        let Some(found) = found else {
            answer.notices.push(PHRASES.say(answer.plan.locale, "search-cancelled", &[]));
            return Ok(());
        };
        let Some(from) = found?.filter(|_| may_download) else { return Ok(()) };
        let item = match asking {
            Asking { dry_run: true, .. } => None,
            // A process that plays lives on after the turn.
            Asking { acts: true, .. } => Some(self.stage_later(from.clone()).await?),
            _ => Some(self.stage_now(&from).await?),
        };
        scout.report(&from, item.as_ref(), answer);
        Ok(())
    }

    /// With none, while looking online is off.
    pub(crate) async fn sources(&self) -> Arc<Sources> {
        let (settings, mut known) = (self.settings().online, self.0.online.0.lock().await);
        let wanted = (settings.clone(), keychain_is_waiting());
        if let Some((_, sources)) = known.as_ref().filter(|(made_for, _)| *made_for == wanted) {
            return sources.clone();
        }
        let sources = Arc::new(connect(&settings).await);
        known.insert(((settings, keychain_is_waiting()), sources)).1.clone()
    }

    pub(crate) async fn required_sources(&self) -> Result<Arc<Sources>> {
        match self.settings().online.enabled {
            true => Ok(self.sources().await),
            false => {
                Err(Error::invalid("looking online is switched off; set online.enabled to true"))
            }
        }
    }

    async fn playing_find(&self) -> Result<Option<Find>> {
        let Some(id) = self.player_status().staged else { return Ok(None) };
        Ok(self.library().staged(id).await?.details.from.find().cloned())
    }

    fn scout<'a>(
        &'a self,
        sources: Option<&'a Sources>,
        host: Option<&'a Host>,
        locale: Locale,
    ) -> Scout<'a> {
        Scout { library: self.library(), profile: self.profile(), sources, host, locale }
    }
}

async fn connect(settings: &OnlineSettings) -> Sources {
    let address = |text: &str| web_address(text).filter(|_| settings.enabled);
    let (mut catalogues, mut engines) = (Vec::<Box<dyn Catalogue>>::new(), Vec::new());
    if let Some(base) = address(&settings.archive_url) {
        catalogues.push(Box::new(Archive::new(base)));
    }
    if let Some(base) = address(&settings.jamendo_url)
        && let Some(client_id) = KeyedSource::Jamendo.secret().await
    {
        catalogues.push(Box::new(Jamendo::new(base, client_id)));
    }
    if let Some(base) = address(&settings.netease_url) {
        let cookie = KeyedSource::Netease.secret().await;
        catalogues.push(Box::new(Netease::new(base, cookie)));
    }
    engines.extend(address(&settings.searxng_url).map(Engine::searxng));
    if let Some(base) = address(&settings.tavily_url) {
        engines.extend(KeyedSource::Tavily.secret().await.map(|key| Engine::tavily(base, key)));
    }
    let (lrclib, patience) = (
        address(&settings.lrclib_url).map(Lrclib::new),
        Duration::from_secs_f64(settings.timeout_s),
    );
    let musicbrainz = address(&settings.musicbrainz_url)
        .map(|base| MusicBrainz::new(base, &settings.musicbrainz_contact));
    Sources { catalogues, engines, lrclib, musicbrainz, patience }
}
