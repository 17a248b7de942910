//! Journals: a JSON line that says what is counted, then one per finished cube.
//!
//! A cube's line carries a checksum. A last line without its newline was torn by a crash, and is
//! dropped; any other damage is an error. Format 2 is format 1 with the cubes listed in the first
//! line, and is written only where [the split](super::split) needs that.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use puzzlesat_encodings::Lit;
use serde::{Deserialize, Serialize};

use super::{Identity, Shard, Tally, fingerprint};
use crate::sat::cubes::Cube;
use crate::{Count, Error, Result, Status};

/// How every count's journal starts.
pub const JOURNAL_OPENING: &[u8; 21] = br#"{"puzzlesat_journal":"#;
const NEWEST_FORMAT: u32 = 2;
const MAX_BYTES: u64 = 1 << 28;
/// The first line of format 1 is far shorter.
const MAX_HEAD: u64 = 1 << 16;
const MAX_CUBES: usize = 10_000_000;
/// A power cut loses at most this much finished work; a killed process loses none.
const SYNC_EVERY: Duration = Duration::from_secs(5);

#[derive(Deserialize)]
struct Version {
    puzzlesat_journal: u32,
}

#[derive(Serialize, Deserialize)]
struct Head {
    puzzlesat_journal: u32,
    shard: String,
    of: Identity,
}

#[derive(Serialize, Deserialize)]
struct Line {
    cube: usize,
    count: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    up_to_symmetry: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    labelled: Option<String>,
    check: String,
}

impl Line {
    fn new(cube: usize, tally: &Tally) -> Line {
        let mut line = Line {
            cube,
            count: tally.count.to_string(),
            up_to_symmetry: tally.up_to_symmetry.map(|count| count.to_string()),
            labelled: tally.labelled.as_ref().map(ToString::to_string),
            check: String::new(),
        };
        line.check = line.checksum();
        line
    }

    fn checksum(&self) -> String {
        let (classes, labelled) = (self.up_to_symmetry.as_deref(), self.labelled.as_deref());
        fingerprint(
            format!(
                "{} {} {} {}",
                self.cube,
                self.count,
                classes.unwrap_or("-"),
                labelled.unwrap_or("-")
            )
            .bytes(),
        )
    }

    fn tally(&self) -> Option<Tally> {
        (self.check == self.checksum()).then_some(())?;
        Some(Tally {
            count: self.count.parse().ok()?,
            up_to_symmetry: self.up_to_symmetry.as_deref().map(str::parse).transpose().ok()?,
            labelled: self.labelled.as_deref().map(str::parse).transpose().ok()?,
        })
    }
}

/// What a journal holds.
pub struct Contents {
    identity: Identity,
    shard: Shard,
    finished: BTreeMap<usize, Tally>,
}

/// The length of the whole lines.
fn intact_length(bytes: &[u8]) -> usize {
    bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1)
}

/// Whether a count ended before its journal had a whole first line.
fn is_unbegun(bytes: &[u8]) -> bool {
    intact_length(bytes) == 0
        && bytes.iter().zip(JOURNAL_OPENING).all(|(found, wanted)| found == wanted)
}

/// The split that a journal was begun with.
pub(super) enum Begun {
    Format1,
    Listing(Vec<Cube>),
}

/// `None` if there is no journal to go by. [`Journal::open`] will say what is wrong with a file.
pub(super) fn begun(path: &Path) -> Option<Begun> {
    let file = path.is_file().then(|| File::open(path).ok())??;
    let Some(listed) = parse(&read(&file, path).ok()?).ok()?.identity.listed else {
        return Some(Begun::Format1);
    };
    let cube = |numbers: Vec<i64>| numbers.into_iter().map(Lit::from_dimacs).collect();
    listed.into_iter().map(cube).collect::<Option<_>>().map(Begun::Listing)
}

