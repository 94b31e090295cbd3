//! Who makes a request, and whether they may.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::extract::{ConnectInfo, FromRequestParts};
use axum::http::HeaderMap;
use axum::http::request::Parts;
use tetris_net::Refusal;

use super::headers::{accepts_origin, client_addresses, site_address};
use super::refused::Refused;
use super::state::AppState;
use crate::services::Services;

/// The addresses that a request's limits are counted by.
pub struct Addresses(pub Vec<IpAddr>);

impl FromRequestParts<Arc<AppState>> for Addresses {
    type Rejection = Refused;

    async fn from_request_parts(request: &mut Parts, state: &Arc<AppState>) -> Result<Addresses, Refused> {
        let ConnectInfo(remote) =
            request.extensions.get::<ConnectInfo<SocketAddr>>().ok_or(Refusal::Malformed)?;
        Ok(Addresses(client_addresses(&state.services.options, &request.headers, remote.ip())))
    }
}

/// A request for what only the database can give, which is within its address's rate.
pub struct Visitor {
    pub state: Arc<AppState>,
    /// The site's address as the visitor knows it, ending in `/`.
    pub site: String,
}

impl FromRequestParts<Arc<AppState>> for Visitor {
    type Rejection = Refused;

    async fn from_request_parts(request: &mut Parts, state: &Arc<AppState>) -> Result<Visitor, Refused> {
        let Addresses(addresses) = Addresses::from_request_parts(request, state).await?;
        state.limits.check_reading(&addresses)?;
        Ok(Visitor { state: state.clone(), site: site_address(&request.headers) })
    }
}

pub fn check_origin(services: &Services, headers: &HeaderMap) -> Result<(), Refused> {
    if accepts_origin(&services.options, headers) {
        return Ok(());
    }
    services.metrics.count_refusal(Refusal::ForeignOrigin);
    Err(Refusal::ForeignOrigin.into())
}
