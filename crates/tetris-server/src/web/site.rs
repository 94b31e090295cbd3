//! The site's files. The build compresses them, so that no request has to.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::Request;
use axum::http::header::{ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, VARY};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use flate2::Compression;
use flate2::write::GzEncoder;
use parking_lot::Mutex;
use tower_http::services::ServeDir;

/// This tag tells the page that it has a server, so that it never has to ask. If the page was built with
/// such a tag of its own, that one comes first and counts.
const SERVER_TAG: &str = "<meta name=\"server\" content=\"./\">";
const FOR_GOOD: HeaderValue = HeaderValue::from_static("public, max-age=31536000, immutable");
/// The build puts this many hexadecimal digits of a file's hash into its name.
const HASH_LENGTH: usize = 10;

pub fn routes<S: Clone + Send + Sync + 'static>(site: &Path) -> Router<S> {
    let page = Arc::new(Page { file: site.join("index.html"), compressed: Mutex::default() });
    let page =
        get(async move |headers: HeaderMap| page.respond(&headers).await.map_err(|_| StatusCode::NOT_FOUND));
    Router::new()
        .route("/", page.clone())
        .route("/index.html", page)
        .fallback_service(ServeDir::new(site).precompressed_br().precompressed_gzip())
        .layer(middleware::from_fn(cache_hashed_files))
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
    async fn respond(&self, headers: &HeaderMap) -> io::Result<Response> {
        let text = tokio::fs::read_to_string(&self.file).await?;
        let text = text.replacen("</head>", &format!("{SERVER_TAG}</head>"), 1);
        let vary = [(VARY, "accept-encoding")];
        Ok(if accepts_gzip(headers) {
            (vary, [(CONTENT_ENCODING, "gzip")], Html(self.gzip(text)?)).into_response()
        } else {
            (vary, Html(text)).into_response()
        })
    }

    fn gzip(&self, text: String) -> io::Result<Bytes> {
        let mut compressed = self.compressed.lock();
        if let Some((_, bytes)) = compressed.as_ref().filter(|(latest, _)| *latest == text) {
            return Ok(bytes.clone());
        }
        let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
        encoder.write_all(text.as_bytes())?;
        Ok(compressed.insert((text, encoder.finish()?.into())).1.clone())
    }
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