/// Whether the folder of `path` has another shard of the count `wanted`, which is in format 1.
pub(super) fn has_sibling(path: &Path, wanted: &Identity, shard: Shard) -> bool {
    let is_sibling = |path: PathBuf| {
        let mut head = Vec::new();
        let file = path.is_file().then(|| File::open(&path).ok())??;
        io::BufReader::new(file.take(MAX_HEAD)).read_until(b'\n', &mut head).ok()?;
        let found = parse(&head).ok()?;
        Some(found.shard.of == shard.of && found.identity.is_same_count(wanted))
    };
    let mut entries =
        Path::new(".").join(path).with_file_name(".").read_dir().into_iter().flatten();
    shard != Shard::WHOLE
        && entries.any(|entry| entry.is_ok_and(|entry| is_sibling(entry.path()) == Some(true)))
}

pub fn parse(bytes: &[u8]) -> Result<Contents> {
    let text = String::from_utf8_lossy(&bytes[..intact_length(bytes)]);
    let mut lines = text.trim_start_matches('\u{feff}').lines();
    let first = lines.next().unwrap_or_default();
    let not_ours = || Error::at_line(1, "this is not a puzzlesat journal");
    let version = serde_json::from_str::<Version>(first).map_err(|_| not_ours())?.puzzlesat_journal;
    if version > NEWEST_FORMAT {
        return Err(Error::at_line(
            1,
            format!("format {version} is newer than this release; upgrade puzzlesat"),
        ));
    }
    let head = serde_json::from_str::<Head>(first)
        .ok()
        .filter(|head| head.of.cubes <= MAX_CUBES)
        .ok_or_else(not_ours)?;
    let mut contents = Contents {
        shard: head.shard.parse().map_err(|_| not_ours())?,
        identity: head.of,
        finished: BTreeMap::new(),
    };
    for (number, text) in (2..).zip(lines).filter(|(_, text)| !text.trim().is_empty()) {
        let line = serde_json::from_str::<Line>(text)
            .ok()
            .filter(|line| line.cube < contents.identity.cubes);
        let entry = line.and_then(|line| Some((line.cube, line.tally()?)));
        let (cube, tally) = entry.ok_or_else(|| {
            Error::at_line(number, "this line is damaged; delete it and resume the count")
        })?;
        note(&mut contents.finished, cube, tally)?;
    }
    Ok(contents)
}

fn note(finished: &mut BTreeMap<usize, Tally>, cube: usize, tally: Tally) -> Result<()> {
    if *finished.entry(cube).or_insert_with(|| tally.clone()) == tally {
        return Ok(());
    }
    Err(Error::Fault(format!("cube {cube} is recorded with two different counts")))
}

fn read(file: &File, path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(MAX_BYTES).read_to_end(&mut bytes).map_err(|cause| Error::io(path, cause))?;
    if bytes.len() as u64 == MAX_BYTES {
        Err(refusal(path, "it is too large to be a journal"))
    } else {
        Ok(bytes)
    }
}

fn refusal(path: &Path, why: impl std::fmt::Display) -> Error {
    Error::refused(format!("{}: {why}", path.display()))
}

fn check_same(path: &Path, found: &Identity, wanted: &Identity) -> Result<()> {
    if !found.is_same_instance(wanted) {
        let why =
            format!("this journal is of another instance ({}); use another file", found.about);
        return Err(refusal(path, why));
    }
    if !found.is_same_count(wanted) {
        return Err(refusal(
            path,
            "this journal splits the count differently; use the engine, options and number of shards that began it",
        ));
    }
    Ok(())
}

fn json_line(value: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(value).unwrap_or_default();
    line.push(b'\n');
    line
}

/// Opens a file for this process alone to write, or returns `None` if another has it.
fn open_exclusively(path: &Path) -> io::Result<Option<File>> {
    // Not in append mode, in which Windows refuses to cut a file short.
    let mut options = OpenOptions::new();
    options.read(true).write(true).create(true).truncate(false);
    // On Windows a lock would keep `merge` out too, so the file is shared with readers instead.
    #[cfg(windows)]
    {
        const FILE_SHARE_READ: u32 = 1;
        const ERROR_SHARING_VIOLATION: i32 = 32;
        match std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, FILE_SHARE_READ)
            .open(path)
        {
            Err(cause) if cause.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
            opened => opened.map(Some),
        }
    }
    #[cfg(not(windows))]
    {
        let file = options.open(path)?;
        // Some cluster file systems have no locks; they still get their journal.
        Ok((!matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock))).then_some(file))
    }
}

