//! Who may open a socket, from which pages and how often; and how much of the server one address may hold.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use axum::http::{HeaderMap, header};
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use parking_lot::Mutex;
use prometheus_client::metrics::gauge::Gauge;
use tetris_net::Refusal;
use tetris_net::room::MAX_SEATS;
use tetris_room::ConnectionId;

use crate::Options;
use crate::hub::Hub;

/// An address may open this many times its allowance of connections in a minute.
const TURNOVER: NonZeroU32 = NonZeroU32::new(4).unwrap();

pub struct Door {
    held: Mutex<HashMap<(IpAddr, Holding), u32>>,
    arrivals: DefaultKeyedRateLimiter<IpAddr>,
    last_link: AtomicU64,
}

/// What there is only so much of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Holding {
    Socket,
    Room,
    Bot,
}

/// One of those, which counts against the address that asked for it until this is dropped.
pub struct Lease {
    hub: Arc<Hub>,
    address: IpAddr,
    holding: Holding,
}

/// A connection's.
pub struct Pass {
    pub connection: ConnectionId,
    socket: Lease,
}

/// A browser names the page that opens a socket. A program names none, and could name any.
pub fn accepts_origin(options: &Options, headers: &HeaderMap) -> bool {
    let text = |name| Some(headers.get(name)?.to_str().unwrap_or_default().to_ascii_lowercase());
    text(header::ORIGIN).is_none_or(|origin| {
        let is_own =
            origin.split_once("://").is_some_and(|(_, host)| Some(host) == text(header::HOST).as_deref());
        is_own || options.origins.contains(&origin)
    })
}

/// One household has a whole /64 of IPv6.
pub fn client_address(options: &Options, headers: &HeaderMap, peer: IpAddr) -> IpAddr {
    let told = headers.get("x-real-ip").filter(|_| options.behind_proxy);
    match told.and_then(|told| told.to_str().ok()?.parse().ok()).unwrap_or(peer).to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

impl Door {
    pub fn new(per_address: NonZeroU32) -> Door {
        let arrivals = RateLimiter::keyed(Quota::per_minute(per_address.saturating_mul(TURNOVER)));
        Door { held: Mutex::default(), arrivals, last_link: AtomicU64::new(0) }
    }

    pub fn forget_idle(&self) {
        self.arrivals.retain_recent();
        self.arrivals.shrink_to_fit();
    }
}

impl Pass {
    pub fn issue(hub: &Arc<Hub>, address: IpAddr) -> Result<Pass, Refusal> {
        hub.door.arrivals.check_key(&address).map_err(|_| Refusal::TooFast)?;
        let socket = Lease::take(hub, address, Holding::Socket)?;
        Ok(Pass { connection: ConnectionId(hub.door.last_link.fetch_add(1, Ordering::Relaxed)), socket })
    }

    pub fn hub(&self) -> &Arc<Hub> {
        &self.socket.hub
    }

    /// For something that may outlast the connection.
    pub fn lease(&self, holding: Holding) -> Result<Lease, Refusal> {
        Lease::take(self.hub(), self.socket.address, holding)
    }
}

impl Holding {
    fn total(self, hub: &Hub) -> &Gauge {
        match self {
            Holding::Socket => &hub.metrics.connections,
            Holding::Room => &hub.metrics.rooms,
            Holding::Bot => &hub.metrics.bots,
        }
    }

    /// In all and for one address, each with its refusal.
    fn limits(self, options: &Options) -> [(u32, Refusal); 2] {
        match self {
            Holding::Socket | Holding::Room => [
                (options.connections, Refusal::ServerFull),
                (options.per_address.get(), Refusal::TooManyConnections),
            ],
            Holding::Bot => [options.bots, (options.bots / 4).max(MAX_SEATS as u32)]
                .map(|most| (most, Refusal::TooManyBots)),
        }
    }
}

impl Lease {
    fn take(hub: &Arc<Hub>, address: IpAddr, holding: Holding) -> Result<Lease, Refusal> {
        let (mut held, total) = (hub.door.held.lock(), holding.total(hub));
        let counts = [total.get() as u32, held.get(&(address, holding)).copied().unwrap_or(0)];
        for (count, (most, refusal)) in counts.into_iter().zip(holding.limits(&hub.options)) {
            if count >= most {
                return Err(refusal);
            }
        }
        *held.entry((address, holding)).or_default() += 1;
        total.inc();
        Ok(Lease { hub: hub.clone(), address, holding })
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.holding.total(&self.hub).dec();
        match self.hub.door.held.lock().entry((self.address, self.holding)) {
            Entry::Occupied(count) if *count.get() == 1 => _ = count.remove(),
            count => _ = count.and_modify(|count| *count -= 1),
        }
    }
}
