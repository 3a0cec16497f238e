//! A connection to a Neo4j server. Knows nothing of music.

use std::{path::PathBuf, time::Duration};

use neo4rs::{
    BoltType, ConfigBuilder, Neo4jClientErrorKind as ClientFault, Neo4jErrorKind as Fault,
    Neo4jSecurityErrorKind as SecurityFault, Query,
};
use serde::de::DeserializeOwned;
use serde_json::Value;
use url::Url;

const ROWS_AT_ONCE: usize = 10_000;

pub type Result<T, E = Neo4jError> = std::result::Result<T, E>;

/// Named by what can be done about it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Neo4jError {
    #[error("the address must read like bolt://host:7687, or bolt+s://host:7687 for TLS")]
    BadAddress,
    #[error("Neo4j cannot be reached at {uri}: {cause}")]
    Unreachable { uri: String, cause: String },
    /// Trying again would lock the account.
    #[error("Neo4j refuses the user or the password")]
    Refused,
    #[error("Neo4j did not answer within {} s", .0.as_secs_f32())]
    TimedOut(Duration),
    #[error("Neo4j failed: {0}")]
    Failed(String),
    #[error("Neo4j is not running; open the window, or run `segue graph serve`")]
    NotRunning,
    /// Of a managed server. The text has the remedy.
    #[error("{0}")]
    CannotStart(String),
}

/// It has no `Debug`, so that the password reaches no log.
#[derive(Clone, PartialEq, Eq)]
pub struct Address {
    pub uri: String,
    pub user: String,
    pub password: String,
    /// `None` for the server's default.
    pub database: Option<String>,
    /// A PEM file to trust instead of the system's authorities.
    pub authority: Option<PathBuf>,
}

impl Address {
    /// As the driver takes it. A bare host gets `bolt://`, and so does `neo4j://`, since the driver
    /// cannot route.
    pub fn parse(uri: &str) -> Result<Url> {
        let (scheme, rest) = uri.trim().split_once("://").unwrap_or(("bolt", uri.trim()));
        let scheme = scheme.to_lowercase().replace("neo4j", "bolt");
        let is_usable = |url: &Url| {
            let has_login = !url.username().is_empty() || url.password().is_some();
            matches!(url.scheme(), "bolt" | "bolt+s" | "bolt+ssc") && url.has_host() && !has_login
        };
        Url::parse(&format!("{scheme}://{rest}"))
            .ok()
            .filter(is_usable)
            .ok_or(Neo4jError::BadAddress)
    }
}

/// Clones share their connections.
#[derive(Clone)]
pub struct Client {
    pool: neo4rs::Graph,
    uri: String,
    patience: Duration,
}

impl Client {
    /// Opens no connection yet. Each call fails after `patience`.
    #[expect(deprecated, reason = "the other provider, aws-lc, adds minutes to a cold build")]
    pub fn new(address: &Address, patience: Duration) -> Result<Self> {
        // Fails only if a provider is installed already.
        let _ = rustls::crypto::ring::default_provider().install_default();
        let uri = Address::parse(&address.uri)?.to_string();
        let mut config = (ConfigBuilder::new().uri(&uri).fetch_size(ROWS_AT_ONCE))
            // Each call has a limit of its own, and filling an index outlasts the driver's.
            .connection_timeout(Duration::from_secs(86_400))
            .user(&address.user)
            .password(&address.password);
        if let Some(database) = &address.database {
            config = config.db(database.as_str());
        }
        if let Some(authority) = &address.authority {
            config = config.with_client_certificate(authority);
        }
        let pool = config.build().and_then(neo4rs::Graph::connect);
        Ok(Self { pool: pool.map_err(|error| explain(&uri, error))?, uri, patience })
    }

    pub fn waiting(&self, patience: Duration) -> Self {
        Self { patience, ..self.clone() }
    }

    /// The one column of each row. `parameters` is a JSON object.
    pub async fn rows<T: DeserializeOwned>(
        &self,
        cypher: &str,
        parameters: Value,
    ) -> Result<Vec<T>> {
        self.within_patience(async {
            let mut transaction = self.pool.start_txn().await?;
            let mut stream = transaction.execute(query(cypher, parameters)?).await?;
            let mut rows = Vec::new();
            while let Some(row) = stream.next(transaction.handle()).await? {
                rows.push(row.to::<Single<T>>()?.row);
            }
            transaction.commit().await?;
            Ok(rows)
        })
        .await
    }

    pub async fn run(&self, cypher: &str, parameters: Value) -> Result<()> {
        self.run_all([(cypher.to_owned(), parameters)]).await
    }

    /// In one transaction.
    pub async fn run_all(
        &self,
        statements: impl IntoIterator<Item = (String, Value)>,
    ) -> Result<()> {
        let statements = Vec::from_iter(statements);
        self.within_patience(async {
            let mut transaction = self.pool.start_txn().await?;
            for (cypher, parameters) in statements {
                transaction.run(query(&cypher, parameters)?).await?;
            }
            transaction.commit().await
        })
        .await
    }

    /// Work uses explicit transactions, because the driver retries any other for a minute.
    /// Its futures are boxed, since a few of them inline would overflow a thread's stack.
    fn within_patience<T>(
        &self,
        work: impl Future<Output = neo4rs::Result<T>>,
    ) -> impl Future<Output = Result<T>> {
        let work = Box::pin(work);
        async move {
            let outcome = tokio::time::timeout(self.patience, work).await;
            outcome
                .map_err(|_| Neo4jError::TimedOut(self.patience))?
                .map_err(|it| explain(&self.uri, it))
        }
    }
}

/// Every query returns one column, named `row`.
#[derive(serde::Deserialize)]
struct Single<T> {
    row: T,
}

fn query(cypher: &str, parameters: Value) -> neo4rs::Result<Query> {
    let query = Query::new(cypher.to_owned());
    Ok(match BoltType::try_from(parameters)? {
        BoltType::Map(parameters) => query.with_params(parameters),
        _ => query,
    })
}

fn explain(uri: &str, error: neo4rs::Error) -> Neo4jError {
    use neo4rs::Error;
    let unreachable = |cause: String| Neo4jError::Unreachable { uri: uri.into(), cause };
    match error {
        Error::AuthenticationError(_) => Neo4jError::Refused,
        Error::Neo4j(fault) => match fault.kind() {
            Fault::Client(ClientFault::Security(SecurityFault::Authentication)) => {
                Neo4jError::Refused
            }
            _ => Neo4jError::Failed(fault.message().lines().next().unwrap_or_default().into()),
        },
        Error::IOError { detail } => unreachable(detail.to_string()),
        Error::ConnectionError | Error::ConnectionTimedOut | Error::ProtocolMismatch(_) => {
            unreachable(error.to_string())
        }
        other => Neo4jError::Failed(other.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_read_as_people_write_them() {
        for (written, read) in [
            (" nas.local:7687 ", "bolt://nas.local:7687"),
            ("neo4j+s://graph.example", "bolt+s://graph.example"),
            ("BOLT+SSC://[::1]:7000", "bolt+ssc://[::1]:7000"),
        ] {
            assert_eq!(Address::parse(written).unwrap().as_str(), read);
        }
        for refused in ["", "http://localhost:7474", "bolt://me:secret@host", "bolt://"] {
            assert_eq!(Address::parse(refused), Err(Neo4jError::BadAddress), "{refused}");
        }
    }
}
