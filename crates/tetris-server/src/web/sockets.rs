//! Turns requests into the three kinds of WebSocket.

use std::convert::Infallible;
use std::sync::Arc;

use axum::extract::{FromRequestParts, Path, Request, State, WebSocketUpgrade};
use axum::handler::Handler;
use axum::http::StatusCode;
use axum::http::header::UPGRADE;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use tetris_net::{EventCode, Refusal, RoomCode, wire};

use super::results;
use super::state::AppState;
use super::visitor::{Addresses, check_origin};
use crate::limits::Peer;
use crate::socket::{self, CloseReason, Outbox, Socket};
use crate::{events, rooms};

pub async fn matchmaking_socket(request: SocketRequest) -> Response {
    request.upgrade(Endpoint::Matchmaking)
}

pub async fn room_socket(Path(text): Path<String>, request: SocketRequest) -> Response {
    // One room must have one address, or a proxy would send its players to different servers.
    match RoomCode::parse(&text).filter(|code| code.as_str() == text) {
        Some(code) => request.upgrade(Endpoint::Room(code)),
        None => (StatusCode::NOT_FOUND, "a room's code is 4 to 32 of a-z, 0-9 and -\n").into_response(),
    }
}

/// The two have one address, so that a proxy sends both to the server that has the event open.
pub async fn event_socket_or_results(State(state): State<Arc<AppState>>, request: Request) -> Response {
    if request.headers().contains_key(UPGRADE) {
        event_socket.call(request, state).await
    } else {
        results::json.call(request, state).await
    }
}

async fn event_socket(Path(text): Path<String>, request: SocketRequest) -> Response {
    match EventCode::parse(&text).filter(|code| code.as_str() == text) {
        Some(code) => request.upgrade(Endpoint::Event(code)),
        None => (StatusCode::NOT_FOUND, "an event's code is e- and then 8 of a-z and 0-9\n").into_response(),
    }
}

enum Endpoint {
    Event(EventCode),
    Matchmaking,
    Room(RoomCode),
}

/// A request for a WebSocket, from an origin that is accepted.
pub struct SocketRequest {
    state: Arc<AppState>,
    upgrade: WebSocketUpgrade,
    peer: Result<Peer, Refusal>,
}

impl FromRequestParts<Arc<AppState>> for SocketRequest {
    type Rejection = Response;

    async fn from_request_parts(request: &mut Parts, state: &Arc<AppState>) -> Result<Self, Response> {
        check_origin(&state.services, &request.headers).map_err(IntoResponse::into_response)?;
        let upgrade = WebSocketUpgrade::from_request_parts(request, state)
            .await
            .map_err(IntoResponse::into_response)?;
        let Addresses(addresses) =
            Addresses::from_request_parts(request, state).await.map_err(IntoResponse::into_response)?;
        let peer = state.limits.accept(addresses);
        Ok(SocketRequest { state: state.clone(), upgrade, peer })
    }
}

impl SocketRequest {
    /// Even a client that is over a limit is upgraded, since a page can only read a refusal from an open socket.
    fn upgrade(self, endpoint: Endpoint) -> Response {
        let SocketRequest { state, upgrade, peer } = self;
        let max_bytes = if matches!(endpoint, Endpoint::Matchmaking) {
            wire::MAX_MATCHMAKING_BYTES
        } else {
            wire::MAX_BYTES
        };
        socket::with_limits(upgrade, max_bytes).on_upgrade(async move |socket| {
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
        // Without the box, every connection to a room would be as large as these futures.
        Endpoint::Matchmaking => Box::pin(state.matchmaker.serve(peer, socket, outbox)).await,
        Endpoint::Event(code) => Box::pin(events::serve(&state.events, peer.id, code, socket, outbox)).await,
    }
}
