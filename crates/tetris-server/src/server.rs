//! Starts the server's parts and its background tasks, and stops them in order.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tracing::{error, info, warn};

use crate::deletions::Deletions;
use crate::events::Events;
use crate::limits::Limits;
use crate::matchmaking::Matchmaker;
use crate::options::ServerOptions;
use crate::rooms::{self, Rooms};
use crate::saver::MatchSaver;
use crate::services::Services;
use crate::spool::Spool;
use crate::web::{self, AppState};
use crate::{database, folders, network, upkeep};

/// At the very end, the last clients get this long to be told, and the database this long to close.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);

pub struct Server {
    services: Arc<Services>,
    rooms: Arc<Rooms>,
    saver: MatchSaver,
    /// None of these ends by itself.
    tasks: JoinSet<()>,
    address: SocketAddr,
}

impl Server {
    pub async fn start(options: ServerOptions) -> anyhow::Result<Server> {
        let listener = network::listen(options.address()?)?;
        let address = listener.local_addr()?;
        let (site, data) = (folders::site(&options)?, folders::data(&options)?);
        folders::check_not_served(&data, &site)?;
        let store = database::open(&options, &data).await?;
        let spool = Spool::open(&data).await.with_context(|| {
            format!(
                "cannot write in {data:?}, where matches wait for the database; give --data another folder"
            )
        })?;
        info!("serving the site in {}", site.display());
        info!("keeping the data in {}", data.display());
        info!("the database is {}", store.description());

        let services = Arc::new(Services::new(options, store));
        let limits = Arc::new(Limits::new(services.clone()));
        let (saver, saving) = MatchSaver::new(services.clone(), spool);
        let rooms = Arc::new(Rooms::new(services.clone(), saver.clone()));
        let deletions = Arc::new(Deletions::new(services.clone(), rooms.clone(), saver.clone()));
        let matchmaker = Arc::new(Matchmaker::new(services.clone(), deletions.clone()));

        let (mut tasks, pairing) = (JoinSet::new(), matchmaker.clone());
        tasks.spawn(saving);
        tasks.spawn(async move { pairing.queue.keep_pairing().await });
        tasks.spawn(rooms::keep_renewing_claims(rooms.clone()));
        tasks.spawn(rooms::keep_marking_fixtures(rooms.clone()));
        tasks.spawn(deletions.clone().keep_finishing());
        tasks.spawn(upkeep::keep_sweeping(services.clone(), limits.clone()));
        tasks.spawn(upkeep::keep_probing(services.clone()));
        tasks.spawn(upkeep::keep_writing(services.clone()));
        tasks.spawn(upkeep::keep_watching(services.clone(), deletions, matchmaker.clone()));
        let (events, port) = (Arc::new(Events::new(services.clone())), address.port());
        let state =
            AppState { services: services.clone(), limits, rooms: rooms.clone(), events, matchmaker, port };
        tasks.spawn(web::keep_accepting(listener, web::routes(state, &site)));
        Ok(Server { services, rooms, saver, tasks, address })
    }

    /// Returns only if a task that all players need has panicked. The server must then exit, and be started again.
    pub async fn failure(&mut self) -> anyhow::Error {
        self.tasks.join_next().await;
        anyhow!("a part of the server has failed")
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
    pub async fn stop(mut self) {
        let Services { options, metrics, store, .. } = &*self.services;
        self.services.begin_stopping();
        self.rooms.close_all();
        info!(rooms = metrics.rooms.get(), seconds = options.drain, "stopping once rounds have finished");
        if timeout(Duration::from_secs(options.drain.into()), self.until_idle()).await.is_err() {
            warn!(rooms = metrics.rooms.get(), "stopping anyway");
            self.rooms.disconnect_all();
            _ = timeout(CLOSE_TIMEOUT, self.until_idle()).await;
        }
        let (flushed, _) =
            tokio::join!(self.saver.flush(), timeout(CLOSE_TIMEOUT, upkeep::write_pending(&self.services)));
        if let Err(error) = flushed {
            error!(%error, "matches that wait for the database cannot be written to the disk, and are lost");
        }
        self.tasks.shutdown().await;
        _ = timeout(CLOSE_TIMEOUT, store.close()).await;
    }

    /// Waits until stopping would end no match and cut off no client.
    async fn until_idle(&self) {
        let metrics = &self.services.metrics;
        while metrics.rooms.get() != 0 || metrics.connections.get() != 0 {
            sleep(Duration::from_millis(20)).await;
        }
    }
}
