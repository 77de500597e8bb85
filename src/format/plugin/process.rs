//! Finds a plug-in's executable, and runs it once for each request, within limits.

use super::protocol::is_word;
use crate::format::codec::MAX_MESSAGE_BYTES;
use anyhow::{Context, Result, bail, ensure};
use parking_lot::Mutex;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread::Builder;
use std::time::{Duration, Instant};

const TIMEOUT_VARIABLE: &str = "SCHEMACTL_PLUGIN_TIMEOUT";
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);
const MAX_STDERR_BYTES: u64 = 1000;

pub struct Program {
    pub name: String,
    path: Option<PathBuf>,
    /// When it last ran out of time.
    timed_out: Mutex<Option<Instant>>,
}

impl Program {
    /// Looks for a format's program on `PATH`. Relative entries are skipped, since they would let the files that are
    /// being checked bring their own program.
    pub fn locate(format: &str) -> Self {
        let name = format!("schemactl-format-{format}");
        let path = std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())
            .filter(|folder| folder.is_absolute())
            .map(|folder| folder.join(format!("{name}{}", std::env::consts::EXE_SUFFIX)))
            .find(|path| is_executable(path));
        Self { name, path, timed_out: Mutex::default() }
    }

    /// Returns a format's program only if it is installed.
    pub fn find(format: &str) -> Option<Self> {
        if !is_word(format) {
            return None;
        }
        Some(Self::locate(format)).filter(|program| program.path.is_some())
    }

    /// Runs the program with a request on its standard input, and returns its standard output.
    pub fn run(&self, request: Vec<u8>) -> Result<Vec<u8>> {
        let path = self.path.as_ref().context("it is not on PATH; install it")?;
        let limit = timeout()?;
        let timed_out = || self.timed_out.lock();
        let timeout_message = || format!("it took longer than {limit:?}; {TIMEOUT_VARIABLE} sets the seconds");
        // One that hangs is left alone for a while, or else each of many files would wait for it in turn.
        ensure!(timed_out().is_none_or(|when| when.elapsed() > limit), timeout_message());
        let mut command = Command::new(path);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().with_context(|| format!("cannot start {}", path.display()))?;
        let reply = exchange(&mut child, request, Instant::now() + limit);
        let _ = child.kill().and_then(|()| child.wait());
        reply?.with_context(|| {
            *timed_out() = Some(Instant::now());
            timeout_message()
        })
    }
}

fn timeout() -> Result<Duration> {
    let Some(given) = std::env::var_os(TIMEOUT_VARIABLE).filter(|given| !given.is_empty()) else {
        return Ok(DEFAULT_TIMEOUT);
    };
    let seconds =
        given.to_str().and_then(|text| text.parse().ok()).filter(|seconds| (0.001..=86400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).with_context(|| format!("{TIMEOUT_VARIABLE} must be seconds, up to 86400"))
}

/// Sends the request and returns the reply, or `None` if time ran out. No thread is joined, since a process that the
/// plug-in left behind may hold its pipes.
fn exchange(child: &mut Child, request: Vec<u8>, deadline: Instant) -> Result<Option<Vec<u8>>> {
    let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
    let ((mut stdin, stdout), mut stderr) = pipes.context("it has no pipes")?;
    // It may answer without reading to the end.
    Builder::new().spawn(move || drop(stdin.write_all(&request)))?;
    let reply = in_background(move || read_at_most(stdout, MAX_MESSAGE_BYTES as u64 + 1))?;
    let error_output = in_background(move || {
        let kept = read_at_most(&mut stderr, MAX_STDERR_BYTES);
        std::io::copy(&mut stderr, &mut std::io::sink()).and(kept)
    })?;
    let Ok(reply) = reply.recv_timeout(deadline.saturating_duration_since(Instant::now())) else { return Ok(None) };
    let reply = reply.context("cannot read its reply")?;
    ensure!(reply.len() <= MAX_MESSAGE_BYTES, "its reply is larger than the limit of {} MiB", MAX_MESSAGE_BYTES >> 20);
    let mut pause = Duration::from_micros(50);
    let status = loop {
        match child.try_wait()? {
            Some(status) => break status,
            None if Instant::now() >= deadline => return Ok(None),
            None => std::thread::sleep(pause),
        }
        pause = (pause * 2).min(Duration::from_millis(20));
    };
    if !status.success() {
        let said = error_output.recv_timeout(Duration::from_secs(1)).ok().and_then(Result::ok).unwrap_or_default();
        let said = String::from_utf8_lossy(&said).split_whitespace().collect::<Vec<_>>().join(" ");
        bail!("it ended with {status}{}{said}", if said.is_empty() { "" } else { ", and said: " });
    }
    Ok(Some(reply))
}

fn in_background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<Receiver<T>> {
    let (sender, receiver) = channel();
    Builder::new().spawn(move || drop(sender.send(work())))?;
    Ok(receiver)
}

fn read_at_most(pipe: impl Read, limit: u64) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    pipe.take(limit).read_to_end(&mut bytes).map(|_| bytes)
}

fn is_executable(path: &Path) -> bool {
    let Ok(found) = path.metadata() else { return false };
    #[cfg(unix)]
    if std::os::unix::fs::PermissionsExt::mode(&found.permissions()) & 0o111 == 0 {
        return false;
    }
    found.is_file()
}
