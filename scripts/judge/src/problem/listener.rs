//! Takes the browser extension's requests on loopback, and refuses everything else.

use crate::base::error::{Error, Result};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

/// The extension sends each problem to all of these. The last is CPH's.
const USUAL_PORTS: [u16; 7] = [1327, 4244, 6174, 10042, 10043, 10045, 27121];
const MAX_HEAD: u64 = 16 << 10;
const MAX_BODY: u64 = 8 << 20;
const MAX_CONNECTIONS: usize = 64;
/// A whole request may take this long. The extension itself gives up after half a second.
const PATIENCE: Duration = Duration::from_secs(2);

pub struct Listener {
    pub port: u16,
    sockets: Vec<TcpListener>,
}

/// An HTTP status, and the reason for it.
type Refusal = (&'static str, String);

impl Listener {
    /// Without a port, it takes the first of the extension's that is free. Port 0 is any free one.
    pub fn open(port: Option<u16>) -> Result<Self> {
        match port {
            Some(port) => Self::bind(port).map_err(|error| match error.kind() {
                ErrorKind::AddrInUse => Error::setup(format!("port {port} is taken: stop the program that has it, or choose another")),
                _ => Error::setup(format!("cannot listen on port {port}: {error}")),
            }),
            None => USUAL_PORTS.into_iter().find_map(|port| Self::bind(port).ok()).ok_or_else(|| {
                Error::setup("all the extension's ports are taken: give --port N, and add N in the extension's options")
            }),
        }
    }

    /// `localhost` may mean either address, and a machine may lack the second.
    fn bind(port: u16) -> io::Result<Self> {
        let mut sockets = vec![TcpListener::bind((Ipv4Addr::LOCALHOST, port))?];
        let port = sockets[0].local_addr()?.port();
        match TcpListener::bind((Ipv6Addr::LOCALHOST, port)) {
            Err(error) if error.kind() == ErrorKind::AddrInUse => return Err(error),
            socket => sockets.extend(socket),
        }
        Ok(Self { port, sockets })
    }

    /// Hands each body to `take`, and each reason for a refusal to `refused`. It does not return.
    pub fn serve(&self, take: impl Fn(&[u8]) -> Result<()> + Sync, refused: impl Fn(&str) + Sync) {
        let open = AtomicUsize::new(0);
        let answer = &|stream: TcpStream| {
            let mut request = BufReader::new(Timed {
                stream: &stream,
                deadline: Instant::now() + PATIENCE,
            });
            let result = read_body(&mut request)
                .and_then(|body| take(&body).map_err(|error| ("400 Bad Request", error.message)));
            let status = result
                .map(|()| "200 OK")
                .unwrap_or_else(|(status, reason)| {
                    refused(&reason);
                    status
                });
            let _ = write!(
                &stream,
                "HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
            );
            // Closing with input unread would reset the connection, and lose the reply.
            let _ = stream
                .shutdown(Shutdown::Write)
                .and_then(|()| io::copy(&mut request, &mut io::sink()));
            open.fetch_sub(1, SeqCst);
        };
        std::thread::scope(|scope| {
            for socket in &self.sockets {
                let open = &open;
                scope.spawn(move || {
                    for stream in socket
                        .incoming()
                        .flatten()
                        .filter(|_| open.load(SeqCst) < MAX_CONNECTIONS)
                    {
                        open.fetch_add(1, SeqCst);
                        scope.spawn(move || answer(stream));
                    }
                });
            }
        });
    }
}

fn read_body(request: &mut impl BufRead) -> Result<Vec<u8>, Refusal> {
    let refuse = |status, reason: &str| Err((status, reason.to_owned()));
    let broken = |error: io::Error| match error.kind() {
        ErrorKind::WouldBlock | ErrorKind::TimedOut => {
            ("408 Request Timeout", "the sender stalled".to_owned())
        }
        _ => ("400 Bad Request", format!("cannot read it: {error}")),
    };
    let (mut head, mut lines) = (Vec::new(), request.by_ref().take(MAX_HEAD).lines());
    loop {
        match lines.next().transpose().map_err(broken)? {
            Some(line) if line.is_empty() => break,
            Some(line) => head.push(line.to_ascii_lowercase()),
            None => return refuse("400 Bad Request", "its header is cut short, or over 16 KiB"),
        }
    }
    let values = |name: &'static str| {
        head.iter()
            .filter_map(move |line| Some(line.strip_prefix(name)?.strip_prefix(':')?.trim()))
    };
    let is_extension = |origin: &str| {
        origin
            .split_once("://")
            .is_some_and(|(scheme, _)| scheme.ends_with("extension"))
    };
    if !values("origin").all(is_extension) {
        return refuse("403 Forbidden", "it comes from a web page");
    }
    if !head.first().is_some_and(|line| line.starts_with("post ")) {
        return refuse("405 Method Not Allowed", "it is no POST");
    }
    if values("content-type")
        .next()
        .and_then(|value| value.split(';').next())
        .map(str::trim)
        != Some("application/json")
    {
        return refuse(
            "415 Unsupported Media Type",
            "it is not sent as application/json",
        );
    }
    match values("content-length")
        .next()
        .and_then(|value| value.parse::<u64>().ok())
    {
        None => refuse("411 Length Required", "it has no Content-Length"),
        Some(length) if length > MAX_BODY => refuse(
            "413 Content Too Large",
            &format!("its body is over {} MiB", MAX_BODY >> 20),
        ),
        Some(length) => {
            let mut body = vec![0; length as usize];
            request.read_exact(&mut body).map(|()| body).map_err(broken)
        }
    }
}

/// All reads share one deadline, so that a sender cannot hold on by sending a byte now and then.
struct Timed<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

impl Read for Timed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self
            .deadline
            .checked_duration_since(Instant::now())
            .filter(|left| !left.is_zero());
        self.stream
            .set_read_timeout(Some(left.ok_or(ErrorKind::TimedOut)?))?;
        self.stream.read(buffer)
    }
}
