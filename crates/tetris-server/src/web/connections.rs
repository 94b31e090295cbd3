//! Accepts connections, and drops those that are idle. `axum::serve` has no timeouts.

use std::net::SocketAddr;
use std::pin::pin;
use std::time::Duration;

use axum::Router;
use axum::extract::{ConnectInfo, Request};
use axum::serve::Listener;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;

/// How long a client has to send a request's headers, from its connecting or from its last answer.
const HEADER_TIMEOUT: Duration = Duration::from_secs(10);
/// A connection takes requests for this long, and has as long again to read its last answer. A WebSocket has
/// limits of its own instead.
const LIFETIME: Duration = Duration::from_secs(300);

pub async fn keep_accepting(mut listener: TcpListener, routes: Router) {
    loop {
        // Unlike the listener's own method, this waits out errors such as a lack of file descriptors.
        let (stream, remote) = Listener::accept(&mut listener).await;
        tokio::spawn(serve(stream, remote, routes.clone()));
    }
}

async fn serve(stream: TcpStream, remote: SocketAddr, routes: Router) {
    _ = stream.set_nodelay(true);
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(ConnectInfo(remote));
        routes.call(request)
    });
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(HEADER_TIMEOUT);
    let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), service).with_upgrades());
    if timeout(LIFETIME, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        _ = timeout(LIFETIME, connection).await;
    }
}
