//! Refuses a job in which one file would replace another, however their paths are spelled.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use super::{Destination, destination};
use crate::input::file::file_and_sheet;
use crate::puzzle::{Error, Result};

/// What makes two paths one file.
#[derive(PartialEq)]
enum Identity {
    /// The device and inode, which hard links and redirections share too.
    #[cfg(unix)]
    Node(u64, u64),
    Path(PathBuf),
}

/// `None` for a pipe or a device, which nothing replaces.
fn identity(path: &Path) -> Option<Identity> {
    match path.metadata() {
        Ok(found) if !found.is_file() => None,
        #[cfg(unix)]
        Ok(found) => {
            use std::os::unix::fs::MetadataExt;
            Some(Identity::Node(found.dev(), found.ino()))
        }
        _ => match destination(path).ok()? {
            Destination::File(target) => Some(Identity::Path(target)),
            Destination::Stream => None,
        },
    }
}

/// `-` is standard input among `read`, and standard output among `written`.
pub fn refuse<'p>(
    read: impl IntoIterator<Item = &'p PathBuf>,
    written: impl IntoIterator<Item = &'p PathBuf>,
) -> Result<()> {
    let stdin = Path::new("/dev/stdin");
    let read =
        read.into_iter().map(|path| if path == "-" { stdin } else { file_and_sheet(path).0 });
    let mut taken: Vec<(Identity, String)> = Vec::new();
    taken.extend(
        read.filter(|path| path.exists())
            .filter_map(identity)
            .map(|file| (file, "the input".to_owned())),
    );
    let printed = LazyCell::new(|| identity(Path::new("/dev/stdout")));
    for path in written.into_iter().filter(|path| *path != "-") {
        let Some(file) = identity(path) else { continue };
        if let Some((_, other)) = taken.iter().find(|taken| taken.0 == file) {
            return Err(Error::refused(format!(
                "{} is {other}, and would be overwritten; name another file",
                path.display()
            )));
        }
        if printed.as_ref() == Some(&file) && !matches!(destination(path), Ok(Destination::Stream))
        {
            return Err(Error::refused(format!(
                "{} takes standard output as well; name another file",
                path.display()
            )));
        }
        taken.push((file, format!("the same file as {}", path.display())));
    }
    Ok(())
}
