//! The baseline: the server's libraries and buffers, passing each message to the other socket of its room unread.

use std::collections::HashMap;
use std::sync::Arc;

use axum::Router;
use axum::extract::ws::{Message, WebSocket};
use axum::extract::{Path, State, WebSocketUpgrade};
use axum::response::Response;
use axum::routing::get;
use axum::serve::ListenerExt;
use parking_lot::Mutex;
use tokio::net::TcpListener;
use tokio::sync::mpsc::{self, Receiver, Sender};

type Ends = (Sender<Message>, Receiver<Message>);
/// The channels that wait for the second player of each room.
type Waiting = Arc<Mutex<HashMap<String, Ends>>>;

async fn forward(mut socket: WebSocket, (to_other, mut from_other): Ends) -> Option<()> {
    loop {
        tokio::select! {
            biased;
            message = from_other.recv() => socket.send(message?).await.ok()?,
            message = socket.recv() => to_other.try_send(message?.ok()?).ok()?,
        }
    }
}

async fn join(
    Path(code): Path<String>,
    State(waiting): State<Waiting>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let mut waiting = waiting.lock();
    let ends = waiting.remove(&code).unwrap_or_else(|| {
        let ((to_first, from_second), (to_second, from_first)) = (mpsc::channel(512), mpsc::channel(512));
        waiting.insert(code, (to_first, from_first));
        (to_second, from_second)
    });
    upgrade
        .read_buffer_size(512)
        .write_buffer_size(0)
        .on_upgrade(async |socket| _ = forward(socket, ends).await)
}

pub async fn serve() -> anyhow::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    println!("{}", listener.local_addr()?);
    let routes = Router::new().route("/api/rooms/{code}", get(join)).with_state(Waiting::default());
    Ok(axum::serve(listener.tap_io(|stream| _ = stream.set_nodelay(true)), routes).await?)
}
