//! Migrations, and a disk that fails.

use std::fs;

use sqlx::{
    SqlSafeStr,
    migrate::{Migration, MigrationType, Migrator},
};

use super::*;
use crate::store::{database_in, open::SCHEMA};

/// The schema of a later release, which has one more migration.
pub(super) fn next_schema(sql: &'static str) -> Migrator {
    let next =
        Migration::new(9000, "next".into(), MigrationType::Simple, sql.into_sql_str(), false);
    Migrator::with_migrations(SCHEMA.iter().cloned().chain([next]).collect())
}

#[tokio::test]
async fn a_library_that_was_lost_is_not_made_anew() {
    let library = Fixture::new().await;
    library.close().await;
    let database = database_in(library.dir());
    let is_refused =
        async || matches!(Library::open(library.dir()).await, Err(Error::Damaged { .. }));

    fs::remove_file(&database).unwrap();
    assert!(is_refused().await && !database.exists());
    fs::write(&database, "").unwrap();
    assert!(is_refused().await);
    assert_eq!(fs::read(&database).unwrap(), b"");
}

#[tokio::test]
async fn a_migration_that_fails_changes_nothing() {
    let library = Fixture::new().await;
    let [track] = library.add([file("m/a.flac", 1)]).await;
    library.signal(track, SignalKind::Like).await;

    let faulty = next_schema("DELETE FROM signals; DROP TABLE no_such_table");
    assert!(Library::open_with(library.dir(), &faulty).await.is_err());

    assert!(library.second_handle().await.track(DEFAULT_PROFILE, track).await.unwrap().liked);
}

#[tokio::test]
async fn a_newer_database_is_refused_untouched() {
    let folder = TempDir::new().unwrap();
    let newer = next_schema("CREATE TABLE later (id INTEGER)");
    Library::open_with(folder.path(), &newer).await.unwrap().close().await;
    let before = fs::read(database_in(folder.path())).unwrap();

    let refusal = Library::open(folder.path()).await.unwrap_err();

    assert!(matches!(refusal, Error::NeedsNewerSegue { .. }), "{refusal}");
    assert!(fs::read(database_in(folder.path())).unwrap() == before);
}

#[tokio::test]
async fn a_full_disk_costs_one_batch_and_the_work_resumes() {
    let library = Fixture::new().await;
    let [first] = library.add([file("m/first.flac", 0)]).await;
    let batch = || {
        let files = (1..=500).map(|n| file(&format!("m/{n}.flac"), n).singing("la la la"));
        files.map(|file| FileChange::Read { known: None, file }).collect()
    };
    // SQLite fails at this limit exactly as it does when the disk has no room.
    sqlx::query("PRAGMA max_page_count = 1").execute(&library.writer).await.unwrap();

    let refusal = library.apply(batch()).await.unwrap_err();

    assert!(matches!(refusal, Error::DiskFull), "{refusal}");
    assert_eq!(library.within(Scope::All).await, [first]);
    sqlx::query("PRAGMA max_page_count = 1000000").execute(&library.writer).await.unwrap();
    library.apply(batch()).await.unwrap();
    assert_eq!(library.within(Scope::All).await.len(), 501);
    let check = sqlx::query_scalar::<_, String>("PRAGMA integrity_check");
    assert_eq!(check.fetch_one(&library.readers).await.unwrap(), "ok");
}
