//! A connection to one of a server's sockets, which is opened again when it is lost.

use std::error::Error;
use std::io::{self, ErrorKind};
use std::net::{TcpStream, ToSocketAddrs};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;
use tetris_net::wire;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Message, WebSocket};

use super::address::Site;
use crate::failure::Failure;

const TIMEOUT: Duration = Duration::from_millis(wire::TIMEOUT_MS as u64);
/// The server holds a seat for about this long, so there is no use in trying for longer.
const RECONNECT_TIMEOUT: Duration = Duration::from_secs(60);
const RECONNECT_INTERVAL: Duration = Duration::from_secs(1);

pub enum Incoming<T> {
    Message(T),
    Nothing,
    /// The next read will try to connect again.
    Lost,
}

struct Socket {
    socket: WebSocket<MaybeTlsStream<TcpStream>>,
    /// The stream under any TLS, whose timeout can be set.
    stream: TcpStream,
}

pub struct Connection {
    site: Site,
    path: String,
    socket: Option<Socket>,
    last_received: Instant,
    next_attempt: Instant,
}

impl Socket {
    fn open(site: &Site, path: &str, hello: &impl Serialize) -> Result<Socket, Box<dyn Error>> {
        let no_address = Err(ErrorKind::AddrNotAvailable.into());
        let stream =
            (site.host.as_str(), site.port).to_socket_addrs()?.fold(no_address, |found, candidate| {
                found.or_else(|_| TcpStream::connect_timeout(&candidate, TIMEOUT))
            })?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(TIMEOUT))?;
        stream.set_write_timeout(Some(TIMEOUT))?;
        let (mut socket, _) =
            tungstenite::client_tls(site.url.replacen("http", "ws", 1) + path, stream.try_clone()?)?;
        socket.send(Message::binary(wire::encode_hello(hello)))?;
        Ok(Socket { socket, stream })
    }

    fn read<T: DeserializeOwned>(&mut self, wait: Duration) -> Result<Option<T>, Box<dyn Error>> {
        self.stream.set_read_timeout(Some(wait))?;
        match self.socket.read() {
            Ok(Message::Binary(bytes)) => Ok(Some(wire::decode(&bytes)?)),
            Err(tungstenite::Error::Io(error))
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) =>
            {
                Ok(None)
            }
            other => Ok(other.map(|_| None)?),
        }
    }
}

impl Connection {
    /// The connection opens when it is first read.
    pub fn new(site: &Site, path: String) -> Connection {
        Connection {
            site: site.clone(),
            path,
            socket: None,
            last_received: Instant::now(),
            next_attempt: Instant::now(),
        }
    }

    /// Fails at once if there is no server, since the address is then likely to be wrong.
    pub fn open(site: &Site, path: String, hello: &impl Serialize) -> Result<Connection, Failure> {
        let socket = Socket::open(site, &path, hello)
            .map_err(|error| Failure::bad_input(format!("cannot reach a server at {}: {error}", site.url)))?;
        Ok(Connection { socket: Some(socket), ..Connection::new(site, path) })
    }

    /// Errors are ignored here, since the next read reports a lost connection.
    pub fn send(&mut self, message: &impl Serialize) {
        self.socket.iter_mut().for_each(|open| _ = open.socket.send(Message::binary(wire::encode(message))));
    }

    /// Waits this long at most for a message. A new connection begins with `hello`.
    pub fn read<T: DeserializeOwned>(
        &mut self,
        wait: Duration,
        hello: &impl Serialize,
    ) -> Result<Incoming<T>, Failure> {
        let Some(socket) = &mut self.socket else {
            return self.reconnect(wait, hello).map(|()| Incoming::Nothing);
        };
        match socket.read(wait) {
            Ok(Some(message)) => {
                self.last_received = Instant::now();
                Ok(Incoming::Message(message))
            }
            Ok(None) if self.last_received.max(self.next_attempt).elapsed() < TIMEOUT => {
                Ok(Incoming::Nothing)
            }
            _ => {
                (self.socket, self.next_attempt) = (None, Instant::now() + RECONNECT_INTERVAL);
                Ok(Incoming::Lost)
            }
        }
    }

    fn reconnect(&mut self, wait: Duration, hello: &impl Serialize) -> Result<(), Failure> {
        if self.last_received.elapsed() >= RECONNECT_TIMEOUT {
            return Err(io::Error::other(format!("the connection to {} was lost", self.site.url)).into());
        }
        if Instant::now() < self.next_attempt {
            sleep(wait);
        } else {
            self.socket = Socket::open(&self.site, &self.path, hello).ok();
            self.next_attempt = Instant::now() + RECONNECT_INTERVAL;
        }
        Ok(())
    }
}
