//! A client's socket to the server that is being measured.

use anyhow::Context;
use axum::body::Bytes;
use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

pub struct Socket(WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Socket {
    pub async fn open(port: u16, path: &str) -> anyhow::Result<Socket> {
        let config = WebSocketConfig::default().read_buffer_size(512);
        Ok(Socket(
            connect_async_with_config(format!("ws://127.0.0.1:{port}/{path}"), Some(config), true).await?.0,
        ))
    }

    pub async fn send(&mut self, bytes: Vec<u8>) -> anyhow::Result<()> {
        Ok(self.0.send(Message::binary(bytes)).await?)
    }

    pub async fn next(&mut self) -> anyhow::Result<Bytes> {
        Ok(self.0.next().await.context("it closed")??.into_data())
    }
}
