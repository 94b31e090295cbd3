//! HTTP: the site's files, and the sockets, results, pictures, studies and status pages under `api/`.

mod connections;
mod headers;
mod picture;
mod preview;
mod refused;
mod results;
mod site;
mod sockets;
mod state;
mod status;
mod studies;
mod visitor;

use std::path::Path;
use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::HeaderValue;
use axum::http::header::{ACCESS_CONTROL_ALLOW_ORIGIN, CACHE_CONTROL};
use axum::routing::{get, post};
use tower_http::set_header::SetResponseHeaderLayer;

pub use self::connections::keep_accepting;
pub use self::state::AppState;

pub fn routes(state: AppState, site: &Path) -> Router {
    let header = |name, value| SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value));
    site::routes(site)
        .route("/api/health", get(status::health))
        .route("/api/lan", get(status::lan))
        .route("/api/events/{code}", get(sockets::event_socket_or_results))
        .route("/api/events/{code}/{file}", get(results::csv))
        .route("/api/pictures/{file}", get(picture::serve))
        .route("/api/studies", post(studies::share).layer(DefaultBodyLimit::max(studies::MAX_BODY_BYTES)))
        .route("/api/studies/{id}", get(studies::serve))
        // A sandboxed iframe has no origin, so it may load modules only with this header.
        .layer(header(ACCESS_CONTROL_ALLOW_ORIGIN, "*"))
        .route("/api/metrics", get(status::metrics))
        .layer(header(CACHE_CONTROL, "no-cache"))
        .route("/api/hall", get(sockets::matchmaking_socket))
        .route("/api/rooms/{code}", get(sockets::room_socket))
        .with_state(Arc::new(state))
}
