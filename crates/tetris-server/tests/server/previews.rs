//! What a chat shows for a link.

use tetris_net::event::EventKind;

use crate::support::clients::{begin_match, finish_match};
use crate::support::gatherings::{make_club, make_event, new_event};
use crate::support::{Server, get, get_with, home};

fn property(page: &str, name: &str) -> String {
    let (_, rest) = page
        .split_once(&format!("<meta property=\"og:{name}\" content=\""))
        .unwrap_or_else(|| panic!("{page}"));
    rest.split('"').next().unwrap().into()
}

#[tokio::test]
async fn each_kind_of_link_has_a_title_that_stays_text_and_a_picture() {
    let home = home();
    let server = Server::start(&home, &[]);
    let (port, title) = (server.port, "\"><script>&");
    let id = finish_match(&mut begin_match(port, "abcd").await).await.id.unwrap();
    let escaped = "&quot;&gt;&lt;script&gt;&amp;";
    let links = [
        ("room=ABCD".into(), "Room abcd"),
        (format!("lang=zh&match={}", id.as_str()), "Ann 1–0 Bo"),
        (
            format!(
                "event={}",
                make_event(port, new_event(title, EventKind::SingleElimination)).await.as_str()
            ),
            escaped,
        ),
        (format!("club={}", make_club(port, title).await.as_str()), escaped),
    ];
    for (query, expected) in links {
        let (_, page) = get(port, &format!("/?{query}"));
        assert!(property(&page, "title") == expected && !page.contains("<script>"), "{page}");
        let (status, head, picture) =
            get_with(port, property(&page, "image").strip_prefix("http://127.0.0.1").unwrap(), &[]);
        assert!(status == 200 && head.contains("image/png") && picture.starts_with(b"\x89PNG"), "{query}");
    }
    for query in ["", "?event=e-abcdefgh", "?match=abcdefgh234567", "?room=%22"] {
        let (status, page) = get(port, &format!("/{query}"));
        assert!(status == 200 && !page.contains("og:title"), "{query}");
    }
}
