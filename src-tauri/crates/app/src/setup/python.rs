//! A throwaway Python environment. Its pip knows the listener's mirrors and proxies, and it runs
//! the converter, which is compiled in.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Stdio,
};

use segue_domain::resource;
use tokio::process::Command;

use super::{cannot_set_up, making::remove};
use crate::{Error, Result};

const FILES: [(&str, &str); 10] = [
    ("requirements.txt", resource!("models/requirements.txt")),
    ("convert/__init__.py", resource!("models/convert/__init__.py")),
    ("convert/__main__.py", resource!("models/convert/__main__.py")),
    ("convert/checkpoint.py", resource!("models/convert/checkpoint.py")),
    ("convert/graph.py", resource!("models/convert/graph.py")),
    ("convert/layers.py", resource!("models/convert/layers.py")),
    ("convert/whisper.py", resource!("models/convert/whisper.py")),
    ("convert/minilm.py", resource!("models/convert/minilm.py")),
    ("convert/musicnn.py", resource!("models/convert/musicnn.py")),
    ("convert/pieces.py", resource!("models/convert/pieces.py")),
];

pub struct Python {
    folder: PathBuf,
    /// Where pip looks instead of the network.
    wheels: Option<PathBuf>,
}

impl Python {
    pub async fn prepare(folder: &Path, wheels: Option<PathBuf>) -> Result<Self> {
        let write = || {
            remove(folder)?;
            fs::create_dir_all(folder.join("convert"))?;
            FILES.iter().try_for_each(|(name, text)| fs::write(folder.join(name), text))
        };
        write().map_err(Error::at(folder))?;
        let mut venv = Command::new(system_python().await?);
        run("Python's environment", venv.args(["-m", "venv"]).arg(folder.join("env"))).await?;
        Ok(Self { folder: folder.to_owned(), wheels })
    }

    /// The wheel for Python 3.11, whichever Python this is: only files inside it are used.
    pub async fn download(&self, requirement: &str, platform: &str, to: &Path) -> Result<()> {
        let mut pip = self.pip("download");
        pip.args(["--python-version", "3.11", "--platform", platform, requirement, "--dest"]);
        run(requirement, pip.arg(to)).await
    }

    pub async fn convert(&self, recipe: &str, sources: &Path, to: &Path) -> Result<()> {
        run("the converter", self.pip("install").args(["-r", "requirements.txt"])).await?;
        run(recipe, self.module("convert").arg(recipe).arg(sources).arg(to)).await
    }

    fn pip(&self, action: &str) -> Command {
        let mut pip = self.module("pip");
        pip.args([action, "--no-deps", "--only-binary=:all:", "--disable-pip-version-check"]);
        if let Some(wheels) = &self.wheels {
            pip.args(["--no-index", "--find-links"]).arg(wheels);
        }
        pip
    }

    fn module(&self, name: &str) -> Command {
        let python = if cfg!(windows) { "env/Scripts/python.exe" } else { "env/bin/python" };
        let mut command = Command::new(self.folder.join(python));
        command.current_dir(&self.folder).args(["-m", name]);
        command
    }
}

/// Windows has a `python3` that only opens its store, so each name is tried rather than looked up.
async fn system_python() -> Result<&'static str> {
    for name in ["python3", "python", "py"] {
        let check = ["-c", "import sys; sys.exit(sys.version_info < (3, 11))"];
        if run(name, Command::new(name).args(check)).await.is_ok() {
            return Ok(name);
        }
    }
    let remedy =
        "install Python 3.11 or newer, or run `segue setup --from` on a copy of a models folder";
    Err(cannot_set_up("the models", remedy))
}

async fn run(what: &str, command: &mut Command) -> Result<()> {
    // CREATE_NO_WINDOW: the app has no console for it to share.
    #[cfg(windows)]
    command.creation_flags(0x0800_0000);
    let output = command.stdin(Stdio::null()).kill_on_drop(true).output().await;
    let output = output.map_err(|error| cannot_set_up(what, error))?;
    if output.status.success() {
        return Ok(());
    }
    // `venv` explains itself on standard output.
    let said = if output.stderr.is_empty() { &output.stdout } else { &output.stderr };
    let said = String::from_utf8_lossy(said);
    let lines: Vec<_> = said.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    Err(cannot_set_up(what, lines[lines.len().saturating_sub(4)..].join(" ")))
}
