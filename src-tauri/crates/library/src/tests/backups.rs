use std::{collections::BTreeMap, fs};

use segue_domain::Change;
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

#[tokio::test]
async fn a_backup_restores_everything_under_an_open_handle() {
    let (source, target) = (well_used().await, Fixture::new().await);
    let [replaced] = target.add([file("n/z.flac", 9).singing("meadow")]).await;
    assert_eq!(target.search("meadow").await, [replaced]);
    let (former, seen) = (contents(&target).await, target.last_change().await.unwrap());
    let backup = source.dir().join("it's a backup?.db");

    source.backup(&backup).await.unwrap();
    let kept = target.second_handle().await.restore(&backup).await.unwrap();

    assert_eq!(contents(&source).await["signals"].len(), 2);
    assert_eq!(contents(&target).await, contents(&source).await);
    assert_eq!(target.changes_since(seen).await.unwrap().1, [Change::Everything]);
    assert_eq!(target.search("月光").await, source.search("ada").await);
    assert_eq!(target.search("meadow").await, []);

    target.restore(&kept).await.unwrap();
    assert_eq!(contents(&target).await, former);
}

#[tokio::test]
async fn a_restore_never_frees_an_id_for_other_music() {
    let (source, target) = (well_used().await, Fixture::new().await);
    let backup = source.dir().join("backup.db");
    let guest = source.profile_named("Passing").await.unwrap();
    source.delete_profile(guest).await.unwrap();
    source.backup(&backup).await.unwrap();
    let [.., last] = target.add([1, 2, 3, 4].map(|n| file(&format!("n/{n}.flac"), n))).await;

    target.restore(&backup).await.unwrap();

    assert!(target.add([file("n/new.flac", 5)]).await[0] > last);
    assert!(target.profile_named("Next").await.unwrap() > guest);
}

#[tokio::test]
async fn an_unsound_backup_is_refused_and_changes_nothing() {
    let library = well_used().await;
    let before = contents(&library).await;
    let path = library.dir().join("backup.db");
    library.backup(&path).await.unwrap();
    let whole = fs::read(&path).unwrap();
    let mut scribbled = whole.clone();
    scribbled[whole.len() / 2..].fill(0xa5);

    for bytes in [&b""[..], b"my notes", &whole[..whole.len() / 2], &scribbled] {
        fs::write(&path, bytes).unwrap();
        let refusal = library.restore(&path).await.unwrap_err();
        assert!(matches!(refusal, Error::NotABackup { .. }), "{refusal}");
    }

    let later = TempDir::new().unwrap();
    let newer = Library::open_with(later.path(), &next_schema("SELECT 1")).await.unwrap();
    let path = later.path().join("backup.db");
    newer.backup(&path).await.unwrap();
    assert!(matches!(library.restore(&path).await, Err(Error::NeedsNewerSegue { .. })));
    assert_eq!(contents(&library).await, before);
}

#[tokio::test]
async fn a_backup_replaces_only_an_earlier_backup() {
    let library = well_used().await;
    let (song, backup) = (library.dir().join("song.flac"), library.dir().join("backup.db"));
    fs::write(&song, "fLaC").unwrap();
    for taken in [&song, &database_in(library.dir()), &library.dir().to_owned()] {
        assert!(matches!(library.backup(taken).await, Err(Error::Refused(_))), "{taken:?}");
    }
    assert_eq!(fs::read(song).unwrap(), b"fLaC");
    library.backup(&backup).await.unwrap();
    library.backup(&backup).await.unwrap();
}

#[tokio::test]
async fn a_damaged_database_is_set_aside_for_a_backup() {
    let source = well_used().await;
    let backup = source.dir().join("backup.db");
    source.backup(&backup).await.unwrap();
    let folder = TempDir::new().unwrap();
    let rubble = [0xa5; 9000];
    fs::write(database_in(folder.path()), rubble).unwrap();
    assert!(matches!(Library::open(folder.path()).await, Err(Error::Damaged { .. })));

    assert!(Library::restore_into(folder.path(), &source.dir().join("missing.db")).await.is_err());
    assert_eq!(fs::read(database_in(folder.path())).unwrap(), rubble);
    let kept = Library::restore_into(folder.path(), &backup).await.unwrap();

    assert_eq!(fs::read(kept).unwrap(), rubble);
    let restored = Library::open(folder.path()).await.unwrap();
    assert_eq!(contents(&restored).await, contents(&source).await);
}
