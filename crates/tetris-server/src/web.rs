//! The addresses: the site's files, and those under `api/`.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, ensure};
use axum::Router;
use axum::extract::{ConnectInfo, FromRequestParts, Path, State, WebSocketUpgrade};
use axum::http::header::{ACCESS_CONTROL_ALLOW_ORIGIN, CACHE_CONTROL, CONTENT_TYPE};
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use tetris_net::{Refusal, RoomCode};
use tower_http::compression::CompressionLayer;
use tower_http::services::ServeDir;
use tower_http::set_header::SetResponseHeaderLayer;

use crate::door::{self, Pass};
use crate::hub::Hub;
use crate::metrics::Metrics;
use crate::socket::{self, Ending, Outbox, Socket};
use crate::{Options, matchmaking, rooms};

/// By this the page knows that there is a server, and so need never ask. Of two such tags, the first counts.
const SERVER_TAG: &str = "<meta name=\"server\" content=\"./\">";

#[derive(Clone)]
pub struct Site(PathBuf);

impl Site {
    pub fn open(options: &Options) -> anyhow::Result<Site> {
        let site = options.site.canonicalize().ok().filter(|site| site.join("index.html").is_file());
        let site = site.with_context(|| {
            format!("{:?} has no index.html; scripts/build writes the site", options.site)
        })?;
        if options.database.is_none() {
            let data = std::path::absolute(&options.data)?;
            let is_served =
                data.ancestors().any(|folder| folder.canonicalize().is_ok_and(|folder| folder == site));
            ensure!(!is_served, "--data is inside --site, where anyone could download the database");
        }
        Ok(Site(site))
    }

    /// It is read each time, since the site may be built again while it is served.
    async fn page(self) -> Result<Html<String>, StatusCode> {
        let page =
            tokio::fs::read_to_string(self.0.join("index.html")).await.map_err(|_| StatusCode::NOT_FOUND)?;
        Ok(Html(page.replacen("</head>", &format!("{SERVER_TAG}</head>"), 1)))
    }
}

pub fn routes(hub: Arc<Hub>, site: Site) -> Router {
    let (files, page) = (ServeDir::new(&site.0), get(move || site.clone().page()));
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
        .route("/api/hall", get(visit_hall))
        .route("/api/rooms/{code}", get(visit_room))
        .with_state(hub)
}

async fn health(State(hub): State<Arc<Hub>>) -> impl IntoResponse {
    if hub.is_closing() { (StatusCode::SERVICE_UNAVAILABLE, "stopping\n") } else { (StatusCode::OK, "ok\n") }
}

async fn metrics(State(hub): State<Arc<Hub>>) -> impl IntoResponse {
    ([(CONTENT_TYPE, Metrics::CONTENT_TYPE)], hub.metrics.text())
}

/// A request for a socket, from an origin that is accepted.
struct Arrival {
    hub: Arc<Hub>,
    upgrade: WebSocketUpgrade,
    pass: Result<Pass, Refusal>,
}

impl FromRequestParts<Arc<Hub>> for Arrival {
    type Rejection = Response;

    async fn from_request_parts(request: &mut Parts, hub: &Arc<Hub>) -> Result<Arrival, Response> {
        if !door::accepts_origin(&hub.options, &request.headers) {
            hub.metrics.count_refusal(Refusal::ForeignOrigin);
            return Err((StatusCode::FORBIDDEN, format!("{}\n", Refusal::ForeignOrigin)).into_response());
        }
        let upgrade =
            WebSocketUpgrade::from_request_parts(request, hub).await.map_err(IntoResponse::into_response)?;
        let peer = ConnectInfo::<SocketAddr>::from_request_parts(request, hub).await;
        let peer = peer.map_err(IntoResponse::into_response)?.ip();
        let pass = Pass::issue(hub, door::client_address(&hub.options, &request.headers, peer));
        Ok(Arrival { hub: hub.clone(), upgrade: socket::bounded(upgrade), pass })
    }
}

impl Arrival {
    /// One that has no pass is still upgraded, since a page can read no other refusal.
    fn admit(self, place: Option<RoomCode>) -> Response {
        let Arrival { hub, upgrade, pass } = self;
        upgrade.on_upgrade(async move |socket| {
            let (mut socket, outbox) = Socket::new(socket);
            let Err(ending) = attend(&pass, place, &mut socket, outbox).await;
            socket.close(ending, &hub.metrics).await;
        })
    }
}

async fn attend(
    pass: &Result<Pass, Refusal>,
    room: Option<RoomCode>,
    socket: &mut Socket,
    outbox: Outbox,
) -> Result<Infallible, Ending> {
    let pass = pass.as_ref().map_err(|&refusal| refusal)?;
    match room {
        Some(code) => rooms::attend(pass, code, socket, outbox).await,
        None => Box::pin(matchmaking::attend(pass, socket, outbox)).await,
    }
}

async fn visit_hall(arrival: Arrival) -> Response {
    arrival.admit(None)
}

async fn visit_room(Path(text): Path<String>, arrival: Arrival) -> Response {
    // One room must have one address, or a proxy would send its players to different servers.
    match RoomCode::parse(&text).filter(|code| code.as_str() == text) {
        Some(code) => arrival.admit(Some(code)),
        None => (StatusCode::NOT_FOUND, "a room's code is 4 to 32 of a-z, 0-9 and -\n").into_response(),
    }
}
