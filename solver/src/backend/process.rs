//! An outside solver's process and its temporary folder, neither of which may outlive us.
//!
//! On Unix the solver has a process group of its own, so that one signal ends it with all that a
//! wrapper script has started. But then the terminal's keys no longer reach it, and nobody can
//! catch a SIGKILL. So two small shells stand by. Each waits on a pipe from us, which closes
//! however we end. The keeper sits in the solver's group, to clean up. The relay sits in ours, to
//! pass on Ctrl-Z and `fg`.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::Mutex;

use tempfile::TempDir;

use crate::run::lock;

/// Everything that must go, by folder. `None` once [`end_outside_solvers`] was called.
static ALIVE: Mutex<Option<BTreeMap<PathBuf, Resources>>> = Mutex::new(Some(BTreeMap::new()));

/// Kills every outside solver, removes its files, and lets no other start. For a process that is
/// about to exit without waiting for its jobs.
pub fn end_outside_solvers() {
    *lock(&ALIVE) = None;
}

struct Resources {
    /// On Unix the keeper and the relay, and then the solver.
    children: Vec<Child>,
    _folder: TempDir,
}

impl Drop for Resources {
    fn drop(&mut self) {
        #[cfg(unix)]
        if let Some(keeper) = self.children.first() {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(keeper), Signal::KILL);
        }
        for child in &mut self.children {
            // It may have ended by itself.
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

/// A temporary folder in which one solver can run. Dropping it ends the solver.
pub struct Workplace(PathBuf);

impl Workplace {
    pub fn new() -> io::Result<Workplace> {
        let folder = tempfile::Builder::new().prefix("puzzlesat-").tempdir()?;
        let path = folder.path().to_owned();
        let mut resources = Resources { children: Vec::new(), _folder: folder };
        #[cfg(unix)]
        stand_by(&path, &mut resources.children)?;
        lock(&ALIVE).as_mut().ok_or(io::ErrorKind::Interrupted)?.insert(path.clone(), resources);
        Ok(Workplace(path))
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    pub fn start(&self, mut solver: Command) -> io::Result<()> {
        self.with_children(|children| {
            #[cfg(unix)]
            std::os::unix::process::CommandExt::process_group(&mut solver, children[0].id() as i32);
            solver.spawn().map(|child| children.push(child))
        })
    }

    /// How the solver has ended, if it has.
    pub fn status(&self) -> io::Result<Option<ExitStatus>> {
        self.with_children(|children| children.last_mut().map_or(Ok(None), Child::try_wait))
    }

    fn with_children<T>(
        &self,
        act: impl FnOnce(&mut Vec<Child>) -> io::Result<T>,
    ) -> io::Result<T> {
        let mut alive = lock(&ALIVE);
        let resources = alive.as_mut().and_then(|alive| alive.get_mut(&self.0));
        act(&mut resources.ok_or(io::ErrorKind::Interrupted)?.children)
    }
}

impl Drop for Workplace {
    fn drop(&mut self) {
        lock(&ALIVE).as_mut().map(|alive| alive.remove(&self.0));
    }
}

/// Starts the keeper and the relay.
#[cfg(unix)]
fn stand_by(folder: &Path, children: &mut Vec<Child>) -> io::Result<()> {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    const KEEPER: &str = r#"trap '' HUP INT TERM TSTP; read line; rm -rf -- "$1"; kill -s KILL 0"#;
    // In some shells a trap ends `read` as the pipe's end would.
    const RELAY: &str = r#"trap 'kill -s TSTP -- "-$1"; again=1' TSTP
        trap 'kill -s CONT -- "-$1"; again=1' CONT
        while again=; read line || [ "$again" ]; do :; done"#;
    let shell = |script: &str| {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", script, "sh"]);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        shell
    };
    children.push(shell(KEEPER).arg(folder).process_group(0).spawn()?);
    children.push(shell(RELAY).arg(children[0].id().to_string()).spawn()?);
    Ok(())
}
