//! From published files to one part of the models folder.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use segue_analysis::{Origin, Part, Recipe, Source};
use segue_online::{Checksum, Download, OnlineError, hub_url, sha256_of, web_address};
use tokio::task::spawn_blocking;

use super::{SetupStep, cannot_set_up, python::Python};
use crate::{Error, Result};

/// In each part's folder, as `sha256sum` writes it.
const CHECKSUMS: &str = "SHA256SUMS";

type Tell<'a> = &'a (dyn Fn(SetupStep, Option<f32>) + Sync);

/// One process's turn at the models folder. Downloads stay in `.work` until all parts are made, so
/// an interrupted run resumes.
pub struct Workshop {
    models: PathBuf,
    work: PathBuf,
    from: Option<PathBuf>,
    python: Option<Python>,
    _lock: File,
}

impl Workshop {
    pub async fn open(models: &Path, from: Option<&Path>) -> Result<Self> {
        fs::create_dir_all(models).map_err(Error::at(models))?;
        let lock = File::create(models.join(".lock")).map_err(Error::at(models))?;
        let _lock =
            spawn_blocking(|| lock.lock().map(|()| lock)).await?.map_err(Error::at(models))?;
        let work = models.join(".work");
        fs::create_dir_all(work.join("sources")).map_err(Error::at(&work))?;
        let from = from.map(std::path::absolute).transpose().map_err(Error::at(models))?;
        Ok(Self { models: models.to_owned(), work, from, python: None, _lock })
    }

    pub async fn make(&mut self, part: &Part, tell: Tell<'_>) -> Result<()> {
        let (made, place) = (self.work.join("made"), self.models.join(&part.name));
        remove(&made).and_then(|()| fs::create_dir(&made)).map_err(Error::at(&made))?;
        let finished = self.from.as_ref().map(|from| from.join(&part.name));
        match finished.filter(|folder| is_intact(folder, part)) {
            Some(finished) => copy_files(part, &finished, &made)?,
            None => self.follow_recipe(part, &made, tell).await?,
        }
        let part = part.clone();
        let install = move || {
            fs::write(made.join(CHECKSUMS), checksums(&made, &part)?)?;
            remove(&place)?;
            fs::rename(&made, &place)
        };
        spawn_blocking(install).await?.map_err(Error::at(&self.models))
    }

    pub fn tidy(self) -> Result<()> {
        remove(&self.work).map_err(Error::at(&self.work))
    }

    async fn follow_recipe(&mut self, part: &Part, made: &Path, tell: Tell<'_>) -> Result<()> {
        let sources = self.from.clone().unwrap_or_else(|| self.work.join("sources"));
        let mut before = 0;
        for source in &part.package.sources {
            let share = |bytes| {
                tell(SetupStep::Fetching, Some((before + bytes) as f32 / part.bytes() as f32))
            };
            share(0);
            self.fetch(source, &sources, share).await?;
            before += source.bytes;
        }
        tell(SetupStep::Converting, None);
        match &part.package.recipe {
            Recipe::Copy => {
                let (part, made) = (part.clone(), made.to_owned());
                spawn_blocking(move || copy_files(&part, &sources, &made)).await?
            }
            Recipe::Unpack => {
                let (part, made) = (part.clone(), made.to_owned());
                spawn_blocking(move || {
                    unpack(&part, &sources, &made).map_err(|e| cannot_set_up(&part.name, e))
                })
                .await?
            }
            Recipe::Convert(recipe) => self.python().await?.convert(recipe, &sources, made).await,
        }
    }

    async fn fetch(
        &mut self,
        source: &Source,
        folder: &Path,
        mut share: impl FnMut(u64),
    ) -> Result<()> {
        let to = folder.join(source.name());
        if is_published(&to, source).await? {
            return Ok(());
        }
        if self.from.is_some() {
            let fault = if to.exists() { "does not match its checksum" } else { "is missing" };
            return Err(cannot_set_up("from that folder", format!("{} {fault}", to.display())));
        }
        match &source.origin {
            Origin::Hub { repository, revision } => {
                let failed = |error| {
                    let remedy = "check the network, or set HF_ENDPOINT to a mirror";
                    cannot_set_up(source.name(), format!("{error}; {remedy}"))
                };
                let url = web_address(&hub_url(repository, revision, &source.file));
                let download = Download {
                    url: url.ok_or(OnlineError::BadAddress).map_err(failed)?,
                    home: None,
                    bytes: Some(source.bytes),
                    checksum: Some(Checksum::Sha256(source.sha256.clone())),
                };
                download.run(&to, u64::MAX, |bytes, _| share(bytes)).await.map_err(failed)
            }
            Origin::Wheel { requirement, platform } => {
                // pip would take what an interrupted run left for the whole file.
                let _ = fs::remove_file(&to);
                self.python().await?.download(requirement, platform, folder).await?;
                match is_published(&to, source).await? {
                    true => Ok(()),
                    false => Err(cannot_set_up(source.name(), "it does not match its checksum")),
                }
            }
        }
    }

    async fn python(&mut self) -> Result<&Python> {
        let python = match self.python.take() {
            Some(python) => python,
            None => Python::prepare(&self.work.join("python"), self.from.clone()).await?,
        };
        Ok(self.python.insert(python))
    }
}

/// Whether the files are as set-up left them. It reads them whole.
pub fn is_intact(folder: &Path, part: &Part) -> bool {
    let recorded = fs::read_to_string(folder.join(CHECKSUMS));
    recorded.is_ok_and(|recorded| checksums(folder, part).is_ok_and(|found| found == recorded))
}

fn checksums(folder: &Path, part: &Part) -> io::Result<String> {
    let line = |file: &String| Ok(format!("{}  {file}\n", sha256_of(&folder.join(file))?));
    part.package.files.iter().map(line).collect()
}

async fn is_published(path: &Path, source: &Source) -> Result<bool> {
    let path = path.to_owned();
    Ok(spawn_blocking(move || sha256_of(&path)).await?.is_ok_and(|sum| sum == source.sha256))
}

fn copy_files(part: &Part, from: &Path, to: &Path) -> Result<()> {
    let copy = |file: &String| fs::copy(from.join(file), to.join(file)).map(drop);
    part.package.files.iter().try_for_each(copy).map_err(Error::at(to))
}

fn unpack(part: &Part, sources: &Path, to: &Path) -> zip::result::ZipResult<()> {
    for source in &part.package.sources {
        let mut wheel = zip::ZipArchive::new(File::open(sources.join(source.name()))?)?;
        for index in 0..wheel.len() {
            let mut member = wheel.by_index(index)?;
            let name = member.name().rsplit('/').next();
            if let Some(file) = part.package.files.iter().find(|file| Some(file.as_str()) == name) {
                io::copy(&mut member, &mut File::create(to.join(file))?)?;
            }
        }
    }
    Ok(())
}

pub fn remove(folder: &Path) -> io::Result<()> {
    if folder.exists() { fs::remove_dir_all(folder) } else { Ok(()) }
}
