//! A progress bar for long work, on a terminal only.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

static IS_WANTED: AtomicBool = AtomicBool::new(false);

/// Work that ends sooner would only flicker.
const PATIENCE: Duration = Duration::from_millis(300);

pub fn enable() {
    IS_WANTED.store(true, Ordering::Relaxed);
}

/// Clears itself when dropped.
pub struct Progress {
    bar: Option<ProgressBar>,
    is_shown: AtomicBool,
}

impl Progress {
    pub fn new(doing: &'static str, steps: usize) -> Self {
        let bar = IS_WANTED.load(Ordering::Relaxed).then(|| {
            let style =
                ProgressStyle::with_template("{msg} [{bar:30}] {pos}/{len}").unwrap_or(ProgressStyle::default_bar());
            ProgressBar::with_draw_target(Some(steps as u64), ProgressDrawTarget::hidden())
                .with_style(style.progress_chars("=> "))
                .with_message(doing)
                .with_finish(ProgressFinish::AndClear)
        });
        Self { bar, is_shown: AtomicBool::new(false) }
    }

    pub fn step(&self) {
        let Some(bar) = &self.bar else { return };
        if bar.elapsed() > PATIENCE && !self.is_shown.swap(true, Ordering::Relaxed) {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.inc(1);
    }
}
