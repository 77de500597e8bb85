//! Accepts connections until the process is told to stop.

use super::Options;
use super::routes;
use super::workers::{WORKER_COUNT, Workers};
use crate::parallel::WORKER_STACK_BYTES;
use anyhow::{Context, Result, ensure};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::TcpListener;
use tokio::time::timeout;

/// How long requests that are under way get when the server stops.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(5);

/// Serves until SIGTERM or an interrupt. Calls `ready` with the address and the store's label once it listens.
pub fn serve(options: Options, ready: impl FnOnce(SocketAddr, &str)) -> Result<()> {
    let address = options.address;
    ensure!(
        address.ip().is_loopback() || options.credential.is_set(),
        "{address} can be reached from other machines; set SCHEMACTL_SERVE_TOKEN, \
         or SCHEMACTL_SERVE_USERNAME and SCHEMACTL_SERVE_PASSWORD"
    );
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(WORKER_COUNT)
        .thread_stack_size(WORKER_STACK_BYTES)
        .build()?;
    let served = runtime.block_on(async {
        let listener = TcpListener::bind(address)
            .await
            .with_context(|| format!("cannot listen on {address}; choose another with --listen"))?;
        let client = (options.open)()?;
        let stop = stop_signal()?;
        client.release()?;
        ready(listener.local_addr()?, client.registry.label());
        accept(listener, Arc::new(Workers::new(options, client)), stop).await;
        Ok(())
    });
    runtime.shutdown_timeout(SHUTDOWN_TIMEOUT);
    served
}

#[cfg(unix)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! { _ = terminate.recv() => {}, _ = interrupt.recv() => {} }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

/// Serves each connection on a task of its own until `stop` is ready, then lets the open ones finish.
async fn accept(listener: TcpListener, workers: Arc<Workers>, stop: impl Future<Output = ()>) {
    let mut http = hyper::server::conn::http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(workers.options.read_timeout);
    let service = TowerToHyperService::new(routes::service(workers));
    let connections = GracefulShutdown::new();
    let mut stop = std::pin::pin!(stop);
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
    let _ = timeout(SHUTDOWN_TIMEOUT, connections.shutdown()).await;
}
