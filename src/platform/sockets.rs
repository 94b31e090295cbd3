//! The sockets to the server. Their events come through the shim, as all others do.

use js_sys::{Function, Uint8Array};
use tetris_app::Event;
use tetris_app::context::effect::{SocketCommand, SocketEvent, SocketId};
use wasm_bindgen::JsCast;
use web_sys::{BinaryType, Url, WebSocket};

use super::dom::{self, window};
use super::events::BrowserEvent;
use super::host::Host;
use super::js::Js;

/// Returns the server's address from the page's markup, where the server or the build has put it.
pub(super) fn server() -> Option<String> {
    Some(dom::root().try_find("meta[name=server]")?.attr("content"))
}

/// Returns the HTTP address of one of the server's paths.
pub fn address_of(path: &str) -> Option<String> {
    let server = Url::new_with_base(&server()?, &window().location().href().ok()?).ok()?;
    Some(Url::new_with_base(path, &server.href()).ok()?.href())
}

fn open(path: &str, listener: &Function) -> Option<WebSocket> {
    let socket = WebSocket::new(&address_of(path)?.replacen("http", "ws", 1)).ok()?;
    socket.set_binary_type(BinaryType::Arraybuffer);
    socket.set_onopen(Some(listener));
    socket.set_onmessage(Some(listener));
    socket.set_onclose(Some(listener));
    Some(socket)
}

#[derive(Default)]
pub struct Sockets(Vec<(SocketId, WebSocket)>);

impl Sockets {
    /// Opens, writes to or closes a socket. A socket that the browser refuses to open sends no event, so the
    /// model times it out.
    pub fn execute(&mut self, id: SocketId, order: SocketCommand, host: &Host) {
        let index = self.0.iter().position(|(own, _)| *own == id);
        match (order, index) {
            (SocketCommand::Open(path), _) => {
                self.0.extend(open(&path, &host.forward()).map(|socket| (id, socket)))
            }
            (SocketCommand::Probe, _) => {
                _ = address_of("api/health").map(|address| host.probe(&address, id.0))
            }
            (SocketCommand::Send(bytes), Some(index)) => _ = self.0[index].1.send_with_u8_array(&bytes),
            (SocketCommand::Close, Some(index)) => _ = self.0.swap_remove(index).1.close(),
            (_, None) => {}
        }
    }

    /// Converts a socket's event for the model. Returns `None` if the event is not from one of these sockets.
    pub fn read(&self, event: &BrowserEvent) -> Option<Event> {
        let target = event.target()?;
        let (id, _) = self.0.iter().find(|(_, socket)| socket == target.unchecked_ref::<WebSocket>())?;
        let signal = match event.type_().as_str() {
            "open" => SocketEvent::Opened,
            "message" => SocketEvent::Received(Uint8Array::new(&Js::of(event).get("data").0).to_vec()),
            _ => SocketEvent::Closed,
        };
        Some(Event::Socket(*id, signal))
    }
}
