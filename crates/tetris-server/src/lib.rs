//! The server: sockets, storage and time, around the state machines of `tetris-room`. `docs/hosting.md` describes it.
//!
//! What is promised is the program's flags, its addresses and its database. This crate's items may change in any release.
#![forbid(unsafe_code)]

mod door;
mod hub;
mod matchmaking;
mod metrics;
mod options;
mod rooms;
mod socket;
pub mod store;
mod web;

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use axum::serve::ListenerExt;
use tokio::net::{TcpListener, TcpSocket};
use tokio::time::{sleep, timeout};
use tracing::{info, warn};

use self::hub::Hub;
pub use self::options::Options;
use self::store::Store;

/// How long those who are still there at the very end are given to hear of it.
const FAREWELL: Duration = Duration::from_secs(2);
/// In bytes. Left to itself, the system would keep megabytes for each client that never reads.
const SEND_BUFFER: u32 = 128 * 1024;
/// After a restart, everyone comes back at once.
const BACKLOG: u32 = 4096;

pub struct Server {
    hub: Arc<Hub>,
    address: SocketAddr,
}

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this would let two servers share a port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.set_send_buffer_size(SEND_BUFFER)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

fn listen(address: SocketAddr) -> anyhow::Result<TcpListener> {
    bind(address).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => {
            anyhow!(
                "port {} is already in use; choose another, with PORT=8081 or --port 8081",
                address.port()
            )
        }
        _ => anyhow!("cannot listen on {address}: {error}"),
    })
}

impl Server {
    pub async fn start(options: Options) -> anyhow::Result<Server> {
        let listener = listen(options.address()?)?;
        let address = listener.local_addr()?;
        let site = web::Site::open(&options)?;
        let store = match &options.database {
            Some(url) => Store::postgres(url).await,
            None => Store::sqlite(&options.data).await,
        };
        let hub = Arc::new(Hub::new(options, store.context("cannot open the database")?));
        let routes = web::routes(hub.clone(), site).into_make_service_with_connect_info::<SocketAddr>();
        tokio::spawn(
            axum::serve(listener.tap_io(|stream| _ = stream.set_nodelay(true)), routes).into_future(),
        );
        tokio::spawn(matchmaking::pair_seekers(hub.clone()));
        tokio::spawn(rooms::show_live(hub.clone()));
        tokio::spawn(hub.clone().sweep());
        Ok(Server { hub, address })
    }

    /// At which this machine reaches it.
    pub fn local_address(&self) -> SocketAddr {
        let ip =
            if self.address.ip().is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { self.address.ip() };
        SocketAddr::new(ip, self.address.port())
    }

    /// At which the other devices of a home network reach it.
    pub fn address_to_share(&self) -> Option<SocketAddr> {
        let found = self.hub.options.lan.then(local_ip_address::local_ip)?;
        let ip = found.inspect_err(|error| warn!(%error, "this machine seems to be on no network")).ok()?;
        Some(SocketAddr::new(ip, self.address.port()))
    }

    /// Takes nobody new, and lets the rounds in play finish for as long as the options allow.
    pub async fn stop(self) {
        let (hub, drain) = (&self.hub, self.hub.options.drain);
        hub.close();
        info!(rooms = hub.metrics.rooms.get(), seconds = drain, "stopping once rounds have finished");
        let until_idle = || async {
            while !hub.is_idle() {
                sleep(Duration::from_millis(20)).await;
            }
        };
        if timeout(Duration::from_secs(drain.into()), until_idle()).await.is_err() {
            warn!(rooms = hub.metrics.rooms.get(), unstored = hub.metrics.unstored.get(), "stopping anyway");
            hub.rooms.turn_all_out();
            _ = timeout(FAREWELL, until_idle()).await;
        }
        _ = timeout(FAREWELL, hub.store.close()).await;
    }
}
