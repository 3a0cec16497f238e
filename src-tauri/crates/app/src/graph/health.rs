//! How the graph stands, for Settings and for the doctor.

use segue_domain::{Candidate, Census, Facet, Locale};
use segue_graph::{Graph, neo4j::Neo4jError};
use segue_ingest::{Backlog, MirrorError};
use serde::Serialize;
use specta::Type;

use super::{GraphMode, connection::PASSWORD};
use crate::{
    Error, KeySource, Result, Segue,
    setup::{Check, Checked, FINDINGS},
};

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct GraphStatus {
    /// `embedded` or `neo4j`: the one that is chosen.
    pub backend: String,
    pub state: GraphState,
    pub tracks: u32,
    /// Tracks that Neo4j has yet to be told of, and one more if listeners have changed.
    pub pending: u32,
    pub uri: Option<String>,
    /// On each of this installation's nodes.
    pub label: Option<String>,
    /// Why it is down.
    pub cause: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum GraphState {
    Ready,
    Behind,
    Starting,
    /// Managed, and no process is running it.
    Stopped,
    /// Managed, and Neo4j has not been fetched.
    Absent,
    Down,
}

/// Of the managed server.
#[derive(Serialize, Type)]
pub struct GraphLogin {
    pub uri: String,
    pub user: String,
    pub password: String,
}

impl Segue {
    /// Starts no server. While it is away, `pending` goes by what it last confirmed.
    pub async fn graph_status(&self) -> Result<GraphStatus> {
        let (settings, tracks) = (self.settings().graph, self.counts().await?.tracks);
        let (backend, state) = ("embedded".into(), GraphState::Ready);
        let status =
            GraphStatus { backend, state, tracks, pending: 0, uri: None, label: None, cause: None };
        let uri = match settings.mode {
            GraphMode::Embedded => return Ok(status),
            GraphMode::Managed => self.neo4j_home().address().map(|address| address.uri),
            GraphMode::Remote => Some(settings.uri.clone()),
        };
        let reached = async {
            let mirror = self.mirror().await?;
            Ok((self.noting(mirror.backlog()).await?, mirror.neo4j.label()))
        };
        let (backlog, label, fault) = match reached.await {
            Ok((backlog, label)) => (backlog, Some(label), None),
            Err(fault) => (
                Backlog::remembered(self.library(), &self.cursor_shelf()).await?,
                None,
                Some(fault),
            ),
        };
        let is_absent =
            settings.mode == GraphMode::Managed && !settings.distribution().is_present();
        let state = match &fault {
            None if backlog.is_empty() => GraphState::Ready,
            None => GraphState::Behind,
            Some(_) if is_absent && settings.distribution.is_empty() => GraphState::Absent,
            Some(fault) if self.is_starting(fault) => GraphState::Starting,
            Some(MirrorError::Neo4j(Neo4jError::NotRunning)) => GraphState::Stopped,
            Some(_) => GraphState::Down,
        };
        let pending = backlog.tracks.map_or(tracks, |changed| changed.len() as u32)
            + u32::from(backlog.listeners);
        let cause = fault.filter(|_| state == GraphState::Down).map(|fault| fault.to_string());
        Ok(GraphStatus { backend: "neo4j".into(), state, pending, uri, label, cause, ..status })
    }

    /// For the listener to paste into a Cypher tool.
    pub fn graph_login(&self) -> Result<GraphLogin> {
        let address = self.neo4j_home().address().ok_or_else(|| {
            Error::invalid("Segue has not started Neo4j yet; set graph.mode to managed, and run `segue graph sync`")
        })?;
        Ok(GraphLogin { uri: address.uri, user: address.user, password: address.password })
    }

    pub async fn graph_password(&self) -> KeySource {
        PASSWORD.read().await.0
    }

    pub(crate) async fn check_graph(&self, locale: Locale) -> Result<Vec<Check>> {
        self.index().refresh().await?;
        let census = self.index().graph().census().await.map_err(segue_agent::SelectError::from)?;
        let unheard = self.library().unanalysed(&self.models().encoders().acoustic).await?;
        let vectors = match unheard {
            0 => Ok(FINDINGS.say(
                locale,
                "heard",
                &[("heard", census.analysed.into()), ("tracks", census.tracks.into())],
            )),
            _ => Err(FINDINGS.say(locale, "unheard", &[("count", unheard.into())])),
        };
        let mut checks = vec![
            Check::repairable(Checked::Vectors, vectors, locale),
            Check::new(Checked::Labels, false, spread(&census, locale)),
        ];
        if self.uses_neo4j() {
            match self.check_neo4j(locale).await {
                Ok(found) => checks.extend(found),
                Err(fault) => checks.push(Check::new(Checked::Neo4j, false, Err(fault.message))),
            }
        }
        Ok(checks)
    }

    async fn check_neo4j(&self, locale: Locale) -> Result<[Check; 2]> {
        self.raise_server().await?;
        let survey = self.mirror().await?.neo4j.survey().await?;
        let (held, wanted) = ((survey.songs, survey.heard), self.index().graph().size());
        let fills =
            [("songs", held.0), ("tracks", wanted.0), ("vectors", held.1), ("heard", wanted.1)];
        let songs =
            FINDINGS.say(locale, "mirrored", &fills.map(|(name, count)| (name, count.into())));
        let songs = if held == wanted { Ok(songs) } else { Err(songs) };
        let indexes = match survey.faulty.join(", ") {
            faulty if faulty.is_empty() => Ok(FINDINGS.say(locale, "indexes-online", &[])),
            faulty => Err(FINDINGS.say(locale, "indexes-faulty", &[("names", faulty.into())])),
        };
        Ok([
            Check::repairable(Checked::Neo4j, songs, locale),
            Check::repairable(Checked::Neo4jIndexes, indexes, locale),
        ])
    }
}

/// The share of tracks with each kind of label, unless one genre is on nearly all of them.
fn spread(census: &Census, locale: Locale) -> Result<String, String> {
    if let Some(genre) = census.blanket.first() {
        return Err(FINDINGS.say(locale, "blanket", &[("genre", genre.own_name().into())]));
    }
    let percent = |facet| {
        let has = |track: &&Candidate| track.traits.iter().any(|one| one.facet == facet);
        (100 * census.sample.iter().filter(has).count() / census.sample.len().max(1)).into()
    };
    let fills = [
        ("labels", census.carried.len().into()),
        ("genre", percent(Facet::Genre)),
        ("mood", percent(Facet::Mood)),
        ("theme", percent(Facet::Theme)),
        ("language", percent(Facet::Language)),
    ];
    Ok(FINDINGS.say(locale, "spread", &fills))
}
