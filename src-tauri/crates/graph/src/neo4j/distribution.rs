//! Neo4j's jars, and the Java that runs them. Neo4j is GPL, so Segue fetches it and never ships it.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Stdio,
};

use tokio::process::Command;

use super::{Neo4jError, Result};

const VERSION: &str = "5.26.30";
const OLDEST_JAVA: u32 = 17;
const COPY_JARS: &str = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies";

/// A folder with Neo4j's jars in `lib`.
#[derive(Debug, Clone)]
pub struct Distribution(pub PathBuf);

impl Distribution {
    /// Where [`Self::fetch`] puts it.
    pub fn fetched() -> Self {
        Self(dirs::cache_dir().unwrap_or_default().join("segue").join(format!("neo4j-{VERSION}")))
    }

    pub fn is_present(&self) -> bool {
        self.version().is_some()
    }

    /// Through Maven, which knows the listener's mirrors. The folder appears whole or not at all.
    pub async fn fetch(&self) -> Result<()> {
        let failed =
            |cause: String| Neo4jError::CannotStart(format!("cannot fetch Neo4j: {cause}"));
        check_java().await?;
        let maven = which::which("mvn").map_err(|_| {
            failed("install Maven, or set graph.distribution to an unpacked Neo4j".into())
        })?;
        let fetch = async {
            let parent = self.0.parent().unwrap_or(&self.0);
            fs::create_dir_all(parent)?;
            let aside = tempfile::tempdir_in(parent)?;
            fs::write(aside.path().join("pom.xml"), include_str!("pom.xml"))?;
            let mut maven = Command::new(maven);
            maven.args(["--batch-mode", "--quiet", "--strict-checksums", COPY_JARS]);
            maven.args(["-DincludeScope=runtime", "-DoutputDirectory=lib"]);
            maven.arg(format!("-Dneo4j={VERSION}")).current_dir(&aside).kill_on_drop(true);
            let output = maven.stdin(Stdio::null()).output().await?;
            if !output.status.success() {
                let said = String::from_utf8_lossy(&output.stdout);
                return Err(std::io::Error::other(said.lines().next().unwrap_or("Maven failed")));
            }
            if self.0.exists() {
                fs::remove_dir_all(&self.0)?;
            }
            fs::rename(&aside, &self.0)
        };
        fetch.await.map_err(|error| failed(error.to_string()))
    }

    /// Names what is missing, with its remedy.
    pub async fn check(&self) -> Result<()> {
        check_java().await?;
        self.version().map(drop).ok_or_else(|| {
            Neo4jError::CannotStart(format!(
                "Neo4j is not in {}; run `segue setup --neo4j`, or set graph.distribution to an unpacked Neo4j",
                self.0.display()
            ))
        })
    }

    pub(super) fn java(&self) -> Command {
        let mut java = java();
        java.arg("-Dfile.encoding=UTF-8").arg("-cp").arg(self.0.join("lib").join("*"));
        java
    }

    pub(super) fn server(&self, heap_mb: u32) -> Command {
        let mut java = self.java();
        java.arg(format!("-Xmx{heap_mb}m"))
            .args(["-XX:+ExitOnOutOfMemoryError", "-XX:+UseParallelGC"]);
        let opened = ["java.nio", "java.io", "sun.nio.ch"];
        java.args(opened.map(|package| format!("--add-opens=java.base/{package}=ALL-UNNAMED")));
        // Releases named by their year have another entry point.
        let is_fifth = self.version().is_some_and(|version| version.starts_with("5."));
        java.arg(match is_fifth {
            true => "org.neo4j.server.CommunityEntryPoint",
            false => "org.neo4j.server.Neo4jCommunity",
        });
        java
    }

    fn version(&self) -> Option<String> {
        fs::read_dir(self.0.join("lib")).ok()?.flatten().find_map(|jar| {
            let name = jar.file_name().into_string().ok()?;
            let version = name.strip_prefix("neo4j-kernel-")?.strip_suffix(".jar")?;
            version.starts_with(|c: char| c.is_ascii_digit()).then(|| version.to_owned())
        })
    }
}

fn java() -> Command {
    let home = env::var_os("JAVA_HOME").filter(|home| !home.is_empty());
    let mut java =
        Command::new(home.map_or("java".into(), |home| Path::new(&home).join("bin/java")));
    // CREATE_NO_WINDOW, or a console opens beside the window.
    #[cfg(windows)]
    java.creation_flags(0x0800_0000);
    java.kill_on_drop(false);
    java
}

async fn check_java() -> Result<()> {
    let output = java().arg("-version").stdin(Stdio::null()).output().await;
    let found = output.ok().and_then(|output| major(&String::from_utf8_lossy(&output.stderr)));
    let fault = match found {
        Some(OLDEST_JAVA..) => return Ok(()),
        Some(old) => format!("this is Java {old}"),
        None => "no Java was found".into(),
    };
    Err(Neo4jError::CannotStart(format!(
        "Neo4j needs Java {OLDEST_JAVA} or newer, and {fault}; install it (default-jre-headless, or from https://adoptium.net), or set JAVA_HOME"
    )))
}

fn major(banner: &str) -> Option<u32> {
    let version = banner.split_once("version \"")?.1;
    version.trim_start_matches("1.").split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    #[test]
    fn java_states_its_version_in_several_ways() {
        for (banner, major) in [
            ("openjdk version \"17.0.15\" 2025-04-15", 17),
            ("Picked up JAVA_TOOL_OPTIONS: -Da=\"b\"\njava version \"1.8.0_402\"", 8),
            ("openjdk version \"25-ea\"", 25),
        ] {
            assert_eq!(super::major(banner), Some(major));
        }
    }
}