/// A journal that this process alone is writing.
pub(super) struct Journal {
    path: PathBuf,
    file: File,
    synced: Instant,
    pub finished: BTreeMap<usize, Tally>,
}

impl Journal {
    /// Starts or resumes a journal. One of anything else is refused and left untouched.
    pub fn open(path: &Path, identity: &Identity, shard: Shard) -> Result<Journal> {
        let failed = |cause: io::Error| Error::io(path, cause);
        let taken =
            || refusal(path, "another count is writing this journal; give each shard its own");
        let mut file = open_exclusively(path).map_err(failed)?.ok_or_else(taken)?;
        let bytes = read(&file, path)?;
        let (mut finished, mut head) = (BTreeMap::new(), Vec::new());
        if is_unbegun(&bytes) {
            head = json_line(&Head {
                puzzlesat_journal: if identity.listed.is_some() { 2 } else { 1 },
                shard: shard.to_string(),
                of: identity.clone(),
            });
        } else {
            let contents = parse(&bytes).map_err(|why| refusal(path, why))?;
            if contents.shard != shard && contents.identity.is_same_instance(identity) {
                return Err(refusal(
                    path,
                    format!("this journal is of shard {}; give each shard its own", contents.shard),
                ));
            }
            check_same(path, &contents.identity, identity)?;
            finished = contents.finished;
        }
        let end = intact_length(&bytes) as u64;
        (file.set_len(end).and_then(|()| file.seek(io::SeekFrom::Start(end))))
            .and_then(|_| file.write_all(&head))
            .map_err(failed)?;
        Ok(Journal { path: path.to_owned(), file, synced: Instant::now(), finished })
    }

    pub fn record(&mut self, cube: usize, tally: &Tally) -> Result<()> {
        self.file
            .write_all(&json_line(&Line::new(cube, tally)))
            .map_err(|cause| Error::io(&self.path, cause))?;
        if self.synced.elapsed() >= SYNC_EVERY { self.sync() } else { Ok(()) }
    }

    pub fn sync(&mut self) -> Result<()> {
        self.synced = Instant::now();
        self.file.sync_data().map_err(|cause| Error::io(&self.path, cause))
    }
}

/// The sum of some journals.
#[derive(Clone, Debug)]
pub struct Merged {
    /// The total. While shards are missing, its status is partial and it has no figures.
    pub count: Count,
    /// What the first journal calls the instance.
    pub instance: String,
    /// The shards that are absent or unfinished, numbered as in the first journal.
    pub missing: Vec<Shard>,
}

/// Adds up journals of one count. No cube counts twice, and foreign journals are refused. An
/// empty file is a shard that has yet to begin.
pub fn merge(paths: &[impl AsRef<Path>]) -> Result<Merged> {
    let mut all: Option<Contents> = None;
    for path in paths.iter().map(AsRef::as_ref) {
        let file = File::open(path).map_err(|cause| Error::io(path, cause))?;
        let bytes = read(&file, path)?;
        if is_unbegun(&bytes) {
            continue;
        }
        let contents = parse(&bytes).map_err(|why| refusal(path, why))?;
        match &mut all {
            None => all = Some(contents),
            Some(all) => {
                check_same(path, &contents.identity, &all.identity)?;
                contents
                    .finished
                    .into_iter()
                    .try_for_each(|(cube, tally)| note(&mut all.finished, cube, tally))?;
            }
        }
    }
    let mut count = Count::new(Status::Partial, "merge", None);
    let Some(Contents { identity, shard, finished }) = all else {
        let instance = "empty journals".to_owned();
        return match paths {
            [] => Err(Error::refused("name the journals to merge")),
            _ => Ok(Merged { count, instance, missing: vec![Shard::WHOLE] }),
        };
    };
    let shard_of =
        |cube: usize| Shard { number: (cube % shard.of as usize) as u32 + 1, of: shard.of };
    let missing: BTreeSet<Shard> =
        (0..identity.cubes).filter(|cube| !finished.contains_key(cube)).map(shard_of).collect();
    if missing.is_empty() {
        let mut total = identity.zero();
        finished.values().for_each(|tally| total.add(tally));
        count = total.into_count(Status::Counted, "merge");
    }
    count.objective = identity.objective;
    Ok(Merged { count, instance: identity.about, missing: missing.into_iter().collect() })
}
