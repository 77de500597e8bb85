//! Threads, started only when there is enough work to pay for them.

use rayon::prelude::*;
use std::sync::OnceLock;

/// Parsers and walks recurse up to the nesting limit. Only the pages in use cost memory.
pub const STACK_BYTES: usize = 256 << 20;

const WORTH_THREADS: usize = 8;

/// Maps in parallel, keeping the order.
pub fn map<T: Sync, U: Send>(items: &[T], each: impl Fn(&T) -> U + Sync) -> Vec<U> {
    static POOL: OnceLock<Option<rayon::ThreadPool>> = OnceLock::new();
    let start = || rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build().ok();
    if items.len() >= WORTH_THREADS
        && let Some(pool) = POOL.get_or_init(start)
    {
        return pool.install(|| items.par_iter().map(&each).collect());
    }
    items.iter().map(each).collect()
}
