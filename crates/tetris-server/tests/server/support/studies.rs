//! Studies, and the requests that share and fetch them.

use tetris_study::Study;

use super::clients::key_of;
use super::{exchange, get_with};

/// The body of an answer of 200, or the status and the reason of any other.
pub type Answer = Result<String, (u16, String)>;

/// Each number gives another code, of about this many bytes. Its comments are random, so that they do not compress.
pub fn code(number: u32, bytes: usize) -> String {
    let (mut study, mut random) = (Study::default(), oorandom::Rand32::new(number.into()));
    study.title = format!("Study {number}");
    let letters: Vec<_> = (0..bytes).map(|_| char::from(b'0' + random.rand_range(0..64) as u8)).collect();
    for comment in letters.chunks(Study::MAX_COMMENT) {
        study.chapters.push(Default::default());
        study.chapter_mut(study.chapters.len() - 1).step_mut(0).comment = comment.iter().collect();
    }
    study.encode()
}

/// Every answer must be plain text that any origin may read.
pub fn answer((status, head, body): (u16, String, Vec<u8>)) -> Answer {
    let (head, body) = (head.to_ascii_lowercase(), String::from_utf8(body).unwrap());
    assert!(head.contains("access-control-allow-origin: *") && head.contains("type: text/plain"), "{head}");
    if status == 200 { Ok(body) } else { Err((status, body.trim_end().into())) }
}

pub fn post(port: u16, headers: &[&str], body: &[u8]) -> Answer {
    let length = format!("Content-Length: {}", body.len());
    answer(exchange(port, "POST /api/studies HTTP/1.0", &[headers, &[&length]].concat(), body))
}

/// Says that a body of this length will follow, and sends none of it.
pub fn announce(port: u16, bytes: usize) -> Answer {
    answer(exchange(port, "POST /api/studies HTTP/1.0", &[&format!("Content-Length: {bytes}")], b""))
}

pub fn share_with(port: u16, headers: &[&str], who: u8, code: &str) -> Answer {
    post(port, headers, format!("{}\n{code}", key_of(who).to_hex()).as_bytes())
}

pub fn share(port: u16, who: u8, code: &str) -> Answer {
    share_with(port, &[], who, code)
}

pub fn fetch(port: u16, id: &str) -> Answer {
    answer(get_with(port, &format!("/api/studies/{id}"), &[]))
}
