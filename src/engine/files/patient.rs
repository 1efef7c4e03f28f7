//! A file whose reads and writes wait only for as long as a budget lasts.
//!
//! A pipe or a terminal can keep an ordinary read or write waiting for ever, and a signal only sets
//! a flag. So each call first asks the system, a moment at a time, whether it would have to wait.

use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::fs::{FileTypeExt, OpenOptionsExt};
use std::path::Path;
use std::time::Duration;

use crate::engine::budget::Budget;

const TICK: Duration = Duration::from_millis(20);
/// The most to read between two looks at the budget.
const READ_BYTES: usize = 4 << 20;

pub(super) struct Patient<'a> {
    file: File,
    budget: &'a Budget,
    /// A file on a disk is always ready.
    is_regular: bool,
    bytes_read: usize,
}

impl<'a> Patient<'a> {
    fn new(file: File, budget: &'a Budget) -> io::Result<Self> {
        Ok(Self { is_regular: file.metadata()?.is_file(), file, budget, bytes_read: 0 })
    }

    /// Standard input or output, without the buffer that would hide what is ready.
    pub fn standard(stream: impl AsFd, budget: &'a Budget) -> io::Result<Self> {
        Self::new(stream.as_fd().try_clone_to_owned()?.into(), budget)
    }

    pub fn reader(path: &Path, budget: &'a Budget) -> io::Result<Self> {
        Self::open(File::options().read(true), path, budget)
    }

    pub fn appender(path: &Path, budget: &'a Budget) -> io::Result<Self> {
        Self::open(File::options().append(true), path, budget)
    }

    /// Without `O_NONBLOCK`, merely opening a named pipe waits for its other end.
    fn open(options: &mut OpenOptions, path: &Path, budget: &'a Budget) -> io::Result<Self> {
        let is_pipe = || path.metadata().is_ok_and(|it| it.file_type().is_fifo());
        loop {
            match options.custom_flags(libc::O_NONBLOCK).open(path) {
                // The pipe has no reader yet.
                Err(error) if error.raw_os_error() == Some(libc::ENXIO) && is_pipe() => {
                    budget.check().map_err(io::Error::other)?;
                    std::thread::sleep(TICK);
                }
                opened => return Self::new(opened?, budget),
            }
        }
    }

    pub fn size(&self) -> io::Result<u64> {
        Ok(self.file.metadata()?.len())
    }

    /// Does `transfer` once the file is ready for `event`. What needs no wait is done even after a
    /// limit, so that a command with no time left can still read its question.
    #[allow(unsafe_code, reason = "the standard library cannot poll")]
    fn when_ready(
        &mut self,
        event: i16,
        mut transfer: impl FnMut(&mut File) -> io::Result<usize>,
    ) -> io::Result<usize> {
        let mut watched = libc::pollfd { fd: self.file.as_raw_fd(), events: event, revents: 0 };
        loop {
            // SAFETY: `watched` is one valid entry, and its descriptor is open.
            let poll = unsafe { libc::poll(&raw mut watched, 1, TICK.as_millis() as i32) };
            if poll > 0 {
                match transfer(&mut self.file) {
                    Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                    done => return done,
                }
            }
            self.budget.check().map_err(io::Error::other)?;
        }
    }
}

impl Read for Patient<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.bytes_read >= READ_BYTES {
            self.budget.check().map_err(io::Error::other)?;
        }
        let most = buffer.len().min(READ_BYTES);
        let count = self.when_ready(libc::POLLIN, |file| file.read(&mut buffer[..most]))?;
        self.bytes_read += count;
        Ok(count)
    }
}

impl Write for Patient<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // A pipe that is ready promises room for only this much.
        let most = if self.is_regular { bytes.len() } else { bytes.len().min(libc::PIPE_BUF) };
        self.when_ready(libc::POLLOUT, |file| file.write(&bytes[..most]))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
