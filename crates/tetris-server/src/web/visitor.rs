//! Someone who asks, over plain HTTP, for what only the database can give.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::{ConnectInfo, FromRequestParts};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use tetris_net::Refusal;

use super::headers::{client_addresses, site_address};
use super::state::AppState;

/// A request that is within its address's rate.
pub struct Visitor {
    pub state: Arc<AppState>,
    /// The site's address as the visitor knows it, ending in `/`.
    pub site: String,
}

impl FromRequestParts<Arc<AppState>> for Visitor {
    type Rejection = Refused;

    async fn from_request_parts(request: &mut Parts, state: &Arc<AppState>) -> Result<Visitor, Refused> {
        let ConnectInfo(remote) =
            request.extensions.get::<ConnectInfo<SocketAddr>>().ok_or(Refusal::Malformed)?;
        state.limits.check_reading(&client_addresses(
            &state.services.options,
            &request.headers,
            remote.ip(),
        ))?;
        Ok(Visitor { state: state.clone(), site: site_address(&request.headers) })
    }
}

pub struct Refused(Refusal);

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Refused {
        Refused(refusal)
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        let status = match self.0 {
            Refusal::TooFast => StatusCode::TOO_MANY_REQUESTS,
            Refusal::NoSuchEvent | Refusal::NoSuchClub | Refusal::NoSuchMatch => StatusCode::NOT_FOUND,
            _ => StatusCode::SERVICE_UNAVAILABLE,
        };
        (status, format!("{}\n", self.0)).into_response()
    }
}
