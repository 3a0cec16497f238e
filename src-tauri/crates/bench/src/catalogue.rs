//! Cataloguing tagged MP3 files with the `segue` command, beside beets and bare loops. The files
//! are in the page cache for all of them.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Result, ensure};
use lofty::{
    config::{ParseOptions, WriteOptions},
    file::TaggedFileExt,
    probe::Probe,
    tag::{Accessor, Tag, TagExt, TagType},
};
use walkdir::WalkDir;

const TRACKS_AN_ALBUM: usize = 10;
const RUNS: usize = 3;
/// Runs a command, and prints its peak memory in kilobytes.
const PEAK: &str = "import resource as r, subprocess as s, sys
s.run(sys.argv[1:], check=True, stdout=s.DEVNULL)
print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)";

#[derive(clap::Args)]
pub struct Catalogue {
    #[arg(long, value_delimiter = ',', default_value = "10000,100000")]
    files: Vec<usize>,
    /// Run beets on libraries up to this size
    #[arg(long, default_value_t = 10_000)]
    beets_up_to: usize,
}

impl Catalogue {
    pub async fn run(self) -> Result<()> {
        println!(
            "| Files | Import | bare tag loop | `beet import -A` | Rescan | bare walk | Peak memory |\n|{}",
            "---|".repeat(7)
        );
        for files in self.files {
            let folder = tempfile::tempdir()?;
            let (music, data) = (folder.path().join("music"), folder.path().join("data"));
            write_files(&music, files)?;
            let import = |mut command: Command| {
                succeed(
                    command.args(["import", "--no-analyse", "--data-dir"]).args([&data, &music]),
                )
            };
            let afresh = || fs::remove_dir_all(&data).ok();
            let mut measured = Command::new("python");
            measured.args(["-c", PEAK, "segue"]);
            let peak_mb = import(measured)?.trim().parse::<f64>()? / 1024.0;
            let first = best_s(RUNS, || import((afresh(), Command::new("segue")).1))?;
            let again = best_s(RUNS, || import(Command::new("segue")))?;
            let (tags, walk) =
                (best_s(RUNS, || read_tags(&music))?, best_s(RUNS, || walk(&music))?);
            let beets = match files <= self.beets_up_to {
                true => format!("{:.1} s", best_s(1, || beets(folder.path(), &music))?),
                false => "-".into(),
            };
            println!(
                "| {files} | {first:.2} s | {tags:.2} s | {beets} | {again:.2} s | {walk:.2} s | {peak_mb:.0} MB |"
            );
        }
        Ok(())
    }
}

fn best_s<T>(runs: usize, mut work: impl FnMut() -> Result<T>) -> Result<f64> {
    (0..runs).try_fold(f64::MAX, |best, _| {
        let start = Instant::now();
        work()?;
        Ok(best.min(start.elapsed().as_secs_f64()))
    })
}

fn succeed(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(String::from_utf8(output.stdout)?)
}

/// Two seconds each, with a few bytes of audio changed so that no two are one recording.
fn write_files(music: &Path, count: usize) -> Result<()> {
    let model = music.with_extension("mp3");
    let encode =
        ["-v", "error", "-f", "lavfi", "-i", "anoisesrc=d=2", "-b:a", "64k", "-id3v2_version", "0"];
    succeed(Command::new("ffmpeg").args(encode).arg(&model))?;
    let mut audio = fs::read(model)?;
    for number in 0..count {
        let (album, track) = (number / TRACKS_AN_ALBUM, number % TRACKS_AN_ALBUM + 1);
        let folder = music.join(format!("Band {}/Record {album}", album / 3));
        let mut tag = Tag::new(TagType::Id3v2);
        tag.set_title(format!("Tune number {number}"));
        tag.set_artist(format!("Band {}", album / 3));
        tag.set_album(format!("Record {album}"));
        tag.set_genre("Rock".into());
        tag.set_track(track as u32);
        let (mut bytes, end) = (Vec::new(), audio.len() - 20);
        tag.dump_to(&mut bytes, WriteOptions::default())?;
        audio[end..end + 4].copy_from_slice(&(number as u32).to_le_bytes());
        fs::create_dir_all(&folder)?;
        fs::write(
            folder.join(format!("{track:02} Tune number {number}.mp3")),
            [&bytes[..], &audio].concat(),
        )?;
    }
    Ok(())
}

fn walk(music: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(music) {
        let entry = entry?;
        files.extend(entry.metadata()?.is_file().then(|| entry.into_path()));
    }
    Ok(files)
}

/// One thread, lofty, and no audio properties.
fn read_tags(music: &Path) -> Result<()> {
    for file in walk(music)? {
        let tagged =
            Probe::open(&file)?.options(ParseOptions::new().read_properties(false)).read()?;
        ensure!(
            tagged.primary_tag().is_some_and(|tag| tag.title().is_some()),
            "{file:?} has no title"
        );
    }
    Ok(())
}

fn beets(home: &Path, music: &Path) -> Result<String> {
    let mut beet = Command::new("beet");
    succeed(
        beet.env("BEETSDIR", home.join("beets"))
            .args(["import", "-A", "-C", "-W", "-q"])
            .arg(music),
    )
}
