use std::{collections::BTreeMap, fs, path::Path};

use segue_domain::Change;
use segue_sqlite::{DatabaseFile, Replacement};
use sqlx::AssertSqlSafe;

use super::{opening::next_schema, *};
use crate::store::database_in;

async fn well_used() -> Fixture {
    let library = Fixture::new().await;
    library.add_root(&place("m")).await.unwrap();
    let [a, b] = library
        .add([
            file("m/a.flac", 1).by("Ada").on("X").singing("月光 harbour"),
            file("m/b.flac", 2).by("Bo"),
        ])
        .await;
    library.hear(a).await;
    library.signal(a, SignalKind::Like).await;
    library.signal(b, SignalKind::Save).await;
    library.edit_tracks(&[b], &Edit { year: Some(1999), ..Default::default() }).await.unwrap();
    library.exclude(&Exclusion::Genre { name: "Christmas".into() }).await.unwrap();
    let guest = library.profile_named("Guest").await.unwrap();
    library.ask(guest, "I hate rap", vec![dislike("rap", "I hate rap")]).await;
    library.set_setting("language", &"zh").await.unwrap();
    library.set_state("queue", &[a, b]).await.unwrap();
    library
}

/// Every row of every table that is the listener's, so a table added later is compared too.
async fn contents(library: &Library) -> BTreeMap<String, Vec<String>> {
    let tables = sqlx::query_as(
        "SELECT t.name, group_concat('quote(\"' || c.name || '\")', ' || '','' || ')
         FROM pragma_table_list t, pragma_table_info(t.name) c
         WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%'
           AND t.name NOT IN ('changes', '_sqlx_migrations') GROUP BY 1",
    );
    let tables: Vec<(String, String)> = tables.fetch_all(&library.readers).await.unwrap();
    let mut contents = BTreeMap::new();
    for (table, row) in tables {
        let rows =
            sqlx::query_scalar(AssertSqlSafe(format!("SELECT {row} FROM {table} ORDER BY 1")));
        contents.insert(table, rows.fetch_all(&library.readers).await.unwrap());
    }
    contents
}

pub(super) async fn backup(library: &Library, name: &str) -> DatabaseFile {
    Library::database(library.dir()).copy_to(&library.dir().join(name)).await.unwrap()
}

/// Replaces the library in `dir`, and sets what was there aside as `previous.db`.
pub(super) async fn restore(dir: &Path, backup: &DatabaseFile) -> segue_sqlite::Result<()> {
    let live = Library::database(dir);
    let mut replacement = Replacement::begin(&live, backup).await?;
    replacement.set_aside(&dir.join("previous.db")).await?;
    Library::carry_on(backup, &live).await.unwrap();
    replacement.finish().await
}

#[tokio::test]
async fn a_backup_restores_everything_under_an_open_handle() {
    let (source, target) = (well_used().await, Fixture::new().await);
    let [replaced] = target.add([file("n/z.flac", 9).singing("meadow")]).await;
    assert_eq!(target.search("meadow").await, [replaced]);
    let seen = target.last_change().await.unwrap();

    restore(target.dir(), &backup(&source, "it's a backup?.db").await).await.unwrap();

    assert_eq!(contents(&source).await["signals"].len(), 2);
    assert_eq!(contents(&target).await, contents(&source).await);
    assert_eq!(target.changes_since(seen).await.unwrap().1, [Change::Everything]);
    assert_eq!(target.search("月光").await, source.search("ada").await);
    assert_eq!(target.search("meadow").await, []);
}

#[tokio::test]
async fn a_restore_never_frees_an_id_for_other_music() {
    let (source, target) = (well_used().await, Fixture::new().await);
    let guest = source.profile_named("Passing").await.unwrap();
    source.delete_profile(guest).await.unwrap();
    let [.., last] = target.add([1, 2, 3, 4].map(|n| file(&format!("n/{n}.flac"), n))).await;

    restore(target.dir(), &backup(&source, "backup.db").await).await.unwrap();

    assert!(target.add([file("n/new.flac", 5)]).await[0] > last);
    assert!(target.profile_named("Next").await.unwrap() > guest);
}

#[tokio::test]
async fn an_unsound_backup_is_refused() {
    let library = well_used().await;
    let path = backup(&library, "backup.db").await.path().to_owned();
    let whole = fs::read(&path).unwrap();
    let mut scribbled = whole.clone();
    scribbled[whole.len() / 2..].fill(0xa5);

    for bytes in [&b""[..], b"my notes", &whole[..whole.len() / 2], &scribbled] {
        fs::write(&path, bytes).unwrap();
        let refusal = Library::unpack(&path, TempDir::new().unwrap().path()).await.unwrap_err();
        assert!(matches!(refusal, Error::NotABackup { .. }), "{refusal}");
    }

    let later = TempDir::new().unwrap();
    let newer = Library::open_with(later.path(), &next_schema("SELECT 1")).await.unwrap();
    let newer = backup(&newer, "backup.db").await;
    let refusal = Library::unpack(newer.path(), TempDir::new().unwrap().path()).await;
    assert!(matches!(refusal, Err(Error::NeedsNewerSegue { .. })));
}

#[tokio::test]
async fn a_damaged_database_is_set_aside_for_a_backup() {
    let source = well_used().await;
    let folder = TempDir::new().unwrap();
    let rubble = [0xa5; 9000];
    fs::write(database_in(folder.path()), rubble).unwrap();
    assert!(matches!(Library::open(folder.path()).await, Err(Error::Damaged { .. })));

    restore(folder.path(), &backup(&source, "backup.db").await).await.unwrap();

    assert_eq!(fs::read(folder.path().join("previous.db")).unwrap(), rubble);
    let restored = Library::open(folder.path()).await.unwrap();
    assert_eq!(contents(&restored).await, contents(&source).await);
}

#[tokio::test]
async fn a_file_that_a_process_has_open_is_never_swapped() {
    let (source, target) = (well_used().await, Fixture::new().await);
    fs::remove_file(database_in(target.dir())).unwrap();
    let backup = backup(&source, "backup.db").await;

    let refusal = restore(target.dir(), &backup).await;
    assert!(matches!(refusal, Err(segue_sqlite::Error::InUse { .. })), "{refusal:?}");
    target.close().await;
    restore(target.dir(), &backup).await.unwrap();
}
