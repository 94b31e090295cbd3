//! The site's files and the status pages, over plain HTTP.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;

use flate2::read::GzDecoder;

use crate::support::{Server, TIMEOUT, get, get_with, home};

#[test]
fn a_file_is_sent_as_the_build_compressed_it_and_only_a_hashed_one_is_kept_for_good() {
    let home = home();
    let assets = home.path().join("dist/assets");
    fs::create_dir(&assets).unwrap();
    for name in ["app.0123456789.js", "app.0123456789.js.br", "app.0123456789.js.gz", "plain.js"] {
        fs::write(assets.join(name), name).unwrap();
    }
    let server = Server::start(&home, &[]);
    for (accepted, ending) in [("gzip, deflate, br", ".js.br"), ("gzip", ".js.gz"), ("identity", ".js")] {
        let (_, head, body) =
            get_with(server.port, "/assets/app.0123456789.js", &[&format!("Accept-Encoding: {accepted}")]);
        assert!(body.ends_with(ending.as_bytes()), "{accepted}");
        assert!(
            head.contains("immutable")
                && head.contains("vary: accept-encoding")
                && head.contains("javascript")
        );
    }
    for path in ["/", "/assets/plain.js", "/assets/gone.0123456789.js", "/api/health"] {
        assert!(get(server.port, path).1.contains("cache-control: no-cache"), "{path}");
    }
}

#[test]
fn the_page_is_compressed_with_its_tag_and_follows_its_file() {
    let home = home();
    let server = Server::start(&home, &[]);
    for title in ["first", "other"] {
        fs::write(home.path().join("dist/index.html"), format!("{title}</head>")).unwrap();
        let (_, head, body) = get_with(server.port, "/", &["Accept-Encoding: br, GZIP;q=0.5"]);
        let page = std::io::read_to_string(GzDecoder::new(&body[..])).unwrap();
        assert!(
            head.contains("content-encoding: gzip")
                && page.starts_with(&format!("{title}<meta name=\"server\""))
        );
    }
    assert!(get_with(server.port, "/", &["Accept-Encoding: gzip; q=0"]).2.starts_with(b"other"));
}

#[test]
fn a_connection_that_asks_for_nothing_more_is_closed() {
    let home = home();
    let server = Server::start(&home, &[]);
    let streams = ["", "GET / HT", "GET / HTTP/1.1\r\nHost: a\r\n\r\n"].map(|sent| {
        let mut stream = TcpStream::connect(("127.0.0.1", server.port)).unwrap();
        stream.write_all(sent.as_bytes()).and(stream.set_read_timeout(Some(TIMEOUT))).unwrap();
        stream
    });
    for mut stream in streams {
        stream.read_to_end(&mut Vec::new()).expect("it was kept open");
    }
}

#[test]
fn without_lan_there_is_no_address_to_share() {
    let home = home();
    assert_eq!(get(Server::start(&home, &[]).port, "/api/lan").0, 204);
}

#[test]
fn the_metrics_are_not_given_through_a_proxy_or_to_a_foreign_page() {
    let home = home();
    let server = Server::start(&home, &[]);
    let (status, answer) = get(server.port, "/api/metrics");
    assert!(status == 200 && !answer.contains("allow-origin"));
    for header in ["X-Real-IP: 127.0.0.1", "X-Forwarded-For: 192.0.2.1", "Forwarded: for=192.0.2.1"] {
        assert_eq!(get_with(server.port, "/api/metrics", &[header]).0, 403, "{header}");
    }
}

/// Only Linux has a second loopback address by default.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn the_metrics_are_given_to_another_address_only_if_it_is_named() {
    use std::net::SocketAddr;

    use tokio::io::{AsyncReadExt, AsyncWriteExt};
    use tokio::net::TcpSocket;

    for (flags, status) in [(&[][..], "403"), (&["--metrics-from", "127.0.0.2"], "200")] {
        let (home, socket, mut answer) = (home(), TcpSocket::new_v4().unwrap(), String::new());
        let server = Server::start(&home, flags);
        socket.bind(SocketAddr::from(([127, 0, 0, 2], 0))).unwrap();
        let mut stream = socket.connect(SocketAddr::from(([127, 0, 0, 1], server.port))).await.unwrap();
        stream.write_all(b"GET /api/metrics HTTP/1.0\r\n\r\n").await.unwrap();
        stream.read_to_string(&mut answer).await.unwrap();
        assert_eq!(&answer[9..12], status);
    }
}

#[test]
fn it_serves_the_site_alone_and_marks_the_page() {
    let home = home();
    let server = Server::start(&home, &[]);
    for path in
        ["/log", "/../log", "/%2e%2e/log", "/..%2fdata%2ffangkuai.sqlite", "/%", "/api/", "/api/rooms/"]
    {
        assert_eq!(get(server.port, path).0, 404, "{path}");
    }
    for path in ["/", "/index.html?room=abcd"] {
        let (status, answer) = get(server.port, path);
        assert!(
            status == 200 && answer.contains("<meta name=\"server\"") && answer.contains("allow-origin: *")
        );
    }
}
