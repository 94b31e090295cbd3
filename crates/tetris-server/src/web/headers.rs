//! What a request's headers say of where it comes from.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Once;

use axum::http::HeaderMap;
use axum::http::header::{HOST, ORIGIN};
use axum::http::uri::Authority;
use tracing::warn;

use crate::options::ServerOptions;

const ADDRESS_HEADERS: [&str; 2] = ["x-real-ip", "x-forwarded-for"];
/// A proxy may add these too, or instead.
const OTHER_PROXY_HEADERS: [&str; 4] = ["forwarded", "via", "x-forwarded-host", "x-forwarded-proto"];

static PROXY_WARNING: Once = Once::new();

/// A browser names the origin of the page that makes a request. One with no origin is accepted, since it comes
/// from the server's own page, or from a program, which could claim any origin that it liked.
pub fn accepts_origin(options: &ServerOptions, headers: &HeaderMap) -> bool {
    let text = |name| Some(headers.get(name)?.to_str().unwrap_or_default().to_ascii_lowercase());
    text(ORIGIN).is_none_or(|origin| {
        let is_own = origin.split_once("://").is_some_and(|(_, host)| Some(host) == text(HOST).as_deref());
        is_own || options.origins.contains(&origin)
    })
}

/// The site's address as the client knows it. It is only ever given back to that client, so it need not be trusted.
pub fn site_address(headers: &HeaderMap) -> String {
    let host = headers.get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let is_secure =
        headers.get("x-forwarded-proto").is_some_and(|scheme| scheme.as_bytes().starts_with(b"https"));
    host.map_or("/".into(), |host| format!("{}://{host}/", if is_secure { "https" } else { "http" }))
}

pub fn is_forwarded(headers: &HeaderMap) -> bool {
    ADDRESS_HEADERS.iter().chain(&OTHER_PROXY_HEADERS).any(|&name| headers.contains_key(name))
}

/// The addresses that a client's limits are counted by. A proxy that sets one of the two headers passes on the
/// other as the client wrote it, so if they differ, both count.
pub fn client_addresses(options: &ServerOptions, headers: &HeaderMap, remote: IpAddr) -> Vec<IpAddr> {
    let mut addresses: Vec<_> =
        ADDRESS_HEADERS.iter().filter_map(|name| last_address(headers, name)).collect();
    let mistake = match (options.behind_proxy, addresses.is_empty()) {
        (true, true) => Some("a client came with neither X-Real-IP nor X-Forwarded-For"),
        (false, false) => Some("a client came through a proxy, but --behind-proxy is not given"),
        _ => None,
    };
    if let Some(mistake) = mistake {
        PROXY_WARNING
            .call_once(|| warn!("{mistake}, so all of the proxy's players share one address's limits"));
    }
    if !options.behind_proxy || addresses.is_empty() {
        addresses = vec![remote];
    }
    addresses = addresses.into_iter().map(household).collect();
    addresses.dedup();
    addresses
}

/// The nearest proxy adds the last address, and some proxies add its port. The client may have made up the rest.
fn last_address(headers: &HeaderMap, name: &str) -> Option<IpAddr> {
    let last = headers.get_all(name).iter().next_back()?.as_bytes().rsplit(|&byte| byte == b',').next()?;
    let last = str::from_utf8(last).ok()?.trim();
    last.parse().ok().or_else(|| last.parse::<SocketAddr>().ok().map(|address| address.ip()))
}

/// In IPv6, one household has a whole /64.
fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}
