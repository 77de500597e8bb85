//! Connections, limits and stopping. The store's work is done on threads that may block.

use super::Options;
use super::api::{self, Call};
use super::reply::{Answer, STORE_FAILED, refuse, response};
use crate::app::registry::client::RegistryClient;
use crate::model::MAX_FILE_BYTES;
use crate::model::words::shorten;
use crate::parallel::WORKER_STACK_BYTES;
use crate::report::printable;
use anyhow::{Context, Result, ensure};
use axum::Router;
use axum::body::HttpBody;
use axum::extract::{Request, State};
use axum::http::Uri;
use axum::http::header::{ACCEPT, CONTENT_LENGTH, CONTENT_TYPE};
use axum::response::Response;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use parking_lot::Mutex;
use std::io::Write;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::time::timeout;

const WORKERS: usize = 4;
/// In bytes. Only as many larger bodies are held at once as there are workers.
const SMALL_BODY: u64 = 256 << 10;
const LONGEST_LOGGED_PATH: usize = 500;
/// How long requests that are under way get when the server stops.
const GRACE: Duration = Duration::from_secs(5);

struct Shared {
    options: Options,
    idle: Mutex<Vec<RegistryClient>>,
    /// Writers wait here, without a thread, and not in SQLite's polling.
    turn_to_write: tokio::sync::Mutex<()>,
    room_for_large_bodies: Arc<Semaphore>,
}

/// Calls `ready` once it listens, and returns on SIGTERM or an interrupt.
pub fn serve(options: Options, ready: impl FnOnce(SocketAddr, &str)) -> Result<()> {
    let address = options.address;
    ensure!(
        address.ip().is_loopback() || options.credential.is_set(),
        "{address} can be reached from other machines; set SCHEMACTL_SERVE_TOKEN, \
         or SCHEMACTL_SERVE_USERNAME and SCHEMACTL_SERVE_PASSWORD"
    );
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(WORKERS)
        .thread_stack_size(WORKER_STACK_BYTES)
        .build()?;
    let served = runtime.block_on(async {
        let listener = TcpListener::bind(address)
            .await
            .with_context(|| format!("cannot listen on {address}; choose another with --listen"))?;
        let (client, stop) = ((options.open)()?, stop_signal()?);
        client.refresh()?;
        ready(listener.local_addr()?, client.registry.label());
        let shared = Shared {
            options,
            idle: Mutex::new(vec![client]),
            turn_to_write: Default::default(),
            room_for_large_bodies: Arc::new(Semaphore::new(WORKERS)),
        };
        accept(listener, Arc::new(shared), stop).await;
        Ok(())
    });
    runtime.shutdown_timeout(GRACE);
    served
}

#[cfg(unix)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! { _ = terminate.recv() => {}, _ = interrupt.recv() => {} }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

async fn accept(listener: TcpListener, shared: Arc<Shared>, stop: impl Future<Output = ()>) {
    let (mut http, connections, mut stop) =
        (hyper::server::conn::http1::Builder::new(), GracefulShutdown::new(), std::pin::pin!(stop));
    http.timer(TokioTimer::new()).header_read_timeout(shared.options.patience);
    let service = TowerToHyperService::new(Router::new().fallback(handle).with_state(shared));
    loop {
        match tokio::select! { accepted = listener.accept() => accepted, () = &mut stop => break } {
            Ok((stream, _)) => {
                let _ = stream.set_nodelay(true);
                tokio::spawn(connections.watch(http.serve_connection(TokioIo::new(stream), service.clone())));
            }
            // Too many are open, and some will close.
            Err(_) => tokio::time::sleep(Duration::from_millis(50)).await,
        }
    }
    drop(listener);
    let _ = timeout(GRACE, connections.shutdown()).await;
}

async fn handle(State(shared): State<Arc<Shared>>, request: Request) -> Response {
    let path = |uri: &Uri| printable(&shorten(uri.path(), LONGEST_LOGGED_PATH));
    let line = shared.options.logs_requests.then(|| format!("{} {}", request.method(), path(request.uri())));
    let response = response(answer(shared, request).await);
    if let Some(line) = line {
        // A log that nobody reads any more must not cost the client its reply.
        let _ = writeln!(std::io::stderr(), "{line}: {}", response.status().as_u16());
    }
    response
}

async fn answer(shared: Arc<Shared>, request: Request) -> Answer {
    let (head, body) = request.into_parts();
    shared.options.credential.admit(&head.headers)?;
    let header = |name| head.headers.get(name).map(|value| value.to_str().unwrap_or_default());
    if header(ACCEPT).is_some_and(|accept| !["json", "*/*", "application/*"].iter().any(|part| accept.contains(part))) {
        return Err(refuse(406, "replies are JSON"));
    }
    let too_large = || refuse(413, format!("a body may have up to {} MiB", MAX_FILE_BYTES >> 20));
    if header(CONTENT_LENGTH).is_some_and(|length| length.parse().is_ok_and(|length: usize| length > MAX_FILE_BYTES)) {
        return Err(too_large());
    }
    let is_small = body.size_hint().upper().is_some_and(|length| length <= SMALL_BODY);
    let room = if is_small { None } else { Arc::clone(&shared.room_for_large_bodies).acquire_owned().await.ok() };
    let body = timeout(shared.options.patience, axum::body::to_bytes(body, MAX_FILE_BYTES))
        .await
        .map_err(|_| refuse(408, "the body came too slowly"))?
        .map_err(|_| too_large())?;
    if !body.is_empty()
        && header(CONTENT_TYPE)
            .is_some_and(|kind| !kind.contains("json") && !kind.starts_with("application/octet-stream"))
    {
        return Err(refuse(415, "send JSON, with the content type application/json"));
    }
    let call = Call::new(head.method, &head.uri, body)?;
    let _turn = if call.writes() { Some(shared.turn_to_write.lock().await) } else { None };
    let worker = Arc::clone(&shared);
    let work = move || {
        let _room = room;
        worker.work(&call)
    };
    tokio::task::spawn_blocking(work).await.unwrap_or_else(|_| Err(refuse(STORE_FAILED, "this is a bug in schemactl")))
}

impl Shared {
    fn work(&self, call: &Call) -> Answer {
        let idle = || self.idle.lock();
        let spare = idle().pop();
        let client = spare.map_or_else(&self.options.open, Ok)?;
        let answer = api::answer(&client, &self.options, call);
        // The next request then sees what other processes have written, and they wait for no lock.
        client.refresh()?;
        idle().push(client);
        answer
    }
}
