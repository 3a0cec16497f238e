//! A Neo4j server as a process of our own, on loopback, with its data in one folder.

use std::{
    fs::{self, File},
    io,
    net::{Ipv4Addr, TcpListener},
    path::PathBuf,
    process::Stdio,
    time::Duration,
};

use rand::distr::{Alphanumeric, SampleString};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sysinfo::{
    Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, Signal, System, UpdateKind,
};
use tokio::time::{Instant, sleep};

use super::{Address, Client, Distribution, Neo4jError, Result};

const LOOK_EVERY: Duration = Duration::from_millis(200);
/// Long enough to replay the log of a large sync after a crash.
const LONGEST_START: Duration = Duration::from_secs(180);
/// Neo4j recovers from its log if it has to be killed.
const LONGEST_STOP: Duration = Duration::from_secs(20);

/// The folder of a managed server, whether one runs or not.
#[derive(Debug, Clone)]
pub struct Home(pub PathBuf);

/// A running server that this process answers for. Dropped without [`Server::stop`], it runs on for
/// the next owner to adopt.
pub struct Server {
    home: Home,
    pid: Pid,
    _ownership: File,
}

/// Kept for the owner only.
#[derive(Serialize, Deserialize)]
struct Login {
    port: u16,
    password: String,
}

impl Home {
    /// Where the server listens, or last did. `None` before its first start.
    pub fn address(&self) -> Option<Address> {
        let Login { port, password } = self.login()?;
        let uri = format!("bolt://127.0.0.1:{port}");
        Some(Address { uri, user: "neo4j".into(), password, database: None, authority: None })
    }

    /// Whether some live process answers for a server here.
    pub fn is_owned(&self) -> bool {
        File::open(self.0.join("owner.lock")).is_ok_and(|lock| lock.try_lock_shared().is_err())
    }

    /// Adopts the server that a crash left, or starts one. `None` if another process owns it.
    pub async fn claim(&self, distribution: &Distribution, heap_mb: u32) -> Result<Option<Server>> {
        fs::create_dir_all(&self.0).map_err(|error| self.unusable(error))?;
        let lock = File::create(self.0.join("owner.lock")).map_err(|error| self.unusable(error))?;
        if lock.try_lock().is_err() {
            return Ok(None);
        }
        let pid = match (self.orphan(), self.login()) {
            (Some(orphan), Some(_)) => orphan,
            (orphan, _) => {
                if let Some(orphan) = orphan {
                    self.end(orphan).await;
                }
                self.launch(distribution, heap_mb).await?
            }
        };
        Ok(Some(Server { home: self.clone(), pid, _ownership: lock }))
    }

    /// Waits for the server to answer, for as long as `is_coming`.
    pub async fn ready(&self, is_coming: impl Fn() -> bool) -> Result<()> {
        let deadline = Instant::now() + LONGEST_START;
        while Instant::now() < deadline && is_coming() {
            if let Some(address) = self.address() {
                let client = Client::new(&address, Duration::from_secs(20))?;
                let outcome = client.run("MATCH (n) RETURN 1 LIMIT 0", Value::Null).await;
                if matches!(outcome, Ok(()) | Err(Neo4jError::Refused)) {
                    return outcome;
                }
            }
            sleep(LOOK_EVERY).await;
        }
        let log = self.0.join("console.log");
        let said = fs::read_to_string(&log).unwrap_or_default();
        let cause = said.lines().find(|line| line.to_lowercase().contains("error"));
        let cause = cause.map(|line| format!(" ({})", line.trim())).unwrap_or_default();
        Err(Neo4jError::CannotStart(format!("Neo4j did not start{cause}; see {}", log.display())))
    }

