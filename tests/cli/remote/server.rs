//! A small HTTP/1.1 server on loopback that can also send what no library would.

use serde_json::Value;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

#[derive(Clone, Debug)]
pub struct Request {
    pub method: String,
    /// The path and query, as they were sent.
    pub target: String,
    pub headers: Vec<(String, String)>,
    pub body: String,
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| &**value)
    }

    /// Returns the path's decoded segments after `root`. A raw `+` is a space, as Karapace has it.
    pub fn segments(&self, root: &str) -> Option<Vec<String>> {
        let path = self.target.split('?').next()?.strip_prefix(root)?.replace('+', " ");
        Some(
            path.split('/')
                .skip(1)
                .map(|part| percent_encoding::percent_decode_str(part).decode_utf8_lossy().into_owned())
                .collect(),
        )
    }

    pub fn query(&self, key: &str) -> Option<&str> {
        self.target.split_once('?')?.1.split('&').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='))
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_default()
    }

    /// Returns whether the request has this method, and `part` in its path or query.
    pub fn is(&self, method: &str, part: &str) -> bool {
        self.method == method && self.target.contains(part)
    }
}

pub enum Response {
    Whole {
        status: String,
        headers: String,
        body: Vec<u8>,
    },
    /// These bytes, and then the connection closes.
    Raw(Vec<u8>),
}

impl Response {
    /// `status` may bring a reason phrase.
    pub fn text(status: impl ToString, media_type: &str, body: impl Into<Vec<u8>>) -> Self {
        Self::Whole {
            status: status.to_string(),
            headers: format!("Content-Type: {media_type}\r\n"),
            body: body.into(),
        }
    }

    pub fn json(status: impl ToString, body: Value) -> Self {
        Self::text(status, "application/json", body.to_string())
    }

    pub fn ok(body: impl Into<Value>) -> Self {
        Self::json(200, body.into())
    }

    pub fn empty(status: u32) -> Self {
        Self::text(status, "application/json", "")
    }

    pub fn with(mut self, name: &str, value: &str) -> Self {
        if let Self::Whole { headers, .. } = &mut self {
            *headers += &format!("{name}: {value}\r\n");
        }
        self
    }
}

type Handler = Arc<dyn Fn(&Request) -> Response + Send + Sync>;
/// Sees each request first, and may pass it on to the handler.
type Filter = Arc<dyn Fn(&Request, &dyn Fn() -> Response) -> Response + Send + Sync>;

#[derive(Default)]
struct Shared {
    log: Mutex<Vec<Request>>,
    filter: Mutex<Option<Filter>>,
    connections: AtomicUsize,
}

#[derive(Clone)]
pub struct Server {
    pub url: String,
    shared: Arc<Shared>,
}

impl Server {
    pub fn new(handler: impl Fn(&Request) -> Response + Send + Sync + 'static) -> Self {
        Self::with_tls(handler, None)
    }

    pub fn with_tls(
        handler: impl Fn(&Request) -> Response + Send + Sync + 'static,
        tls: Option<Arc<rustls::ServerConfig>>,
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let handler: Handler = Arc::new(handler);
        let url = format!("{}://{}", if tls.is_some() { "https" } else { "http" }, listener.local_addr().unwrap());
        let server = Self { url, shared: Arc::default() };
        let shared = Arc::clone(&server.shared);
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                shared.connections.fetch_add(1, SeqCst);
                stream.set_nodelay(true).unwrap();
                let shared = Arc::clone(&shared);
                let handler = Arc::clone(&handler);
                let tls = tls.clone();
                std::thread::spawn(move || match tls {
                    Some(tls) => serve(
                        rustls::StreamOwned::new(rustls::ServerConnection::new(tls).unwrap(), stream),
                        &shared,
                        &handler,
                    ),
                    None => serve(stream, &shared, &handler),
                });
            }
        });
        server
    }

    pub fn filter(&self, filter: impl Fn(&Request, &dyn Fn() -> Response) -> Response + Send + Sync + 'static) {
        *self.shared.filter.lock().unwrap() = Some(Arc::new(filter));
    }

    /// Removes the filter.
    pub fn clear_filter(&self) {
        *self.shared.filter.lock().unwrap() = None;
    }

    /// Returns the requests and the number of connections since the last call.
    pub fn take_log(&self) -> (Vec<Request>, usize) {
        (std::mem::take(&mut self.shared.log.lock().unwrap()), self.shared.connections.swap(0, SeqCst))
    }

    /// Takes the log, and counts the requests in it that match as in [`Request::is`].
    pub fn count(&self, method: &str, part: &str) -> usize {
        self.take_log().0.iter().filter(|request| request.is(method, part)).count()
    }
}

fn serve(stream: impl Read + Write, shared: &Shared, handler: &Handler) -> Option<()> {
    let mut stream = BufReader::new(stream);
    loop {
        let head: Vec<String> =
            stream.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        let [method, target, version] = head.first()?.split(' ').collect::<Vec<_>>()[..] else { return None };
        let headers =
            head[1..].iter().filter_map(|line| line.split_once(": ")).map(|(name, value)| (name.into(), value.into()));
        let mut request =
            Request { method: method.into(), target: target.into(), headers: headers.collect(), body: String::new() };
        let length = request.header("content-length").map_or(0, |length| length.parse().unwrap());
        stream.by_ref().take(length).read_to_string(&mut request.body).ok()?;
        shared.log.lock().unwrap().push(request.clone());
        let filter = shared.filter.lock().unwrap().clone();
        let response = match filter {
            Some(filter) => filter(&request, &|| handler(&request)),
            None => handler(&request),
        };
        let (bytes, closes) = match response {
            Response::Raw(bytes) => (bytes, true),
            Response::Whole { status, headers, body } => (
                [format!("HTTP/1.1 {status} \r\n{headers}Content-Length: {}\r\n\r\n", body.len()).into_bytes(), body]
                    .concat(),
                version == "HTTP/1.0",
            ),
        };
        stream.get_mut().write_all(&bytes).ok()?;
        stream.get_mut().flush().ok()?;
        if closes {
            return None;
        }
    }
}
