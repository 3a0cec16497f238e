//! The database: spaces, and the reading of one into its index.

mod backup;
mod changes;
mod following;
mod forgetting;
mod record;
mod vectors;
mod writing;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, PoisonError},
    time::Duration,
};

use segue_sqlite::{DatabaseFile, InUse, latest_version, options};
use serde::{Deserialize, Serialize};
use serde_json::json;
use specta::Type;
use sqlx::{Connection, SqlitePool, migrate::Migrator, sqlite::SqlitePoolOptions, types::Json};
use tokio::sync::{Mutex, OnceCell, OwnedMutexGuard};

pub(crate) use self::writing::{Edit, Writing};
pub use self::{
    changes::{Change, Operation},
    following::{Clause, Followed, StatedNode},
    record::Message,
    writing::Actor,
};
use crate::{
    Error, Keeper, Mind, Options, Result,
    graph::Item,
    index::{Index, Vector},
};

static SCHEMA: Migrator = sqlx::migrate!();

const PATIENCE: Duration = Duration::from_secs(120);
/// The spaces whose indexes stay in memory.
const SPACES_HELD: usize = 64;

/// A handle on one database, which is opened when it is first needed. Clones share everything.
#[derive(Clone)]
pub struct Memory(Arc<Shared>);

struct Shared {
    path: PathBuf,
    pools: OnceCell<Pools>,
    /// The last used is last.
    indexes: std::sync::Mutex<Vec<(SpaceKey, Arc<Mutex<Index>>)>>,
}

struct Pools {
    /// One connection, so that this process's writers queue here and not in SQLite's busy loop.
    writer: SqlitePool,
    readers: SqlitePool,
    in_use: InUse,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, Type)]
