//! The site's files. The build compresses them, so that no request has to.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{FromRequestParts, Request, State};
use axum::http::header::{ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, VARY};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use flate2::Compression;
use flate2::write::GzEncoder;
use parking_lot::Mutex;
use tokio::time::timeout;
use tower_http::services::ServeDir;

use super::preview::Link;
use super::state::AppState;
use super::visitor::Visitor;

/// This tag tells the page that it has a server, so that it never has to ask. If the page was built with
/// such a tag of its own, that one comes first and counts.
const SERVER_TAG: &str = "<meta name=\"server\" content=\"./\">";
const FOR_GOOD: HeaderValue = HeaderValue::from_static("public, max-age=31536000, immutable");
/// The build puts this many hexadecimal digits of a file's hash into its name.
const HASH_LENGTH: usize = 10;
/// The page is sent without its preview rather than later than this.
const PREVIEW_TIMEOUT: Duration = Duration::from_secs(1);

pub fn routes(site: &Path) -> Router<Arc<AppState>> {
    let page = Arc::new(Page { file: site.join("index.html"), compressed: Mutex::default() });
    let page = get(async move |State(state): State<Arc<AppState>>, mut request: Parts| {
        let tags = timeout(PREVIEW_TIMEOUT, preview_tags(&state, &mut request)).await.ok().flatten();
        page.respond(&request.headers, tags).await.map_err(|_| StatusCode::NOT_FOUND)
    });
    Router::new()
        .route("/", page.clone())
        .route("/index.html", page)
        .fallback_service(ServeDir::new(site).precompressed_br().precompressed_gzip())
        .layer(middleware::from_fn(cache_hashed_files))
}

/// Someone who asks too often gets the page without them.
async fn preview_tags(state: &Arc<AppState>, request: &mut Parts) -> Option<String> {
    let query = request.uri.query()?.to_owned();
    Link::parse(&query)?.tags(&Visitor::from_request_parts(request, state).await.ok()?, &query).await
}

async fn cache_hashed_files(request: Request, next: Next) -> Response {
    let name = request.uri().path().strip_prefix("/assets/");
    let hash = name.and_then(|name| name.split('.').nth(1)).filter(|hash| hash.len() == HASH_LENGTH);
    let is_hashed = hash.is_some_and(|hash| hash.bytes().all(|byte| byte.is_ascii_hexdigit()));
    let mut response = next.run(request).await;
    // A file that is missing in the middle of an upgrade must not be missing for good.
    if is_hashed && (response.status().is_success() || response.status() == StatusCode::NOT_MODIFIED) {
        response.headers_mut().insert(CACHE_CONTROL, FOR_GOOD);
    }
    response
}

/// The page gains a tag, so it is compressed here, once for each version of it.
struct Page {
    file: PathBuf,
    /// The latest text, and its gzip.
    compressed: Mutex<Option<(String, Bytes)>>,
}

impl Page {
    /// The page is read for each request, since the site may be rebuilt while it is served.
    async fn respond(&self, headers: &HeaderMap, tags: Option<String>) -> io::Result<Response> {
        let text = tokio::fs::read_to_string(&self.file).await?;
        let mut text = text.replacen("</head>", &format!("{SERVER_TAG}</head>"), 1);
        if let Some(tags) = &tags {
            // Some chats read only the start of a page.
            text.insert_str(text.find("<title>").or(text.find("</head>")).unwrap_or(0), tags);
        }
        let vary = [(VARY, "accept-encoding")];
        Ok(if accepts_gzip(headers) {
            let bytes =
                if tags.is_some() { gzip(&text, Compression::fast())? } else { self.cached_gzip(text)? };
            (vary, [(CONTENT_ENCODING, "gzip")], Html(bytes)).into_response()
        } else {
            (vary, Html(text)).into_response()
        })
    }

    fn cached_gzip(&self, text: String) -> io::Result<Bytes> {
        let mut compressed = self.compressed.lock();
        if let Some((_, bytes)) = compressed.as_ref().filter(|(latest, _)| *latest == text) {
            return Ok(bytes.clone());
        }
        let bytes = gzip(&text, Compression::best())?;
        Ok(compressed.insert((text, bytes)).1.clone())
    }
}

fn gzip(text: &str, effort: Compression) -> io::Result<Bytes> {
    let mut encoder = GzEncoder::new(Vec::new(), effort);
    encoder.write_all(text.as_bytes())?;
    Ok(encoder.finish()?.into())
}

/// A coding with a weight of zero is one that the client refuses.
fn accepts_gzip(headers: &HeaderMap) -> bool {
    let lists = headers.get_all(ACCEPT_ENCODING).iter().filter_map(|list| list.to_str().ok());
    lists.flat_map(|list| list.split(',')).any(|coding| {
        let (name, weight) = coding.split_once(';').unwrap_or((coding, "q=1"));
        let weight = weight.split_once('=').and_then(|(_, weight)| weight.trim().parse::<f32>().ok());
        name.trim().eq_ignore_ascii_case("gzip") && weight.is_some_and(|weight| weight > 0.0)
    })
}
