//! Plain HTTP/1.0, for a server that puts five-digit error codes in its status line, which HTTP libraries refuse.
//!
//! Version 1.0 has no chunks, and ends a reply by closing the connection.

use super::limits::read_body;
use super::transport::USER_AGENT;
use super::{Reply, Request};
use reqwest::Url;
use std::io::{BufRead, BufReader, Error, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

/// Stands for a five-digit status that came over TLS or through a proxy, and so could not be read.
pub const UNREAD_STATUS: u32 = 99_999;
const MAX_HEAD_BYTES: u64 = 64 << 10;

/// Sends a request and reads its reply. An error comes with whether the request may have been sent.
pub fn send(url: &Url, request: &Request, timeout: Duration) -> Result<Reply, (Error, bool)> {
    let deadline = Instant::now() + timeout;
    let stream = connect(url, timeout).map_err(|error| (error, false))?;
    exchange(DeadlineStream { stream, deadline }, url, request).map_err(|error| (error, true))
}

/// Connects to the first of the host's addresses that answers.
fn connect(url: &Url, timeout: Duration) -> std::io::Result<TcpStream> {
    let mut failure = ErrorKind::NotFound.into();
    for address in url.socket_addrs(|| None)? {
        match TcpStream::connect_timeout(&address, timeout) {
            Ok(stream) => return Ok(stream),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

fn exchange(mut timed: DeadlineStream, url: &Url, request: &Request) -> std::io::Result<Reply> {
    let query = url.query().map(|query| format!("?{query}")).unwrap_or_default();
    let mut head = format!(
        "{} {}{query} HTTP/1.0\r\nHost: {}\r\nUser-Agent: {USER_AGENT}\r\nConnection: close\r\nContent-Length: {}\r\n",
        request.method,
        url.path(),
        url.authority(),
        request.body.len()
    );
    head.extend(request.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")));
    timed.stream.set_write_timeout(Some(timed.left()?))?;
    timed.stream.write_all(&[head.as_bytes(), b"\r\n", &request.body].concat())?;
    read_reply(BufReader::new(timed))
}

pub fn read_reply(mut reader: impl BufRead) -> std::io::Result<Reply> {
    let mut lines = reader
        .by_ref()
        .take(MAX_HEAD_BYTES)
        .split(b'\n')
        .map(|line| line.map(|line| String::from_utf8_lossy(&line).trim().to_owned()));
    let mut next_line = || lines.next().unwrap_or(Err(ErrorKind::UnexpectedEof.into()));
    let status = next_line()?.strip_prefix("HTTP/1.").and_then(|rest| rest.split(' ').nth(1)?.parse().ok());
    let mut reply = Reply {
        status: status.ok_or(Error::new(ErrorKind::InvalidData, "the reply is not HTTP"))?,
        ..Reply::default()
    };
    while let Some((name, value)) = next_line()?.split_once(':') {
        reply.headers.push((name.into(), value.trim().into()));
    }
    let declared = reply.header("content-length").and_then(|length| length.parse().ok());
    reply.body = read_body(declared, reader.take(declared.unwrap_or(u64::MAX)))?;
    if declared.is_some_and(|length| length != reply.body.len() as u64) {
        return Err(ErrorKind::UnexpectedEof.into());
    }
    Ok(reply)
}

/// A stream with one deadline for the whole reply, however slowly that arrives.
struct DeadlineStream {
    stream: TcpStream,
    deadline: Instant,
}

impl DeadlineStream {
    fn left(&self) -> std::io::Result<Duration> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() { Err(ErrorKind::TimedOut.into()) } else { Ok(left) }
    }
}

impl Read for DeadlineStream {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.stream.set_read_timeout(Some(self.left()?))?;
        self.stream.read(buffer)
    }
}
