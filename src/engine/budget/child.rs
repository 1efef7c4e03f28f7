//! Work that cannot be interrupted, run in a child process that can be killed.
//!
//! The child is a fork and not a second program, because a library cannot know which program it is
//! part of. It computes, sends its result as JSON, and ends without running any destructor.

#![allow(unsafe_code, reason = "the standard library cannot fork")]

use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Budget, Limit};

const TICK: Duration = Duration::from_millis(10);
/// A child that knows the deadline has this long after it to hand over its best result.
const GRACE: Duration = Duration::from_millis(500);
/// The child closes the descriptors below this, so that it holds no lock or pipe of its parent's.
const INHERITED_DESCRIPTORS: i32 = 1024;

impl Budget {
    /// The result of `work`, or `None` if the budget was spent first. The child has only the calling
    /// thread, so `work` must take no lock that another thread may hold, and must not print.
    pub fn in_child_process<T: Serialize + DeserializeOwned>(
        &self,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<Option<T>> {
        if self.is_spent() {
            return Ok(None);
        }
        let (mut ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(TICK))?;
        let parent = std::process::id();
        // SAFETY: the child runs only `serve`, which never returns to the caller's code.
        let child = match unsafe { libc::fork() } {
            -1 => return Err(io::Error::last_os_error()).context("cannot start a process"),
            0 => serve(&theirs, parent, work),
            id => Child(id),
        };
        drop(theirs);
        let _meter = self.meter_fork(child.0 as u32);
        let Some(reply) = self.receive(&mut ours)? else { return Ok(None) };
        match serde_json::from_slice::<Result<T, String>>(&reply) {
            Ok(result) => result.map(Some).map_err(|message| anyhow!(message)),
            Err(_) if self.is_spent() => Ok(None),
            Err(_) => Err(child.cause_of_death()),
        }
    }

    fn receive(&self, stream: &mut UnixStream) -> Result<Option<Vec<u8>>> {
        let is_in_grace = || self.deadline().is_some_and(|it| Instant::now() < it + GRACE);
        let mut reply = Vec::new();
        while self.reached().is_none_or(|limit| limit == Limit::Time && is_in_grace()) {
            match stream.read_to_end(&mut reply) {
                Ok(_) => return Ok(Some(reply)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(None)
    }
}

fn serve<T: Serialize>(stream: &UnixStream, parent: u32, work: impl FnOnce() -> Result<T>) -> ! {
    // SAFETY: plain system calls. The objects that own these descriptors are never used again.
    unsafe {
        // Ends with its parent, even if that is killed.
        #[cfg(target_os = "linux")]
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
        for descriptor in (0..INHERITED_DESCRIPTORS).filter(|&it| it != stream.as_raw_fd()) {
            libc::close(descriptor);
        }
    }
    if std::os::unix::process::parent_id() == parent {
        let result = catch_unwind(AssertUnwindSafe(work));
        let result = result.unwrap_or_else(|_| Err(anyhow!("a solver's process panicked")));
        let mut out = BufWriter::new(stream);
        // If this fails, the parent has gone or will see that the reply is cut off.
        let _ = serde_json::to_writer(&mut out, &result.map_err(|error| format!("{error:#}")));
        let _ = out.flush();
    }
    // SAFETY: ends the child at once, so that nothing of its parent's is flushed or removed twice.
    unsafe { libc::_exit(0) }
}

/// Dropping it kills the process, and waits until it has gone.
struct Child(libc::pid_t);

impl Child {
    fn wait(&self) -> i32 {
        let mut status = 0;
        // SAFETY: `status` is a valid place for the result.
        while unsafe { libc::waitpid(self.0, &raw mut status, 0) } == -1
            && io::Error::last_os_error().kind() == ErrorKind::Interrupted
        {}
        status
    }

    /// Short of a crash, only a lack of memory ends a child before it replies: the system kills it,
    /// or it aborts or exits when it is refused any.
    fn cause_of_death(self) -> anyhow::Error {
        match ExitStatus::from_raw(std::mem::ManuallyDrop::new(self).wait()).signal() {
            None | Some(libc::SIGKILL | libc::SIGABRT) => Limit::Memory.into(),
            Some(signal) => anyhow!("a solver's process ended with signal {signal}, and no answer"),
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        // SAFETY: the process has not been waited for, so its id still names it.
        unsafe { libc::kill(self.0, libc::SIGKILL) };
        self.wait();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::*;
    use crate::engine::budget::Allowed;

    #[test]
    fn results_and_errors_come_back_from_the_child() {
        let budget = Budget::unlimited();
        assert_eq!(budget.in_child_process(|| Ok(vec![0.5, 3.0])).unwrap(), Some(vec![0.5, 3.0]));
        let failed = budget.in_child_process::<()>(|| Err(anyhow!("no rows")));
        assert_eq!(failed.unwrap_err().to_string(), "no rows");
    }

    #[test]
    fn a_child_that_never_asks_is_stopped() {
        let time = Some(Duration::from_millis(50));
        let allowed =
            Allowed { time, memory: None, disk: None, interrupt: &AtomicBool::new(false) };
        let ended = Budget::spend(allowed, |budget| {
            let result = budget.in_child_process::<()>(|| {
                loop {
                    std::thread::sleep(TICK);
                }
            });
            Ok((result?, budget.reached()))
        });
        assert_eq!(ended.unwrap(), (None, Some(Limit::Time)));
    }
}
