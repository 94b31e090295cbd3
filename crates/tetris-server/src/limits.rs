//! How often an address may connect, read, make and share things, and how many sockets, rooms and bots it may hold.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use parking_lot::Mutex;
use prometheus_client::metrics::gauge::Gauge;
use tetris_net::Refusal;
use tetris_net::room::MAX_SEATS;
use tetris_room::ConnectionId;

use crate::services::Services;

/// In one minute, an address may connect this many times for each connection that it may hold.
const CONNECTS_PER_MINUTE: NonZeroU32 = NonZeroU32::new(4).unwrap();
/// One address may have a quarter of the bots, but no fewer than fill a room.
const MIN_BOTS_AN_ADDRESS: u32 = MAX_SEATS as u32 - 1;
/// For results, previews and pictures.
const READ_RATE: Quota =
    Quota::per_second(NonZeroU32::new(20).unwrap()).allow_burst(NonZeroU32::new(600).unwrap());
/// For events and clubs.
const MAKE_RATE: Quota = Quota::per_hour(NonZeroU32::new(60).unwrap());
/// A page may embed twenty studies, and a hundred pupils at one address may open it together.
const STUDY_READ_RATE: Quota =
    Quota::per_second(NonZeroU32::new(40).unwrap()).allow_burst(NonZeroU32::new(2000).unwrap());
/// A class of thirty may share twenty studies each in a lesson.
const SHARE_RATE: Quota = Quota::per_hour(NonZeroU32::new(600).unwrap());
/// This is a hundred of the largest studies, or thousands of ordinary ones.
const STUDY_BYTES_A_DAY: NonZeroU32 = NonZeroU32::new(20_000_000).unwrap();

fn per_day(count: NonZeroU32) -> Quota {
    let period = Duration::from_hours(24) / count.get();
    Quota::with_period(period).expect("a day has more nanoseconds than any count").allow_burst(count)
}

type Rate = DefaultKeyedRateLimiter<IpAddr>;

/// A client that a proxy's headers give several addresses is held to the limits of each.
fn check(rate: &Rate, addresses: &[IpAddr], refusal: Refusal) -> Result<(), Refusal> {
    addresses.iter().try_for_each(|address| rate.check_key(address)).map_err(|_| refusal)
}

pub struct Limits {
    services: Arc<Services>,
    in_use: Mutex<HashMap<(IpAddr, Resource), u32>>,
    connect_rate: Rate,
    read_rate: Rate,
    make_rate: Rate,
    study_read_rate: Rate,
    share_rate: Rate,
    store_rate: Rate,
    next_id: AtomicU64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Resource {
    Socket,
    Room,
    Bot,
}

/// One unit of a resource. It counts against the addresses of the client that asked for it until it is dropped.
pub struct Permit {
    limits: Arc<Limits>,
    addresses: Arc<[IpAddr]>,
    resource: Resource,
}

/// A client whose connection has been accepted.
pub struct Peer {
    pub id: ConnectionId,
    socket: Permit,
}

impl Limits {
    pub fn new(services: Arc<Services>) -> Limits {
        let quota = Quota::per_minute(services.options.per_address.saturating_mul(CONNECTS_PER_MINUTE));
        Limits {
            services,
            in_use: Mutex::default(),
            connect_rate: RateLimiter::keyed(quota),
            read_rate: RateLimiter::keyed(READ_RATE),
            make_rate: RateLimiter::keyed(MAKE_RATE),
            study_read_rate: RateLimiter::keyed(STUDY_READ_RATE),
            share_rate: RateLimiter::keyed(SHARE_RATE),
            store_rate: RateLimiter::keyed(per_day(STUDY_BYTES_A_DAY)),
            // The queue's table has the ids of every server's connections, so each starts somewhere else.
            next_id: AtomicU64::new(rand::random()),
        }
    }

    pub fn check_reading(&self, addresses: &[IpAddr]) -> Result<(), Refusal> {
        check(&self.read_rate, addresses, Refusal::TooFast)
    }

