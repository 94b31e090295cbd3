//! A server's address, and a link to something on it, as people paste them.

use std::str::FromStr;

use tetris_net::{EventCode, RoomCode};
use tungstenite::http::Uri;

#[derive(Clone, Debug, PartialEq)]
pub struct Site {
    /// The address of the page, ending in `/`.
    pub url: String,
    pub(super) host: String,
    pub(super) port: u16,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    Room(RoomCode),
    Event(EventCode),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub site: Site,
    pub place: Place,
}

/// Returns the site, and what follows `/api/` in the address, if anything does.
fn parse(text: &str) -> Option<(Site, Option<String>)> {
    let text = text.trim();
    let uri: Uri =
        if text.contains("://") { text.to_owned() } else { format!("http://{text}") }.parse().ok()?;
    let (scheme, usual_port) = match uri.scheme_str()?.to_ascii_lowercase().as_str() {
        "http" | "ws" => ("http", 80),
        "https" | "wss" => ("https", 443),
        _ => return None,
    };
    let page = uri.path().trim_end_matches("index.html").trim_end_matches('/');
    let (folder, path) =
        page.split_once("/api/").map_or((page, None), |(folder, path)| (folder, Some(path.into())));
    let authority = uri.authority()?;
    let (host, port) =
        (authority.host().trim_matches(['[', ']']).into(), authority.port_u16().unwrap_or(usual_port));
    Some((Site { url: format!("{scheme}://{authority}{folder}/"), host, port }, path))
}

impl FromStr for Site {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Site, &'static str> {
        parse(text).map(|(site, _)| site).ok_or("it must be a server's address, as in http://127.0.0.1:8080/")
    }
}

impl FromStr for Link {
    type Err = &'static str;

    /// Accepts the link of a room or an event, or the address of its socket.
    fn from_str(text: &str) -> Result<Link, &'static str> {
        const EXAMPLE: &str =
            "it must be a room's link or an event's, as in http://127.0.0.1:8080/?room=abcd";
        let (site, path) = parse(text).ok_or(EXAMPLE)?;
        let place = match path.as_ref().and_then(|path| path.split_once('/')) {
            Some(("rooms", code)) => RoomCode::parse(code).map(Place::Room),
            Some(("events", code)) => EventCode::parse(code).map(Place::Event),
            _ if !text.contains('=') => None,
            _ => EventCode::parse(text).map(Place::Event).or(RoomCode::parse(text).map(Place::Room)),
        };
        Ok(Link { site, place: place.ok_or(EXAMPLE)? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_taken_as_people_paste_it() {
        let clean: Link = "http://club.example:81/game/?room=ab-cd".parse().unwrap();
        for pasted in [
            " club.example:81/game?lang=zh&room=AB-CD#x\n",
            "HTTP://club.example:81/game/index.html?room=ab-cd&autostart=1",
            "ws://club.example:81/game/api/rooms/ab-cd",
        ] {
            assert_eq!(pasted.parse().as_ref(), Ok(&clean), "{pasted}");
        }
        for bad in
            ["abcd", "http://club.example/", "ftp://club.example/?room=abcd", "http://club.example/?room=a"]
        {
            assert!(bad.parse::<Link>().is_err(), "{bad}");
        }
    }

    #[test]
    fn an_event_is_told_from_a_room() {
        let place = Place::Event(EventCode::parse("e-abcdefgh").unwrap());
        for pasted in
            ["club.example/?event=E-ABCDEFGH&view=screen#organiser=00", "club.example/api/events/e-abcdefgh/"]
        {
            assert_eq!(
                pasted.parse(),
                Ok(Link { site: "club.example".parse().unwrap(), place: place.clone() }),
                "{pasted}"
            );
        }
    }
}
