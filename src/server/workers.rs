//! Runs the work of each request on a thread that may block, with a connection to the store of its own.

use super::Options;
use super::reply::{Answer, SERVER_FAILED, refuse};
use crate::app::registry::client::RegistryClient;
use parking_lot::Mutex;
use std::sync::Arc;

/// How many requests are worked on at once.
pub const WORKER_COUNT: usize = 4;

/// Whether a request may change the store.
#[derive(Clone, Copy)]
pub enum StoreAccess {
    Read,
    Write,
}

pub struct Workers {
    pub options: Options,
    idle_clients: Mutex<Vec<RegistryClient>>,
    /// Writers wait here, without a thread, and not in SQLite's polling.
    write_lock: tokio::sync::Mutex<()>,
}

impl Workers {
    /// Starts with one connection to the store. More are opened when requests overlap.
    pub fn new(options: Options, client: RegistryClient) -> Self {
        Self { options, idle_clients: Mutex::new(vec![client]), write_lock: Default::default() }
    }

    /// Runs `work` on a worker thread and returns its answer. Writers take turns.
    pub async fn run(
        self: Arc<Self>,
        access: StoreAccess,
        work: impl FnOnce(&RegistryClient, &Options) -> Answer + Send + 'static,
    ) -> Answer {
        let _write_guard = match access {
            StoreAccess::Read => None,
            StoreAccess::Write => Some(self.write_lock.lock().await),
        };
        let workers = Arc::clone(&self);
        let finished = tokio::task::spawn_blocking(move || workers.with_client(work)).await;
        finished.unwrap_or_else(|_| Err(refuse(SERVER_FAILED, "this is a bug in schemactl")))
    }

    /// Lends `work` an idle connection, or a new one if all are in use.
    fn with_client(&self, work: impl FnOnce(&RegistryClient, &Options) -> Answer) -> Answer {
        let idle = self.idle_clients.lock().pop();
        let client = match idle {
            Some(client) => client,
            None => (self.options.open)()?,
        };
        let answer = work(&client, &self.options);
        // The next request then sees what other processes have written, and they wait for no lock.
        client.release()?;
        self.idle_clients.lock().push(client);
        answer
    }
}
