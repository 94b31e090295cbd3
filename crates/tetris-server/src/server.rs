//! Starts the server's parts and its background tasks, and stops them in order.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use axum::serve::ListenerExt;
use tokio::time::{interval, sleep, timeout};
use tracing::{info, warn};

use crate::clock::unix_ms;
use crate::limits::Limits;
use crate::matchmaking::Matchmaker;
use crate::options::ServerOptions;
use crate::rooms::{self, Rooms};
use crate::services::Services;
use crate::store::{DAY_MS, Store};
use crate::web::{self, AppState};
use crate::{folders, network};

/// At the very end, the last clients get this long to be told, and the database this long to close.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);
const SWEEP_INTERVAL: Duration = Duration::from_secs(300);

pub struct Server {
    services: Arc<Services>,
    rooms: Arc<Rooms>,
    address: SocketAddr,
}

impl Server {
    pub async fn start(options: ServerOptions) -> anyhow::Result<Server> {
        let listener = network::listen(options.address()?)?;
        let address = listener.local_addr()?;
        let site = folders::site(&options)?;
        let store = open_store(&options, &site).await?;
        info!("serving the site in {}", site.display());

        let services = Arc::new(Services::new(options, store));
        let limits = Arc::new(Limits::new(services.clone()));
        let rooms = Arc::new(Rooms::new(services.clone()));
        let matchmaker = Arc::new(Matchmaker::new(services.clone()));
        tokio::spawn(matchmaker.clone().keep_pairing());
        tokio::spawn(rooms::keep_marking_live(rooms.clone()));
        tokio::spawn(keep_sweeping(services.clone(), limits.clone()));

        let state = AppState { services: services.clone(), limits, rooms: rooms.clone(), matchmaker };
        let routes = web::routes(state, site).into_make_service_with_connect_info::<SocketAddr>();
        let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
        tokio::spawn(axum::serve(listener, routes).into_future());
        Ok(Server { services, rooms, address })
    }

    /// The address at which this machine reaches the server.
    pub fn local_address(&self) -> SocketAddr {
        let ip =
            if self.address.ip().is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { self.address.ip() };
        SocketAddr::new(ip, self.address.port())
    }

    /// With `--lan`, the address at which the other devices of a home network reach the server.
    pub fn address_to_share(&self) -> Option<SocketAddr> {
        let ip = self.services.options.lan.then(network::lan_address)?;
        if ip.is_none() {
            warn!("this machine seems to be on no network");
        }
        Some(SocketAddr::new(ip?, self.address.port()))
    }

    /// Takes no new players, and lets the rounds in play finish for as long as `--drain` allows.
    pub async fn stop(self) {
        let Services { options, metrics, store, .. } = &*self.services;
        self.services.begin_stopping();
        self.rooms.close_all();
        info!(rooms = metrics.rooms.get(), seconds = options.drain, "stopping once rounds have finished");
        if timeout(Duration::from_secs(options.drain.into()), self.until_idle()).await.is_err() {
            warn!(rooms = metrics.rooms.get(), unstored = metrics.unstored.get(), "stopping anyway");
            self.rooms.disconnect_all();
            _ = timeout(CLOSE_TIMEOUT, self.until_idle()).await;
        }
        _ = timeout(CLOSE_TIMEOUT, store.close()).await;
    }

    /// Waits until stopping would lose no match and cut off no client.
    async fn until_idle(&self) {
        let metrics = &self.services.metrics;
        while [&metrics.rooms, &metrics.connections, &metrics.unstored].iter().any(|gauge| gauge.get() != 0) {
            sleep(Duration::from_millis(20)).await;
        }
    }
}

async fn open_store(options: &ServerOptions, site: &Path) -> anyhow::Result<Store> {
    const FAILURE: &str = "cannot open the database";
    if let Some(url) = &options.database {
        // The URL may hold a password, so it is never logged.
        let store = Store::postgres(url).await.context(FAILURE)?;
        info!("keeping the data in PostgreSQL");
        return Ok(store);
    }
    let folder = folders::data(options, site)?;
    let store = Store::sqlite(&folder).await.context(FAILURE)?;
    info!("keeping the data in {}", folder.display());
    Ok(store)
}

/// Deletes old matches and forgets idle addresses, for as long as the server runs.
async fn keep_sweeping(services: Arc<Services>, limits: Arc<Limits>) {
    let mut ticks = interval(SWEEP_INTERVAL);
    loop {
        ticks.tick().await;
        limits.forget_idle();
        let now = unix_ms();
        let oldest = now - i64::from(services.options.keep) * DAY_MS;
        while services.query(services.store.sweep_some(now, oldest)).await == Ok(true) {}
    }
}
