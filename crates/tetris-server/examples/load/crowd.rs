//! A hundred people who load the site again and again, and a hundred bots of the highest level in play. They run on
//! a thread of their own, so that the quiet room's players never wait for them in this program.

use std::cell::Cell;
use std::path::Path;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{anyhow, bail, ensure};
use futures_util::future::try_join_all;
use tetris_core::Action;
use tetris_net::room::{FromRoom, MAX_BOT_LEVEL, RoomHello, ToRoom};
use tetris_net::{BoardInput, ClientInput, GameType, RoomRules, Secret, wire};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::time::{MissedTickBehavior, interval};

use crate::socket::Socket;

const VISITORS: u32 = 100;
/// All of the visitors come at the same moment, this often.
const VISIT_INTERVAL: Duration = Duration::from_secs(10);
const BOT_ROOMS: u32 = 20;
const BOTS_A_ROOM: usize = 5;

pub struct Crowd {
    stop: oneshot::Sender<()>,
    thread: JoinHandle<anyhow::Result<(u32, u32)>>,
}

impl Crowd {
    pub fn start(port: u16, site: &Path) -> anyhow::Result<Crowd> {
        // A first visit fetches every asset, for the offline copy.
        let mut paths = vec!["/".to_owned()];
        for file in site.join("assets").read_dir()? {
            let name = file?.file_name().to_string_lossy().into_owned();
            paths.extend(
                (!name.ends_with(".gz") && !name.ends_with(".br")).then(|| format!("/assets/{name}")),
            );
        }
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let (stop, stopped) = oneshot::channel();
        let run = async move || {
            let (visits, pieces) = (Cell::new(0), Cell::new(0));
            tokio::select! {
                failed = try_join_all((0..VISITORS).map(|_| keep_visiting(port, &paths, &visits))) => drop(failed?),
                failed = try_join_all((0..BOT_ROOMS).map(|room| host_bots(port, room, &pieces))) => drop(failed?),
                _ = stopped => {}
            }
            Ok((visits.get(), pieces.get()))
        };
        Ok(Crowd { stop, thread: thread::spawn(move || runtime.block_on(run())) })
    }

    /// Returns how often the whole site was loaded, and how many pieces the bots placed.
    pub fn stop(self) -> anyhow::Result<(u32, u32)> {
        drop(self.stop);
        self.thread.join().map_err(|_| anyhow!("the crowd has panicked"))?
    }
}

async fn keep_visiting(port: u16, paths: &[String], visits: &Cell<u32>) -> anyhow::Result<()> {
    let (mut ticks, mut answer) = (interval(VISIT_INTERVAL), Vec::new());
    ticks.set_missed_tick_behavior(MissedTickBehavior::Skip);
    loop {
        ticks.tick().await;
        for path in paths {
            let mut stream = TcpStream::connect(("127.0.0.1", port)).await?;
            stream
                .write_all(format!("GET {path} HTTP/1.0\r\nAccept-Encoding: gzip, br\r\n\r\n").as_bytes())
                .await?;
            answer.clear();
            stream.read_to_end(&mut answer).await?;
            ensure!(answer.get(9..12) == Some(b"200"), "{path} was not served");
        }
        visits.set(visits.get() + 1);
    }
}

/// The host presses no key. The game is a race, so no garbage ends it early for them.
async fn host_bots(port: u16, room: u32, pieces: &Cell<u32>) -> anyhow::Result<()> {
    let mut socket = Socket::open(port, &format!("api/rooms/bots-{room}")).await?;
    socket
        .send(wire::encode_hello(&RoomHello::new(
            Secret(rand::random()),
            Secret(rand::random()),
            "Host".into(),
        )))
        .await?;
    let mut answers = vec![ToRoom::AddBot(MAX_BOT_LEVEL); BOTS_A_ROOM];
    let rules = RoomRules::new(GameType::Sprint, RoomRules::MAX_WINS);
    answers.extend([ToRoom::SetRules(rules), ToRoom::Ready(true)]);
    let drop: Option<BoardInput> = ClientInput::key(Action::HardDrop, true).to_board_input();
    loop {
        for answer in answers.drain(..) {
            socket.send(wire::encode(&answer)).await?;
        }
        match wire::decode(&socket.next().await?)? {
            FromRoom::Refused(refusal) => bail!(refusal),
            FromRoom::Ping(ping) => answers.push(ToRoom::Pong(ping.stamp)),
            FromRoom::Played(boards) => {
                let inputs = boards.iter().flat_map(|(_, inputs)| inputs.iter());
                pieces.set(pieces.get() + inputs.filter(|(_, input)| Some(*input) == drop).count() as u32);
            }
            _ => {}
        }
    }
}