pub struct SpaceKey {
    pub kind: SpaceKind,
    /// Compared exactly.
    pub name: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum SpaceKind {
    Profile,
    Named,
    /// Another program's user.
    User,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct SpaceSummary {
    pub key: SpaceKey,
    pub memories: u32,
}

/// One isolated memory. It reads as empty until something is written to it.
#[derive(Clone)]
pub struct Space {
    memory: Memory,
    key: SpaceKey,
    pub(crate) mind: Arc<dyn Mind>,
    keeper: Option<Arc<dyn Keeper>>,
}

impl Memory {
    pub fn at(path: &Path) -> Self {
        Self(Arc::new(Shared {
            path: path.into(),
            pools: OnceCell::new(),
            indexes: Default::default(),
        }))
    }

    /// The database at `path`, which may be missing or damaged.
    pub fn database(path: &Path) -> DatabaseFile {
        // The first release left no mark that it had made a memory, but it left this.
        DatabaseFile::at(path).known_by(&["memory.lock"])
    }

    /// The version of the schema that opening brings a memory to.
    pub fn schema_version() -> i64 {
        latest_version(&SCHEMA)
    }

    /// Opens the database now, making or migrating it if need be. One that has been lost is not made anew.
    pub async fn open(&self) -> Result<()> {
        self.pools().await.map(drop)
    }

    pub async fn close(&self) {
        if let Some(Pools { writer, readers, in_use }) = self.0.pools.get() {
            readers.close().await;
            writer.close().await;
            in_use.end();
        }
    }

    pub fn space(&self, key: SpaceKey, mind: Arc<dyn Mind>) -> Space {
        Space { memory: self.clone(), key, mind, keeper: None }
    }

    pub async fn spaces(&self) -> Result<Vec<SpaceSummary>> {
        let rows = sqlx::query_as(
            "SELECT key, (SELECT count(*) FROM items WHERE space = s.no) FROM spaces s ORDER BY no",
        );
        let rows = rows.fetch_all(self.readers().await?).await?.into_iter();
        Ok(rows.map(|(Json(key), memories)| SpaceSummary { key, memories }).collect())
    }

    /// Does nothing if there is no space `from`, or there already is one `to`.
    pub async fn rename_space(&self, from: &SpaceKey, to: &SpaceKey) -> Result<()> {
        let rename = sqlx::query("UPDATE OR IGNORE spaces SET key = ? WHERE key = ?");
        let rename = rename.bind(json!(to).to_string()).bind(json!(from).to_string());
        rename.execute(&self.pools().await?.writer).await?;
        Ok(())
    }

    /// Differs after any write, by any process. Cheap enough to poll.
    pub async fn revision(&self) -> Result<i64> {
        Ok(sqlx::query_scalar("SELECT revision FROM clock")
            .fetch_one(self.readers().await?)
            .await?)
    }

    pub(crate) async fn readers(&self) -> Result<&SqlitePool> {
        Ok(&self.pools().await?.readers)
    }

    async fn pools(&self) -> Result<&Pools> {
        self.0.pools.get_or_try_init(|| open(&self.0.path)).await
    }

    fn held(&self, key: &SpaceKey) -> Arc<Mutex<Index>> {
        let mut held = self.0.indexes.lock().unwrap_or_else(PoisonError::into_inner);
        let known = held.iter().position(|(other, _)| other == key).map(|at| held.remove(at).1);
        let index = known.unwrap_or_default();
        held.push((key.clone(), index.clone()));
        let excess = held.len().saturating_sub(SPACES_HELD);
        held.drain(..excess);
        index
    }
}

async fn open(path: &Path) -> Result<Pools> {
    let opening = Memory::database(path).begin_opening().await?;
    let (mut first, _) = opening.connect().await?;
    let migrated: Result<()> = async {
        sqlx::raw_sql("PRAGMA journal_mode = WAL").execute(&mut first).await?;
        Ok(SCHEMA.run_direct(None, &mut first, false).await?)
    }
    .await;
    first.close().await?;
    migrated?;
    let pool = |size| {
        SqlitePoolOptions::new()
            .max_connections(size)
            .acquire_timeout(PATIENCE)
            .test_before_acquire(false)
            .connect_lazy_with(options(path))
    };
    Ok(Pools { writer: pool(1), readers: pool(2), in_use: opening.finish()? })
}

impl Space {
    pub fn key(&self) -> &SpaceKey {
        &self.key
    }

    pub fn kept_by(self, keeper: Arc<dyn Keeper>) -> Self {
        Self { keeper: Some(keeper), ..self }
    }

    /// Whether anything has been written to it.
    pub async fn exists(&self) -> Result<bool> {
        let find = sqlx::query_scalar("SELECT EXISTS (SELECT 1 FROM spaces WHERE key = ?)");
        Ok(find.bind(self.stored_key()).fetch_one(self.memory.readers().await?).await?)
    }

    pub async fn options(&self) -> Result<Options> {
        let find =
            sqlx::query_scalar("SELECT options FROM spaces WHERE key = ?").bind(self.stored_key());
        Ok(find
            .fetch_optional(self.memory.readers().await?)
            .await?
            .map(|Json(options)| options)
            .unwrap_or_default())
    }

    /// Makes the space if it is new.
    pub async fn configure(&self, change: impl FnOnce(&mut Options) + Send) -> Result<Options> {
        let mut writing = self.write().await?;
        let mut options = self.options().await?;
        change(&mut options);
        options.params()?;
        if let Some(keeper) = &self.keeper {
            keeper.set_paused(options.paused).await.map_err(Error::Owner)?;
        }
        let set = sqlx::query("UPDATE spaces SET options = ? WHERE no = ?")
            .bind(Json(&options))
            .bind(writing.space);
        set.execute(writing.db()).await?;
        writing.commit().await?;
        Ok(options)
    }

    /// With no value, the parameter goes back to its default.
    pub async fn set_param(&self, name: String, value: Option<f64>) -> Result<Options> {
        self.configure(|options| match value {
            Some(value) => _ = options.params.insert(name, value),
            None => _ = options.params.remove(&name),
        })
        .await
    }

    pub(crate) async fn readers(&self) -> Result<&SqlitePool> {
        self.memory.readers().await
    }

    pub(crate) fn stored_key(&self) -> String {
        json!(self.key).to_string()
    }

    /// Up to date with every process's writes. Take it after [`Self::write`], never before.
    pub(crate) async fn index(&self) -> Result<OwnedMutexGuard<Index>> {
        let (mut index, encoder) =
            (self.memory.held(&self.key).lock_owned().await, self.mind.encoder());
        let mut reading = self.memory.readers().await?.begin().await?;
        let find = sqlx::query_as("SELECT no, revision, erased, options FROM spaces WHERE key = ?");
        let found: Option<(i64, i64, i64, _)> =
            find.bind(self.stored_key()).fetch_optional(&mut *reading).await?;
        let (space, revision, erased, Json(options)) =
            found.unwrap_or((0, 0, i64::MAX, Json(Options::default())));
        if erased > index.revision || encoder != index.encoder {
            *index = Index::default();
        }
        if revision > index.revision {
            let items = sqlx::query_as(
                "SELECT body, iif(encoder = ?, vector, NULL) FROM items INDEXED BY items_by_revision
                 WHERE space = ? AND revision > ? ORDER BY no",
            );
            let items: Vec<(Json<Item>, Option<Vec<u8>>)> = items
                .bind(&encoder)
                .bind(space)
                .bind(index.revision)
                .fetch_all(&mut *reading)
                .await?;
            let edges = sqlx::query_scalar(
                "SELECT body FROM edges WHERE space = ? AND revision > ? ORDER BY no",
            );
            let edges = edges.bind(space).bind(index.revision).fetch_all(&mut *reading).await?;
            for (Json(item), vector) in items {
                index.put(item, vector.as_deref().map(Vector::from_bytes));
            }
            edges.into_iter().for_each(|Json(edge)| index.join(edge));
        }
        (index.revision, index.encoder, index.options) = (revision, encoder, options);
        Ok(index)
    }
}
