//! Several handles on one data folder.

use segue_domain::{Change, ChangeNo, JobKind, JobState};

use super::*;

fn numbered(range: std::ops::Range<u128>) -> Vec<FileChange> {
    range.map(|n| FileChange::Read { known: None, file: file(&format!("m/{n}.flac"), n) }).collect()
}

#[tokio::test]
async fn each_handle_sees_what_the_other_changed() {
    let library = Fixture::new().await;
    let other = library.second_handle().await;
    assert_eq!(library.within(Scope::All).await, []);
    let seen = library.last_change().await.unwrap();

    let track = other.apply(numbered(7..8)).await.unwrap()[0][0];
    let like = Signal { track, kind: SignalKind::Like, at: Timestamp(1) };
    other.record(DEFAULT_PROFILE, &[like, like]).await.unwrap();
    other.set_setting("language", &"zh").await.unwrap();

    let (seen, changes) = library.changes_since(seen).await.unwrap();
    assert_eq!(changes, [Change::Track(track), Change::Taste(DEFAULT_PROFILE), Change::Settings]);
    assert_eq!(library.search("7").await, [track]);
    assert_eq!(library.setting("language").await.unwrap(), Some("zh".to_owned()));

    other.remove_setting("language").await.unwrap();
    assert_eq!(library.changes_since(seen).await.unwrap().1, [Change::Settings]);
    assert_eq!(library.setting::<String>("language").await.unwrap(), None);
}

#[tokio::test]
async fn a_reader_that_fell_off_the_log_reads_everything_again() {
    let library = Fixture::new().await;
    let flood = "WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 10005)
                 INSERT INTO changes (kind, ids) SELECT 'folders', '[]' FROM n";
    sqlx::query(flood).execute(&library.writer).await.unwrap();
    assert_eq!(library.changes_since(ChangeNo(1)).await.unwrap().1, [Change::Everything]);
    assert_eq!(library.changes_since(ChangeNo(5)).await.unwrap().1, [Change::Folders]);
}

#[tokio::test(flavor = "multi_thread")]
async fn handles_that_open_scan_and_analyse_at_once_do_each_track_once() {
    let folder = TempDir::new().unwrap();
    let workers = [(); 3].map(|()| {
        let dir = folder.path().to_owned();
        tokio::spawn(async move {
            let library = Library::open(&dir).await.unwrap();
            library.apply(numbered(0..60)).await.unwrap();
            let mut claims = library.claims(encoders().acoustic).await.unwrap();
            let mut heard = Vec::new();
            loop {
                let batch = claims.next(4).await.unwrap();
                if batch.is_empty() {
                    return heard;
                }
                heard.extend(batch.iter().map(|playable| playable.track.0));
                let results = batch.iter().map(|playable| analysed(playable.track)).collect();
                library.store_analysis(&encoders().acoustic, results, |a, b| a == b).await.unwrap();
            }
        })
    });
    let mut heard = futures::future::try_join_all(workers).await.unwrap().concat();
    heard.sort_unstable();
    assert_eq!(heard, (1..=60).collect::<Vec<_>>());
}

#[tokio::test]
async fn claims_end_with_their_holder_and_a_failure_is_not_tried_again() {
    let library = Fixture::new().await;
    let [good, bad] = library.add([file("m/a.flac", 1), file("m/b.flac", 2)]).await;
    let encoder = encoders().acoustic;
    let mut first = library.claims(encoder.clone()).await.unwrap();
    let mut second = library.second_handle().await.claims(encoder.clone()).await.unwrap();
    assert_eq!(first.next(9).await.unwrap().len(), 2);
    assert_eq!(second.next(9).await.unwrap(), []);

    drop(first);
    assert_eq!(second.next(9).await.unwrap().len(), 2);

    drop(second);
    let mut second = library.claims(encoder.clone()).await.unwrap();
    let mut broken = analysed(bad);
    broken.embedding.vector[0] = f32::NAN;
    library.store_analysis(&encoder, vec![broken], |a, b| a == b).await.unwrap();
    assert_eq!(library.problems().await.unwrap()[0].track, Some(bad));
    assert_eq!(second.next(9).await.unwrap(), library.playables(&[good]).await.unwrap());

    library.retry_analysis(None).await.unwrap();
    assert_eq!(second.next(9).await.unwrap()[0].track, bad);
}

#[tokio::test]
async fn one_handle_at_a_time_is_elected() {
    let library = Fixture::new().await;
    let other = library.second_handle().await;
    let elected = library.try_elect().await.unwrap();
    assert!(elected.is_some() && other.try_elect().await.unwrap().is_none());
    drop(elected);
    assert!(other.try_elect().await.unwrap().is_some());
}

#[tokio::test]
async fn a_job_shows_progress_pauses_and_waits_once_abandoned() {
    let library = Fixture::new().await;
    let other = library.second_handle().await;
    let shown = async || {
        let jobs = other.jobs().await.unwrap();
        jobs.iter().map(|job| (job.state, job.done)).collect::<Vec<_>>()
    };
    let lease = library.start_job(JobKind::Analyse).await.unwrap();
    assert_eq!(lease.progress(3, Some(9), Some(60)).await.unwrap(), JobState::Running);
    assert_eq!(shown().await, [(JobState::Running, 3)]);

    other.pause_jobs(JobKind::Analyse, true).await.unwrap();
    assert_eq!(lease.progress(4, Some(9), None).await.unwrap(), JobState::Paused);
    other.pause_jobs(JobKind::Analyse, false).await.unwrap();

    drop(lease);
    assert_eq!(shown().await, [(JobState::Waiting, 4)]);
    other.start_job(JobKind::Analyse).await.unwrap().finish().await.unwrap();
    assert_eq!(shown().await, [(JobState::Done, 0)]);
}

#[tokio::test]
async fn liked_tracks_are_heard_first_and_then_one_of_each_album() {
    let library = Fixture::new().await;
    let on = |album: &str, n| file(&format!("{album}/{n}.flac"), n).by("A").on(album);
    let [a1, a2, a3, b1, b2, b3] =
        library.add([on("a", 1), on("a", 2), on("a", 3), on("b", 4), on("b", 5), on("b", 6)]).await;
    library.signal(a3, SignalKind::Like).await;
    let (mut claims, mut order) = (library.claims(encoders().acoustic).await.unwrap(), Vec::new());
    while let [next] = &claims.next(1).await.unwrap()[..] {
        order.push(next.track);
        if next.track == b1 {
            library.signal(b3, SignalKind::Shown).await;
        }
    }
    assert_eq!(order, [a3, a1, b1, b3, a2, b2]);
}
