use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use atomic_write_file::{AtomicWriteFile, OpenOptions};

use crate::{AtPath, Error, Result, private};

/// Reads a file of at most `limit` bytes, without ever holding more than that.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // Opening a pipe would wait for a writer, perhaps for ever.
    if !fs::metadata(path).at("read", path)?.is_file() {
        return Err(io::Error::other("it is not a file")).at("read", path);
    }
    File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)).at("read", path)?;
    if bytes.len() as u64 > limit {
        return Err(Error::TooLarge { path: path.to_owned(), limit });
    }
    Ok(bytes)
}

/// The last `limit` bytes of a file that keeps growing, unless it cannot be read or is a pipe, which would block.
pub fn read_tail(path: &Path, limit: u64) -> Option<Vec<u8>> {
    let length = path.metadata().ok().filter(|file| file.is_file())?.len();
    let (mut file, mut bytes) = (File::open(path).ok()?, Vec::with_capacity(length.min(limit) as usize));
    file.seek(SeekFrom::Start(length.saturating_sub(limit))).ok()?;
    file.take(limit).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

/// Reads a text file of at most `limit` bytes. See [`decode`].
pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    decode(&read_bytes(path, limit)?).ok_or_else(|| Error::NotText(path.to_owned()))
}

/// The text in `bytes`, with no byte order mark and with `\n` line ends, or `None` if they are not text.
pub fn decode(bytes: &[u8]) -> Option<String> {
    // Nearly every file is UTF-8, and the standard library is optimised in every build.
    let (text, _, malformed) = match str::from_utf8(bytes) {
        Ok(text) => (text.strip_prefix('\u{feff}').unwrap_or(text).into(), encoding_rs::UTF_8, false),
        Err(_) => encoding_rs::UTF_8.decode(bytes),
    };
    (!malformed && !text.contains('\0')).then(|| text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Replaces a file in one step, so that a reader or a crash sees the old content or the new, and never a mix.
pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    replace(path, content.as_ref(), |folder| fs::create_dir_all(folder), &AtomicWriteFile::options()).at("write", path)
}

/// As [`write`], but a new file, and the folders that are made for it, are for their owner alone.
pub fn write_private(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    #[cfg_attr(not(unix), expect(unused_mut, reason = "there are no modes to set"))]
    let mut options = AtomicWriteFile::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, private::FILE_MODE);
    replace(path, content.as_ref(), private::create_folder, &options).at("write", path)
}

fn replace(
    path: &Path,
    content: &[u8],
    create_folder: fn(&Path) -> io::Result<()>,
    options: &OpenOptions,
) -> io::Result<()> {
    // A rename would replace a symbolic link, and cut the file off from the folder that the user syncs.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if fs::metadata(&path).is_ok_and(|file| file.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    path.parent().map_or(Ok(()), create_folder)?;
    let mut file = options.open(&path)?;
    file.write_all(content)?;
    file.commit()
}

/// `path` below `root`, spelt with `/` on every system.
pub fn slashed(root: &Path, path: &Path) -> String {
    let parts: Vec<_> = below(root, path).iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/")
}

/// What a walk finds begins with the very text of its root, which is far quicker to see than to compare each part.
fn below<'a>(root: &Path, path: &'a Path) -> &'a Path {
    let rest = path.to_str().zip(root.to_str()).and_then(|(path, root)| path.strip_prefix(root));
    match rest.filter(|rest| rest.starts_with(std::path::MAIN_SEPARATOR) && !root.as_os_str().is_empty()) {
        Some(rest) => Path::new(rest.trim_start_matches(std::path::MAIN_SEPARATOR)),
        None => path.strip_prefix(root).unwrap_or(path),
    }
}
