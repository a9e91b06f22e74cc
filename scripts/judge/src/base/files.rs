//! File operations that leave nothing half done.

use super::error::{Context, Result};
use std::io::{ErrorKind, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::{env, fs};

pub fn folder_of(file: &Path) -> &Path {
    match file.parent() {
        Some(parent) if !parent.as_os_str().is_empty() => parent,
        _ => Path::new("."),
    }
}

/// Gives the device and the inode of the file that a path leads to, by any links.
pub fn identity(file: &Path) -> Option<(u64, u64)> {
    file.metadata().map(|file| (file.dev(), file.ino())).ok()
}

pub fn is_same_file(first: &Path, second: &Path) -> bool {
    identity(first).is_some_and(|first| Some(first) == identity(second))
}

pub fn read(file: &Path) -> Result<Vec<u8>> {
    fs::read(file).cannot("read", file)
}

pub fn create_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).cannot("create", folder)
}

/// Replaces a file in one step, so that a reader sees the old content or the new.
pub fn replace(file: &Path, content: &[u8]) -> Result<()> {
    let scratch = Scratch::inside(folder_of(file))?;
    let draft = scratch.join("draft");
    fs::write(&draft, content).cannot("write", file)?;
    if let Ok(old) = fs::metadata(file) {
        fs::set_permissions(&draft, old.permissions()).cannot("write", file)?;
    }
    fs::rename(&draft, file).cannot("write", file)
}

/// Gives a file a second name, which lasts when the first is replaced.
pub fn link_or_copy(file: &Path, name: &Path) -> std::io::Result<()> {
    // macOS sometimes kills a program that is started through a fresh hard link.
    let is_linked = !cfg!(target_os = "macos") && fs::hard_link(file, name).is_ok();
    if !is_linked && !name.exists() {
        fs::copy(file, name)?;
    }
    Ok(())
}

/// A new, hidden, private folder that is removed when it is dropped.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> Result<Self> {
        Self::inside(&env::temp_dir())
    }

    pub fn inside(parent: &Path) -> Result<Self> {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        let parent = fs::canonicalize(parent).cannot("write in", parent)?;
        loop {
            let number = NEXT.fetch_add(1, Ordering::Relaxed);
            let path = parent.join(format!(".judge-{}-{number}", std::process::id()));
            match fs::DirBuilder::new().mode(0o700).create(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                created => return created.cannot("write in", &parent).map(|()| Self(path)),
            }
        }
    }

    /// Gives the id of the process that made the folder of this name, if it is one of these.
    pub fn owner(name: &str) -> Option<u32> {
        let (pid, number) = name.strip_prefix(".judge-")?.split_once('-')?;
        number.parse::<u32>().and(pid.parse()).ok()
    }
}

impl std::ops::Deref for Scratch {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

/// Opens a new file in place of an old one. Some file systems write a file to disk at once when it
/// is truncated and filled again.
pub fn create_anew(file: &Path) -> Result<fs::File> {
    if fs::metadata(file).is_ok_and(|old| old.is_file() && old.len() > 0) {
        let _ = fs::remove_file(file);
    }
    fs::File::create(file).cannot("write", file)
}

pub fn write_anew(file: &Path, content: &[u8]) -> Result<()> {
    create_anew(file)?.write_all(content).cannot("write", file)
}

pub fn absolute(path: &Path) -> Result<PathBuf> {
    Ok(env::current_dir().cannot("read", ".")?.join(path))
}

/// Fails if the disk has no room for so many bytes. A full one makes a program crash or lose its output.
pub fn check_room(folder: &Path, bytes: usize) -> Result<()> {
    let probe = folder.join("room");
    let written = fs::write(&probe, vec![0; bytes]);
    let _ = fs::remove_file(&probe);
    written.cannot("write in", folder)
}
