//! A room's address, and a connection to it.

use std::io::ErrorKind;
use std::net::{TcpStream, ToSocketAddrs};
use std::str::FromStr;
use std::time::{Duration, Instant};

use tetris_net::room::{self, FromRoom};
use tetris_net::{RoomCode, wire};
use tungstenite::http::Uri;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Error, Message, WebSocket};

const TIMEOUT: Duration = Duration::from_millis(wire::TIMEOUT_MS as u64);
/// A read waits only this long, so that the bot's game keeps moving between messages.
const READ_TIMEOUT: Duration = Duration::from_millis(5);

#[derive(Clone, Debug, PartialEq)]
pub struct RoomAddress {
    /// The address of the site, ending in `/`.
    pub site: String,
    host: String,
    port: u16,
    code: RoomCode,
}

impl FromStr for RoomAddress {
    type Err = &'static str;

    /// Accepts a room's link, or the address of its socket.
    fn from_str(text: &str) -> Result<RoomAddress, &'static str> {
        const EXAMPLE: &str = "it must be a room's link, as in http://127.0.0.1:8080/?room=abcd";
        let text = text.trim();
        let whole = if text.contains("://") { text.to_owned() } else { format!("http://{text}") };
        let uri: Uri = whole.parse().map_err(|_| EXAMPLE)?;
        let (scheme, usual_port) = match uri.scheme_str().map(str::to_ascii_lowercase).as_deref() {
            Some("http" | "ws") => ("http", 80),
            Some("https" | "wss") => ("https", 443),
            _ => return Err(EXAMPLE),
        };
        let (folder, code) = match uri.path().split_once("/api/rooms/") {
            Some((folder, code)) => (folder, RoomCode::parse(code)),
            None => {
                (uri.path().trim_end_matches("index.html").trim_end_matches('/'), RoomCode::parse(&whole))
            }
        };
        let authority = uri.authority().ok_or(EXAMPLE)?;
        Ok(RoomAddress {
            site: format!("{scheme}://{authority}{folder}/"),
            host: authority.host().trim_matches(['[', ']']).to_owned(),
            port: authority.port_u16().unwrap_or(usual_port),
            code: code.ok_or(EXAMPLE)?,
        })
    }
}

pub struct Connection {
    socket: WebSocket<MaybeTlsStream<TcpStream>>,
    last_received: Instant,
}

impl Connection {
    pub fn open(
        address: &RoomAddress,
        hello: &room::RoomHello,
    ) -> Result<Connection, Box<dyn std::error::Error>> {
        let addresses = (address.host.as_str(), address.port).to_socket_addrs()?;
        let no_address = Err(ErrorKind::AddrNotAvailable.into());
        let stream = addresses.fold(no_address, |found, candidate| {
            found.or_else(|_| TcpStream::connect_timeout(&candidate, TIMEOUT))
        })?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(TIMEOUT))?;
        stream.set_write_timeout(Some(TIMEOUT))?;
        let url = address.site.replacen("http", "ws", 1) + &room::path(&address.code);
        let (mut socket, _) = tungstenite::client_tls(url, stream.try_clone()?)?;
        stream.set_read_timeout(Some(READ_TIMEOUT))?;
        socket.send(Message::binary(wire::encode_hello(hello)))?;
        Ok(Connection { socket, last_received: Instant::now() })
    }

    /// Errors are ignored here, since the next read reports a lost connection.
    pub fn send(&mut self, message: &room::ToRoom) {
        _ = self.socket.send(Message::binary(wire::encode(message)));
    }

    /// Returns the next message, or `None` if none comes within a moment.
    pub fn read(&mut self) -> Result<Option<FromRoom>, Box<dyn std::error::Error>> {
        match self.socket.read() {
            Ok(Message::Binary(bytes)) => {
                self.last_received = Instant::now();
                Ok(Some(wire::decode(&bytes)?))
            }
            Err(Error::Io(error)) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
                if self.last_received.elapsed() < TIMEOUT {
                    Ok(None)
                } else {
                    Err("the server has gone silent".into())
                }
            }
            other => Ok(other.map(|_| None)?),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_taken_as_people_paste_it() {
        let clean: RoomAddress = "http://club.example:81/game/?room=ab-cd".parse().unwrap();
        for pasted in [
            " club.example:81/game?lang=zh&room=AB-CD#x\n",
            "HTTP://club.example:81/game/index.html?room=ab-cd&autostart=1",
            "ws://club.example:81/game/api/rooms/ab-cd",
        ] {
            assert_eq!(pasted.parse().as_ref(), Ok(&clean), "{pasted}");
        }
        for bad in
            ["abcd", "http://club.example/", "ftp://club.example/?room=abcd", "http://club.example/?room=a"]
        {
            assert!(bad.parse::<RoomAddress>().is_err(), "{bad}");
        }
    }
}
