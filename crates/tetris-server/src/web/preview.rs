//! The title, the description and the picture that a chat shows for a link, as Open Graph tags.

use html_escape::encode_double_quoted_attribute;
use tetris_core::{MatchRecord, Side};
use tetris_net::event::{EventKind, EventSettings};
use tetris_net::{ClubCode, EventCode, GameType, MatchId, RoomCode};

use super::picture::{self, HEIGHT, WIDTH};
use super::visitor::Visitor;

const NO_SIGN_UP: &str = "It runs in your browser, with no sign-up.";

/// A page's query that asks for something on the server.
pub enum Link {
    Room(RoomCode),
    Match(MatchId),
    Event(EventCode),
    Club(ClubCode),
}

struct Preview {
    title: String,
    description: String,
    picture: String,
}

fn game_title(game_type: GameType) -> String {
    let name = game_type.mode().name();
    name[..1].to_ascii_uppercase() + &name[1..]
}

fn side_name(record: &MatchRecord, side: Side) -> String {
    let name = |seat: usize| match &record.players()[seat] {
        player if let Some(level) = player.bot => format!("Bot {level}"),
        player if player.name.is_empty() => format!("Player {}", seat + 1),
        player => player.name.clone(),
    };
    let (shown, count) =
        (side.seats().take(2).map(name).collect::<Vec<_>>().join(" & "), side.seats().count());
    if count > 2 { format!("{shown} +{}", count - 2) } else { shown }
}

fn match_title(record: &MatchRecord) -> String {
    let (name, wins) = (|side| side_name(record, side), record.wins());
    match (&record.sides()[..], record.ranking().winner()) {
        (&[first, second], _) => {
            format!("{} {}–{} {}", name(first), wins[first.first()], wins[second.first()], name(second))
        }
        (_, Some(winner)) => format!("{} won a match of {}", name(winner), wins.len()),
        (_, None) => format!("A match of {}", wins.len()),
    }
}

fn describe_event(EventSettings { kind, rules, .. }: &EventSettings) -> String {
    let kind = match kind {
        EventKind::Arena { minutes } => format!("An arena of {minutes} min"),
        EventKind::SingleElimination => "A knockout".into(),
        EventKind::DoubleElimination => "A knockout with double elimination".into(),
    };
    format!("{kind}: {}, first to {}. {NO_SIGN_UP}", game_title(rules.game_type), rules.wins)
}

impl Link {
    pub fn parse(query: &str) -> Option<Link> {
        let text = format!("?{query}");
        let (event, club) =
            (EventCode::parse(&text).map(Link::Event), ClubCode::parse(&text).map(Link::Club));
        let has = |key: &str| query.split('&').any(|pair| pair.starts_with(key));
        let stored = MatchId::parse(&text).filter(|_| has("match=")).map(Link::Match);
        stored.or(event).or(club).or(RoomCode::parse(&text).filter(|_| has("room=")).map(Link::Room))
    }

    async fn preview(self, visitor: &Visitor) -> Option<Preview> {
        let (services, store) = (&visitor.state.services, &visitor.state.services.store);
        let (title, description, picture) = match self {
            Link::Room(code) => (
                format!("Room {}", code.as_str()),
                format!("Come and play, or watch. {NO_SIGN_UP}"),
                "room".into(),
            ),
            // The page must not wait for a database that is failing.
            _ if services.require_storage().is_err() => return None,
            Link::Match(id) => {
                let title = picture::with_record(services, &id, |record| match_title(&record)).await.ok()?;
                (title, "Watch the match, and see why each round was lost.".into(), id.as_str().to_owned())
            }
            Link::Event(code) => {
                let settings = services.query(store.event(&code)).await.ok()??.info.settings;
                (settings.title.clone(), describe_event(&settings), "event".into())
            }
            Link::Club(code) if code.is_daily() => (
                "Today's Daily table".into(),
                format!("One game, the same for everyone. {NO_SIGN_UP}"),
                "club".into(),
            ),
            Link::Club(code) => {
                let title = services.query(store.club(&code)).await.ok()??.title;
                (title, format!("A club, with its tables and its events. {NO_SIGN_UP}"), "club".into())
            }
        };
        Some(Preview { title, description, picture: format!("{}api/pictures/{picture}.png", visitor.site) })
    }

    /// Returns `None` if the server does not have what the link leads to.
    pub async fn tags(self, visitor: &Visitor, query: &str) -> Option<String> {
        let Preview { title, description, picture } = self.preview(visitor).await?;
        let properties = [
            ("type", "website"),
            ("site_name", "Fangkuai 方块"),
            ("url", &format!("{}?{query}", visitor.site)),
            ("title", &title),
            ("description", &description),
            ("image", &picture),
            ("image:width", &WIDTH.to_string()),
            ("image:height", &HEIGHT.to_string()),
        ];
        let tag = |(name, value)| {
            format!("<meta property=\"og:{name}\" content=\"{}\">", encode_double_quoted_attribute(value))
        };
        Some(properties.map(tag).concat() + "<meta name=\"twitter:card\" content=\"summary_large_image\">")
    }
}
