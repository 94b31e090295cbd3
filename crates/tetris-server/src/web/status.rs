//! The pages that say how the server is, and where.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;

use axum::extract::{ConnectInfo, State};
use axum::http::header::CONTENT_TYPE;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};

use super::headers::{accepts_origin, is_forwarded};
use super::state::AppState;
use crate::metrics::Metrics;
use crate::network;

/// Pages poll this while they reconnect, so it never waits for the database.
pub async fn health(State(state): State<Arc<AppState>>) -> impl IntoResponse {
    if state.services.is_stopping() {
        (StatusCode::SERVICE_UNAVAILABLE, "stopping\n")
    } else if !state.services.health.can_store() {
        (StatusCode::SERVICE_UNAVAILABLE, "cannot store\n")
    } else {
        (StatusCode::OK, "ok\n")
    }
}

/// With `--lan`, gives the address at which other devices reach the site. Foreign pages are not told it.
pub async fn lan(State(state): State<Arc<AppState>>, headers: HeaderMap) -> Response {
    let options = &state.services.options;
    match (options.lan && accepts_origin(options, &headers)).then(network::lan_address).flatten() {
        Some(ip) => format!("http://{}/", SocketAddr::new(ip, state.port)).into_response(),
        None => StatusCode::NO_CONTENT.into_response(),
    }
}

/// A proxy on this machine asks on behalf of anyone, so only a direct request is answered.
pub async fn metrics(
    State(state): State<Arc<AppState>>,
    ConnectInfo(remote): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
) -> Response {
    let (services, remote) = (&state.services, remote.ip().to_canonical());
    let is_local =
        [Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into(), services.options.listen].contains(&remote);
    if (is_local || services.options.metrics_from.contains(&remote)) && !is_forwarded(&headers) {
        ([(CONTENT_TYPE, Metrics::CONTENT_TYPE)], services.metrics.text()).into_response()
    } else {
        (StatusCode::FORBIDDEN, "the metrics are for this machine, and for --metrics-from\n").into_response()
    }
}
