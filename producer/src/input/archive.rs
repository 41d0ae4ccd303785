//! The files in a zip archive. They are unpacked as they are read, and never onto the disk.

use std::{
    fs::File,
    io::{self, BufReader, PipeReader, Read},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    thread::{self, JoinHandle},
};

use zip::ZipArchive;

use super::folder;

type Zip = ZipArchive<BufReader<File>>;

/// The archive that was read last. Opening one reads its whole list of files, and a folder can
/// have more archives than a process may keep open.
static LAST: Mutex<Option<(Arc<PathBuf>, Zip)>> = Mutex::new(None);

#[derive(Clone, Debug)]
pub struct Member {
    archive: Arc<PathBuf>,
    index: usize,
    pub name: String,
    pub size: u64,
}

/// In the order of their names. `None` for a file that is no zip archive.
pub fn members(path: &Path) -> io::Result<Option<Vec<Member>>> {
    let mut head = Vec::new();
    File::open(path)?.take(4).read_to_end(&mut head)?;
    if !matches!(head[..], [b'P', b'K', 3, 4] | [b'P', b'K', 5, 6]) {
        return Ok(None);
    }
    let (archive, mut zip, mut members) = (Arc::new(path.to_owned()), open(path)?, Vec::new());
    for index in 0..zip.len() {
        let file = zip.by_index_raw(index)?;
        let name = file.name()?.to_string();
        if file.is_file() && !name.split('/').any(|part| part != "." && folder::is_left_out(part)) {
            members.push(Member { archive: archive.clone(), index, name, size: file.size() });
        }
    }
    members.sort_by(|one, other| one.name.cmp(&other.name));
    Ok(Some(members))
}

fn open(path: &Path) -> io::Result<Zip> {
    Ok(ZipArchive::new(BufReader::new(File::open(path)?))?)
}

impl Member {
    /// The library's reader borrows its archive, so a thread holds both and fills a pipe.
    pub fn open(&self) -> io::Result<Unpacking> {
        let ((pipe, mut writer), Member { archive, index, .. }) = (io::pipe()?, self.clone());
        let thread = thread::spawn(move || {
            let last = || LAST.lock().unwrap_or_else(PoisonError::into_inner);
            let kept = last().take().filter(|(path, _)| Arc::ptr_eq(path, &archive));
            let mut zip = kept.map_or_else(|| open(&archive), |(_, zip)| Ok(zip))?;
            let copied = io::copy(&mut zip.by_index(index)?, &mut writer);
            last().replace((archive, zip));
            copied
        });
        Ok(Unpacking { pipe, thread: Some(thread) })
    }
}

pub struct Unpacking {
    pipe: PipeReader,
    thread: Option<JoinHandle<io::Result<u64>>>,
}

impl Read for Unpacking {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.pipe.read(buffer)?;
        if let Some(thread) = self.thread.take_if(|_| count == 0 && !buffer.is_empty()) {
            thread.join().map_err(|_| io::Error::other("unpacking it crashed"))??;
        }
        Ok(count)
    }
}
