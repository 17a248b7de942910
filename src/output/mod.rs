//! Writes a file whole or not at all, compressed if its ending says so.

pub(crate) mod clashes;

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use puzzlesat_solver::count::JOURNAL_OPENING;
use puzzlesat_solver::run::lock;
use tempfile::TempPath;

use crate::input::file::Compressor;
use crate::puzzle::{Error, Result};

/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;

/// The temporary files that exist now, for a process that ends without unwinding.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A file in the making. Creating it proves that the place is writable; until [`OutputFile::commit`]
/// an old file there stays as it is.
pub(crate) struct OutputFile {
    path: PathBuf,
    writer: BufWriter<Compressor<File>>,
    /// `None` for a stream, which is written directly.
    staged: Option<Staged>,
}

/// A temporary file, and what it will replace.
struct Staged {
    temporary: TempPath,
    target: PathBuf,
}

impl Drop for Staged {
    fn drop(&mut self) {
        lock(&UNFINISHED).retain(|path| *path != *self.temporary);
    }
}

/// Removes every temporary file. The process must end next.
pub(crate) fn discard_unfinished() {
    let unfinished = lock(&UNFINISHED);
    unfinished.iter().for_each(|path| drop(fs::remove_file(path)));
    // The lock is never given back, so that no other thread can make a new one.
    std::mem::forget(unfinished);
}

impl OutputFile {
    pub fn create(path: &Path) -> Result<OutputFile> {
        let create = || {
            let (file, staged) = open(path)?;
            let writer = BufWriter::with_capacity(1 << 16, Compressor::for_path(path, file)?);
            Ok(OutputFile { path: path.to_owned(), writer, staged })
        };
        create().map_err(|cause| Error::io(path, cause))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn commit(self) -> Result<()> {
        let OutputFile { path, writer, staged } = self;
        let commit = || {
            let file = writer.into_inner().map_err(io::IntoInnerError::into_error)?.finish()?;
            staged.map_or(Ok(()), |staged| {
                file.sync_all().and_then(|()| fs::rename(&staged.temporary, &staged.target))
            })
        };
        commit().map_err(|cause| Error::io(path, cause))
    }

    /// Writes `bytes` and commits.
    pub fn fill(mut self, bytes: &[u8]) -> Result<()> {
        self.writer.write_all(bytes).map_err(|cause| Error::io(&self.path, cause))?;
        self.commit()
    }
}

/// Where the bytes for a path go.
pub(crate) enum Destination {
    /// A regular file, which may not exist yet. Its path is absolute, and has no links in it.
    File(PathBuf),
    /// A device, a pipe, or a descriptor that is open already, such as `/dev/stdout`.
    Stream,
}

/// Follows links by hand, since the last may dangle, or lead to a descriptor.
pub(crate) fn destination(path: &Path) -> io::Result<Destination> {
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return Ok(Destination::Stream);
    }
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { break };
        let folder = folder.canonicalize()?;
        if folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev")) {
            return Ok(Destination::Stream);
        }
        match fs::read_link(&path) {
            Ok(next) => path = folder.join(next),
            Err(_) => return Ok(Destination::File(folder.join(name))),
        }
    }
    Err(io::Error::other("this path leads to no file"))
}

fn open(path: &Path) -> io::Result<(File, Option<Staged>)> {
    let Destination::File(target) = destination(path)? else {
        // Appending keeps what `>> log` has gathered.
        return Ok((OpenOptions::new().append(true).open(path)?, None));
    };
    let old = fs::metadata(&target).ok();
    if old.is_some() {
        // A rename would replace even a file that may not be written.
        OpenOptions::new().write(true).open(&target)?;
    }
    if is_journal(&target) {
        return Err(io::Error::other("this is a count's journal; name another file, or delete it"));
    }
    let create = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
    let mut unfinished = lock(&UNFINISHED);
    let folder = target.parent().unwrap_or(&target);
    let (file, temporary) =
        tempfile::Builder::new().prefix(".puzzlesat-").make_in(folder, create)?.into_parts();
    old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
    unfinished.push(temporary.to_path_buf());
    Ok((file, Some(Staged { temporary, target })))
}

/// A journal may hold days of work, so not even that of another run is replaced.
fn is_journal(path: &Path) -> bool {
    let mut start = [0; JOURNAL_OPENING.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == *JOURNAL_OPENING
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