    async fn launch(&self, distribution: &Distribution, heap_mb: u32) -> Result<Pid> {
        distribution.check().await?;
        let known = match self.login() {
            Some(login) => login,
            None => self.initialise(distribution).await?,
        };
        let start = || {
            // The same port as last time if it is free, so that a saved connection keeps working.
            let free = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port))?.local_addr();
            let login = Login { port: free(known.port).or_else(|_| free(0))?.port(), ..known };
            self.write_private("login.json", &serde_json::to_vec(&login)?)?;
            self.write_private("neo4j.conf", configuration(login.port, heap_mb).as_bytes())?;
            let log = File::create(self.0.join("console.log"))?;
            let mut server = distribution.server(heap_mb);
            server.arg(self.mark()).arg(format!("--config-dir={}", self.0.display()));
            server.arg("--console-mode").current_dir(&self.0);
            let mut child =
                server.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log).spawn()?;
            let pid = child.id().map(Pid::from_u32).ok_or(io::ErrorKind::NotFound)?;
            tokio::spawn(async move { child.wait().await });
            io::Result::Ok(pid)
        };
        start().map_err(|error| self.unusable(error))
    }

    /// Gives the server a new password. Its graphs stay.
    async fn initialise(&self, distribution: &Distribution) -> Result<Login> {
        let password = Alphanumeric.sample_string(&mut rand::rng(), 32);
        let set = async {
            for accounts in ["dbms", "databases/system", "transactions/system"] {
                let accounts = self.0.join("data").join(accounts);
                if accounts.exists() {
                    fs::remove_dir_all(accounts)?;
                }
            }
            self.write_private("neo4j.conf", b"")?;
            // Through a file, since any user can read a command line.
            let arguments = format!("org.neo4j.cli.AdminTool dbms set-initial-password {password}");
            self.write_private("arguments", arguments.as_bytes())?;
            let mut admin = distribution.java();
            admin.arg("@arguments").env("NEO4J_HOME", &self.0).env("NEO4J_CONF", &self.0);
            let output = admin.current_dir(&self.0).stdin(Stdio::null()).output().await;
            fs::remove_file(self.0.join("arguments")).and(output)
        };
        let output = set.await.map_err(|error| self.unusable(error))?;
        match output.status.success() {
            true => Ok(Login { port: 0, password }),
            false => Err(self.unusable(String::from_utf8_lossy(&output.stderr).trim())),
        }
    }

    fn login(&self) -> Option<Login> {
        serde_json::from_slice(&fs::read(self.0.join("login.json")).ok()?).ok()
    }

    /// Whole or not at all, and for the owner only, as temporary files are.
    fn write_private(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let file = tempfile::NamedTempFile::new_in(&self.0)?;
        fs::write(&file, bytes)?;
        Ok(file.persist(self.0.join(name)).map(drop)?)
    }

    /// The argument by which this folder's server is known. An id alone may have been reused.
    fn mark(&self) -> String {
        format!("--home-dir={}", self.0.display())
    }

    fn is_marked(&self, process: &Process) -> bool {
        let mark = self.mark();
        process.status() != ProcessStatus::Zombie && process.cmd().iter().any(|word| *word == *mark)
    }

    fn orphan(&self) -> Option<Pid> {
        let system = processes(ProcessesToUpdate::All)?;
        system.processes().values().find(|process| self.is_marked(process)).map(Process::pid)
    }

    fn runs_as(&self, pid: Pid) -> bool {
        // A child has no command line for a moment, while its program is being loaded.
        let is_loading = |process: &Process| {
            process.cmd().is_empty()
                && process.status() != ProcessStatus::Zombie
                && process.parent() == Some(Pid::from_u32(std::process::id()))
        };
        processes(ProcessesToUpdate::Some(&[pid])).is_some_and(|system| {
            system.process(pid).is_some_and(|it| self.is_marked(it) || is_loading(it))
        })
    }

    async fn end(&self, pid: Pid) {
        let only = ProcessesToUpdate::Some(&[pid]);
        for (signal, patience) in [(Signal::Term, LONGEST_STOP), (Signal::Kill, LONGEST_STOP / 4)] {
            let send = || processes(only)?.process(pid)?.kill_with(signal);
            let sent = self.runs_as(pid) && send() == Some(true);
            let deadline = Instant::now() + patience;
            while sent && self.runs_as(pid) && Instant::now() < deadline {
                sleep(LOOK_EVERY / 4).await;
            }
        }
    }

    fn unusable(&self, cause: impl std::fmt::Display) -> Neo4jError {
        Neo4jError::CannotStart(format!("cannot start Neo4j in {}: {cause}", self.0.display()))
    }
}

impl Server {
    pub fn is_running(&self) -> bool {
        self.home.runs_as(self.pid)
    }

    pub async fn stop(self) {
        self.home.end(self.pid).await;
    }
}

fn processes(among: ProcessesToUpdate) -> Option<System> {
    let mut system = System::new().ok()?;
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_cmd(UpdateKind::Always);
    system.refresh_processes_specifics(among, true, wanted);
    Some(system)
}

fn configuration(port: u16, heap_mb: u32) -> String {
    let cache = heap_mb / 2;
    let fixed = include_str!("neo4j.conf");
    format!(
        "{fixed}server.bolt.listen_address=127.0.0.1:{port}\nserver.memory.pagecache.size={cache}m\n"
    )
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_server_counts_as_running_from_the_moment_it_is_spawned_until_it_ends() {
        let home = Home("/nowhere".into());
        for _ in 0..200 {
            let mut shell = std::process::Command::new("sh");
            shell.args(["-c", "read line", &home.mark()]).stdin(Stdio::piped());
            let mut child = shell.spawn().unwrap();
            let pid = Pid::from_u32(child.id());
            let was_running = home.runs_as(pid);
            child.wait().unwrap();
            assert!(was_running && !home.runs_as(pid));
        }
    }
}
