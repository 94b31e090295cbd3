//! The HTTP routes: the site's files, and the sockets and status pages under `api/`.

use std::convert::Infallible;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;

use axum::Router;
use axum::extract::{ConnectInfo, FromRequestParts, Path, State, WebSocketUpgrade};
use axum::http::header::{ACCESS_CONTROL_ALLOW_ORIGIN, CACHE_CONTROL, CONTENT_TYPE, HOST, ORIGIN};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use tetris_net::{Refusal, RoomCode};
use tower_http::compression::CompressionLayer;
use tower_http::services::ServeDir;
use tower_http::set_header::SetResponseHeaderLayer;

use crate::limits::{Limits, Peer};
use crate::matchmaking::Matchmaker;
use crate::metrics::Metrics;
use crate::options::ServerOptions;
use crate::rooms::{self, Rooms};
use crate::services::Services;
use crate::socket::{self, CloseReason, Outbox, Socket};

/// This tag tells the page that it has a server, so that it never has to ask. If the page was built with
/// such a tag of its own, that one comes first and counts.
const SERVER_TAG: &str = "<meta name=\"server\" content=\"./\">";

pub struct AppState {
    pub services: Arc<Services>,
    pub limits: Arc<Limits>,
    pub rooms: Arc<Rooms>,
    pub matchmaker: Arc<Matchmaker>,
}

pub fn routes(state: AppState, site: PathBuf) -> Router {
    let files = ServeDir::new(&site);
    let page = get(move || page(site.join("index.html")));
    let header = |name, value| SetResponseHeaderLayer::overriding(name, HeaderValue::from_static(value));
    Router::new()
        .route("/", page.clone())
        .route("/index.html", page)
        .route("/api/health", get(health))
        .route("/api/metrics", get(metrics))
        .fallback_service(files)
        .layer(CompressionLayer::new())
        .layer(header(CACHE_CONTROL, "no-cache"))
        // A sandboxed iframe has no origin, so it may load modules only with this header.
        .layer(header(ACCESS_CONTROL_ALLOW_ORIGIN, "*"))
        .route("/api/hall", get(matchmaking_socket))
        .route("/api/rooms/{code}", get(room_socket))
        .with_state(Arc::new(state))
}

/// The page is read for each request, since the site may be rebuilt while it is served.
async fn page(file: PathBuf) -> Result<Html<String>, StatusCode> {
    let page = tokio::fs::read_to_string(file).await.map_err(|_| StatusCode::NOT_FOUND)?;
    Ok(Html(page.replacen("</head>", &format!("{SERVER_TAG}</head>"), 1)))
}

async fn health(State(state): State<Arc<AppState>>) -> impl IntoResponse {
    if state.services.is_stopping() {
        (StatusCode::SERVICE_UNAVAILABLE, "stopping\n")
    } else {
        (StatusCode::OK, "ok\n")
    }
}

async fn metrics(State(state): State<Arc<AppState>>) -> impl IntoResponse {
    ([(CONTENT_TYPE, Metrics::CONTENT_TYPE)], state.services.metrics.text())
}

async fn matchmaking_socket(request: SocketRequest) -> Response {
    request.upgrade(Endpoint::Matchmaking)
}

async fn room_socket(Path(text): Path<String>, request: SocketRequest) -> Response {
    // One room must have one address, or a proxy would send its players to different servers.
    match RoomCode::parse(&text).filter(|code| code.as_str() == text) {
        Some(code) => request.upgrade(Endpoint::Room(code)),
        None => (StatusCode::NOT_FOUND, "a room's code is 4 to 32 of a-z, 0-9 and -\n").into_response(),
    }
}

enum Endpoint {
    Matchmaking,
    Room(RoomCode),
}

/// A request for a WebSocket, from an origin that is accepted.
struct SocketRequest {
    state: Arc<AppState>,
    upgrade: WebSocketUpgrade,
    peer: Result<Peer, Refusal>,
}

impl FromRequestParts<Arc<AppState>> for SocketRequest {
    type Rejection = Response;

    async fn from_request_parts(request: &mut Parts, state: &Arc<AppState>) -> Result<Self, Response> {
        let Services { options, metrics, .. } = &*state.services;
        if !accepts_origin(options, &request.headers) {
            metrics.count_refusal(Refusal::ForeignOrigin);
            return Err((StatusCode::FORBIDDEN, format!("{}\n", Refusal::ForeignOrigin)).into_response());
        }
        let upgrade = WebSocketUpgrade::from_request_parts(request, state)
            .await
            .map_err(IntoResponse::into_response)?;
        let remote = ConnectInfo::<SocketAddr>::from_request_parts(request, state).await;
        let remote = remote.map_err(IntoResponse::into_response)?.ip();
        let peer = state.limits.accept(client_address(options, &request.headers, remote));
        Ok(SocketRequest { state: state.clone(), upgrade: socket::with_limits(upgrade), peer })
    }
}

impl SocketRequest {
    /// Even a client that is over a limit is upgraded, since a page can only read a refusal from an open socket.
    fn upgrade(self, endpoint: Endpoint) -> Response {
        let SocketRequest { state, upgrade, peer } = self;
        upgrade.on_upgrade(async move |socket| {
            let (mut socket, outbox) = Socket::new(socket);
            let Err(reason) = serve(&state, &peer, endpoint, &mut socket, outbox).await;
            socket.close(reason, &state.services.metrics).await;
        })
    }
}

async fn serve(
    state: &AppState,
    peer: &Result<Peer, Refusal>,
    endpoint: Endpoint,
    socket: &mut Socket,
    outbox: Outbox,
) -> Result<Infallible, CloseReason> {
    let peer = peer.as_ref().map_err(|&refusal| refusal)?;
    match endpoint {
        Endpoint::Room(code) => rooms::serve(&state.rooms, peer, code, socket, outbox).await,
        // Without the box, every connection to a room would be as large as this future.
        Endpoint::Matchmaking => Box::pin(state.matchmaker.serve(peer.id, socket, outbox)).await,
    }
}

/// A browser names the origin of the page that opens a socket. A request with no origin is accepted, since
/// it comes from a program, which could claim any origin that it liked.
fn accepts_origin(options: &ServerOptions, headers: &HeaderMap) -> bool {
    let text = |name| Some(headers.get(name)?.to_str().unwrap_or_default().to_ascii_lowercase());
    text(ORIGIN).is_none_or(|origin| {
        let is_own = origin.split_once("://").is_some_and(|(_, host)| Some(host) == text(HOST).as_deref());
        is_own || options.origins.contains(&origin)
    })
}

/// The address that a client's limits are counted by. In IPv6 that is its /64, since one household has it all.
fn client_address(options: &ServerOptions, headers: &HeaderMap, remote: IpAddr) -> IpAddr {
    let forwarded = headers.get("x-real-ip").filter(|_| options.behind_proxy);
    match forwarded.and_then(|header| header.to_str().ok()?.parse().ok()).unwrap_or(remote).to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}