    pub fn check_reading_study(&self, addresses: &[IpAddr]) -> Result<(), Refusal> {
        check(&self.study_read_rate, addresses, Refusal::TooFast)
    }

    pub fn check_sharing(&self, addresses: &[IpAddr]) -> Result<(), Refusal> {
        check(&self.share_rate, addresses, Refusal::TooFast)
    }

    pub fn check_storing(&self, addresses: &[IpAddr], bytes: u32) -> Result<(), Refusal> {
        let Some(bytes) = NonZeroU32::new(bytes) else { return Ok(()) };
        let has_room = |address| matches!(self.store_rate.check_key_n(address, bytes), Ok(Ok(())));
        if addresses.iter().all(has_room) { Ok(()) } else { Err(Refusal::TooFast) }
    }

    pub fn accept(self: &Arc<Self>, addresses: Vec<IpAddr>) -> Result<Peer, Refusal> {
        check(&self.connect_rate, &addresses, Refusal::TooFast)?;
        let socket = self.acquire(addresses.into(), Resource::Socket)?;
        Ok(Peer { id: ConnectionId(self.next_id.fetch_add(1, Ordering::Relaxed)), socket })
    }

    /// Drops the addresses that have not connected lately, since an address is kept only to limit it.
    pub fn forget_idle(&self) {
        for rate in [
            &self.connect_rate,
            &self.read_rate,
            &self.make_rate,
            &self.study_read_rate,
            &self.share_rate,
            &self.store_rate,
        ] {
            rate.retain_recent();
            rate.shrink_to_fit();
        }
    }

    fn acquire(self: &Arc<Self>, addresses: Arc<[IpAddr]>, resource: Resource) -> Result<Permit, Refusal> {
        let (mut in_use, total) = (self.in_use.lock(), self.total(resource));
        let held = addresses.iter().filter_map(|&address| in_use.get(&(address, resource))).max();
        let counts = [total.get() as u32, held.copied().unwrap_or(0)];
        for (count, (max, refusal)) in counts.into_iter().zip(self.maximums(resource)) {
            if count >= max {
                return Err(refusal);
            }
        }
        addresses.iter().for_each(|&address| *in_use.entry((address, resource)).or_default() += 1);
        total.inc();
        Ok(Permit { limits: self.clone(), addresses, resource })
    }

    fn total(&self, resource: Resource) -> &Gauge {
        match resource {
            Resource::Socket => &self.services.metrics.connections,
            Resource::Room => &self.services.metrics.rooms,
            Resource::Bot => &self.services.metrics.bots,
        }
    }

    /// The limit for the whole server and the limit for one address, each with its refusal.
    fn maximums(&self, resource: Resource) -> [(u32, Refusal); 2] {
        let options = &self.services.options;
        match resource {
            Resource::Socket | Resource::Room => [
                (options.connections, Refusal::ServerFull),
                (options.per_address.get(), Refusal::TooManyConnections),
            ],
            Resource::Bot => [options.bots, (options.bots / 4).max(MIN_BOTS_AN_ADDRESS)]
                .map(|max| (max, Refusal::TooManyBots)),
        }
    }
}

impl Peer {
    pub fn check_making(&self) -> Result<(), Refusal> {
        check(&self.socket.limits.make_rate, &self.socket.addresses, Refusal::TooManyMade)
    }

    /// Acquires a resource for this client's address. The permit may outlast the connection, as a room does.
    pub fn acquire(&self, resource: Resource) -> Result<Permit, Refusal> {
        self.socket.limits.acquire(self.socket.addresses.clone(), resource)
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.limits.total(self.resource).dec();
        let mut in_use = self.limits.in_use.lock();
        for &address in self.addresses.iter() {
            match in_use.entry((address, self.resource)) {
                Entry::Occupied(count) if *count.get() == 1 => _ = count.remove(),
                count => _ = count.and_modify(|count| *count -= 1),
            }
        }
    }
}
