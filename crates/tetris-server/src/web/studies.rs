//! Short links: takes a study's code, and gives it to anyone who has its id.

use std::sync::Arc;
use std::time::Duration;

use axum::body::HttpBody;
use axum::extract::{FromRequest, Path, Request, State};
use axum::http::header::{ETAG, IF_NONE_MATCH, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use tetris_net::{Refusal, Secret};
use tetris_room::SecretHash;
use tetris_study::{ShortId, Study};
use tokio::time::timeout;

use super::refused::Refused;
use super::state::AppState;
use super::visitor::{Addresses, check_origin};
use crate::clock::unix_ms;
use crate::services::Services;
use crate::store::{NotShared, STUDY_BYTES_A_PLAYER, SharedStudy};

/// `deploy/nginx.conf` has this limit too.
pub const MAX_BODY_BYTES: usize = 200_000;
const BODY_TIMEOUT: Duration = Duration::from_secs(30);

pub async fn share(
    State(state): State<Arc<AppState>>,
    Addresses(addresses): Addresses,
    request: Request,
) -> Result<String, Refused> {
    let (AppState { services, limits, .. }, asked_at) = (&*state, unix_ms());
    check_origin(services, request.headers())?;
    limits.check_reading(&addresses)?;
    // The usual refusals come after the body, since a client that is still sending may miss its answer.
    let (player, study) = parse(&read_body(request).await?)?;
    services.require_storage()?;
    let too_many = |reason| move |_| Refused::new(StatusCode::TOO_MANY_REQUESTS, reason);
    limits.check_sharing(&addresses).map_err(too_many("this address has shared too many studies for now"))?;
    if services.query(services.store.study(&study.id)).await?.as_ref() != Some(&study.code) {
        check_code(services, study.code.clone()).await?;
        let has_room = limits.check_storing(&addresses, study.bytes());
        has_room.map_err(too_many("this address has stored all the studies that it may today"))?;
    }
    services.query(services.store.share_study(&study, player, asked_at)).await??;
    Ok(study.id.as_str().into())
}

/// A cache must ask each time, so that a deletion takes effect at once. An id has only one code, so it is the tag.
pub async fn serve(
    State(state): State<Arc<AppState>>,
    Addresses(addresses): Addresses,
    Path(id): Path<String>,
    headers: HeaderMap,
) -> Result<Response, Refused> {
    let AppState { services, limits, .. } = &*state;
    limits.check_reading_study(&addresses)?;
    let missing = || Refused::new(StatusCode::NOT_FOUND, "the server has no such study");
    let id = ShortId::parse(&id).ok_or_else(missing)?;
    let code = services.query(services.store.study(&id)).await?.ok_or_else(missing)?;
    let tag = format!("\"{}\"", id.as_str());
    let is_cached =
        headers.get_all(IF_NONE_MATCH).iter().any(|tags| tags.to_str().is_ok_and(|tags| tags.contains(&tag)));
    let answer = if is_cached { Err(StatusCode::NOT_MODIFIED) } else { Ok(code) };
    Ok(([(ETAG, &*tag), (X_CONTENT_TYPE_OPTIONS, "nosniff")], answer).into_response())
}

/// The route's own limit stops a body that does not give its length.
async fn read_body(request: Request) -> Result<String, Refused> {
    let too_large = || {
        let reason = format!("the study is too large for a short link; the limit is {MAX_BODY_BYTES} bytes");
        Refused::new(StatusCode::PAYLOAD_TOO_LARGE, reason)
    };
    if request.body().size_hint().lower() > MAX_BODY_BYTES as u64 {
        return Err(too_large());
    }
    match timeout(BODY_TIMEOUT, String::from_request(request, &())).await {
        Ok(Ok(body)) => Ok(body),
        Ok(Err(error)) if error.status() == StatusCode::PAYLOAD_TOO_LARGE => Err(too_large()),
        Ok(Err(_)) => Err(malformed()),
        Err(_) => Err(Refused::new(StatusCode::REQUEST_TIMEOUT, "the study took too long to arrive")),
    }
}

fn malformed() -> Refused {
    Refused::new(StatusCode::BAD_REQUEST, "send a key of 32 hex digits, a newline, and a study's code alone")
}

fn parse(body: &str) -> Result<(SecretHash, SharedStudy), Refused> {
    let (key, code) = body.split_once('\n').ok_or_else(malformed)?;
    let key = Secret::from_hex(key.trim()).ok_or_else(malformed)?;
    Ok((SecretHash::of(key), SharedStudy::new(code.trim().into())))
}

async fn check_code(services: &Services, code: String) -> Result<(), Refused> {
    let checking = services.replay_thread.run(move || {
        Study::decode(&code).map_err(|error| Refused::new(StatusCode::BAD_REQUEST, error))?;
        // Decoding passes over any text around a code, which must not be stored and served with it.
        let is_alone = code.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
        if is_alone { Ok(()) } else { Err(malformed()) }
    });
    checking.await.map_err(|_| malformed())?
}

impl From<NotShared> for Refused {
    fn from(why: NotShared) -> Refused {
        match why {
            NotShared::IdTaken => Refused::new(StatusCode::CONFLICT, "this study's short link is not free"),
            NotShared::PlayerDeleted => Refused::new(StatusCode::CONFLICT, Refusal::Deleted),
            NotShared::PlayerFull => Refused::new(
                StatusCode::TOO_MANY_REQUESTS,
                format!("a player can share up to {} MB of studies", STUDY_BYTES_A_PLAYER / 1_000_000),
            ),
        }
    }
}
