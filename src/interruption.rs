//! Lets work that must be undone see a signal, instead of being ended by it.

use anyhow::Result;
use std::sync::OnceLock;

/// The error of work that a signal has stopped.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("interrupted by signal {signal}")]
pub struct Interrupted {
    signal: u8,
}

impl Interrupted {
    /// Returns the status that a shell reports for a process that the signal ended.
    pub fn exit_status(self) -> u8 {
        128 + self.signal
    }
}

/// Records the first signal that arrives during [`Self::watch`].
#[derive(Default)]
pub struct Interruption(OnceLock<Interrupted>);

impl Interruption {
    /// Fails once a signal has come.
    pub fn check(&self) -> Result<()> {
        match self.0.get() {
            Some(&interrupted) => Err(interrupted.into()),
            None => Ok(()),
        }
    }

    /// Does `work`, which calls [`Self::check`] between its steps. The first SIGINT, SIGTERM or SIGHUP runs `undo` on
    /// another thread, since `work` may be waiting for a server. From here on, these signals do not end the process.
    pub fn watch(&self, undo: impl FnOnce() + Send, work: impl FnOnce() -> Result<()>) -> Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
        let signal = {
            let _context = runtime.enter();
            first_signal()?
        };
        let (is_working, work_ended) = tokio::sync::oneshot::channel::<()>();
        let wait = move || {
            let signal = runtime.block_on(async {
                tokio::select! { signal = signal => Some(signal), _ = work_ended => None }
            });
            if let Some(signal) = signal {
                self.0.get_or_init(|| Interrupted { signal });
                undo();
            }
        };
        let outcome = std::thread::scope(|scope| {
            let _is_working = is_working;
            std::thread::Builder::new().spawn_scoped(scope, wait)?;
            work()
        });
        // What `undo` changed may have failed the step that was under way, so the signal is the cause to report.
        self.check().and(outcome)
    }
}

#[cfg(unix)]
fn first_signal() -> Result<impl Future<Output = u8> + Send> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let mut hangup = if ignores_hangup() { None } else { Some(signal(SignalKind::hangup())?) };
    Ok(async move {
        let number = tokio::select! {
            _ = interrupt.recv() => libc::SIGINT,
            _ = terminate.recv() => libc::SIGTERM,
            Some(()) = async { hangup.as_mut()?.recv().await } => libc::SIGHUP,
        };
        number as u8
    })
}

/// Returns whether SIGHUP is ignored, as under `nohup`, where the work is meant to outlive its terminal.
#[cfg(unix)]
fn ignores_hangup() -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and without a new action the call only fills in the current one.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(windows)]
fn first_signal() -> Result<impl Future<Output = u8> + Send> {
    const SIGINT: u8 = 2;
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
        SIGINT
    })
}
