//! A refusal over plain HTTP: a status, and its reason as a line of text.

use std::fmt::Display;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use tetris_net::Refusal;

pub struct Refused(StatusCode, String);

impl Refused {
    pub fn new(status: StatusCode, reason: impl Display) -> Refused {
        Refused(status, format!("{reason}\n"))
    }
}

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Refused {
        let status = match refusal {
            Refusal::ForeignOrigin => StatusCode::FORBIDDEN,
            Refusal::TooFast => StatusCode::TOO_MANY_REQUESTS,
            Refusal::NoSuchEvent | Refusal::NoSuchClub | Refusal::NoSuchMatch => StatusCode::NOT_FOUND,
            _ => StatusCode::SERVICE_UNAVAILABLE,
        };
        Refused::new(status, refusal)
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        (self.0, self.1).into_response()
    }
}
