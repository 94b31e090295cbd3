//! Plays real games on a server of its own, and then on a bare relay, and says what each cost.
//! With `--quiet-room`, it instead measures how a crowd delays a room, and with `--arena` the wait between matches.
//! It starts its servers itself, on loopback, and stops when it has measured.

mod arena;
mod crowd;
mod pair;
mod player;
mod relay;
mod socket;
mod stats;

use std::cell::RefCell;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::{Parser, value_parser};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
use tetris_net::event::MAX_ENTRANTS;
use tokio::task::{JoinSet, LocalSet};
use tokio::time::{Instant, sleep};

use self::crowd::Crowd;
use self::pair::Scenario;
use self::stats::Stats;

/// The time between one pair's arrival and the next.
const STAGGER: Duration = Duration::from_millis(2);
/// Measuring waits this long, so that the first countdowns have passed.
const WARM_UP: Duration = Duration::from_secs(5);
const SHORT_MATCHES_TIMEOUT: Duration = Duration::from_secs(240);
/// One room alone would give too few delays for a 99th percentile.
const QUIET_PLAYERS: u32 = 20;
/// The bytes of the IPv4 and TCP headers, with time stamps.
const PACKET_HEADERS: u64 = 52;

const FLAGS: [&str; 8] =
    ["--port", "0", "--per-address", "100000", "--connections", "100000", "--log", "error"];

#[derive(Parser)]
struct Args {
    /// The built fangkuai-server
    #[arg(required_unless_present = "relay")]
    server: Option<PathBuf>,
    #[arg(long, default_value_t = 2000, value_parser = value_parser!(u32).range(2..=20_000))]
    players: u32,
    /// How long each is measured
    #[arg(long, default_value_t = 30, value_parser = value_parser!(u64).range(1..=600))]
    seconds: u64,
    /// How often the two are compared, of which the median is taken
    #[arg(long, default_value_t = 5, value_parser = value_parser!(u8).range(1..=15))]
    runs: u8,
    /// Measure the wait from one match of a full arena to the next
    #[arg(long, conflicts_with = "quiet_room")]
    arena: bool,
    /// Then play this many short matches, each in a new room, and watch the server's memory
    #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u32).range(0..=100_000))]
    matches: u32,
    /// Measure a quiet room, idle and then while 100 people load this site and 100 bots play
    #[arg(long, value_name = "SITE")]
    quiet_room: Option<PathBuf>,
    /// Be the bare relay
    #[arg(long, hide = true)]
    relay: bool,
}

/// A program that is being measured.
struct Target {
    process: Child,
    port: u16,
    _home: tempfile::TempDir,
}

impl Target {
    /// It has this many threads for its sockets.
    fn start(program: &Path, flags: &[&str], threads: usize) -> anyhow::Result<Target> {
        let home = tempfile::tempdir()?;
        std::fs::create_dir(home.path().join("dist"))?;
        std::fs::write(home.path().join("dist/index.html"), "")?;
        let mut command = Command::new(program.canonicalize().with_context(|| format!("{program:?}"))?);
        command.current_dir(home.path()).env("TOKIO_WORKER_THREADS", threads.to_string());
        command.env_remove("DATABASE_URL").env_remove("FANGKUAI_DATABASE_URL");
        let mut target =
            Target { process: command.args(flags).stdout(Stdio::piped()).spawn()?, port: 0, _home: home };
        let line = BufReader::new(target.process.stdout.take().context("it has no output")?).lines().next();
        let line = line.context("it did not start")??;
        target.port = line.rsplit(':').next().unwrap_or_default().trim_end_matches('/').parse()?;
        Ok(target)
    }

    /// Its processor time in ms, and its resident bytes.
    fn usage(&self) -> anyhow::Result<(f64, f64)> {
        let (mut system, id) = (System::new()?, Pid::from_u32(self.process.id()));
        let kinds = ProcessRefreshKind::nothing().with_cpu().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), true, kinds);
        let own = system.process(id).context("it has ended")?;
        Ok((own.accumulated_cpu_time() as f64, own.memory() as f64))
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// The players play until the returned set is dropped.
async fn spawn_players(
    target: &Target,
    players: u32,
    scenario: Scenario,
    stats: &Rc<RefCell<Stats>>,
) -> JoinSet<()> {
    let mut pairs = JoinSet::new();
    for number in 0..players / 2 {
        pairs.spawn_local(pair::play(target.port, number, scenario, stats.clone()));
        sleep(STAGGER).await;
    }
    pairs
}

/// Returns the processor time for a player, in µs a second.
async fn measure(title: &str, target: Target, scenario: Scenario, args: &Args) -> anyhow::Result<f64> {
    let (stats, (_, empty)) = (Rc::default(), target.usage()?);
    let _pairs = spawn_players(&target, args.players, scenario, &stats).await;
    sleep(WARM_UP).await;
    let (failures, (before, _), began) = (stats.take().failures, target.usage()?, Instant::now());
    sleep(Duration::from_secs(args.seconds)).await;
    let (mut stats, (after, memory), seconds) =
        (stats.take(), target.usage()?, began.elapsed().as_secs_f64());
    let [median, slowest] = stats.median_and_99th()?;
    let rate = |count: u64| count as f64 / seconds / f64::from(args.players);
    let cost = rate((after - before) as u64 * 1000);
    println!("{title}, {} players for {seconds:.0} s", args.players);
    println!("  relay            {median:.1} ms at the median, {slowest:.1} ms at the 99th percentile");
    println!(
        "  processor        {cost:.0} µs a second for a player; {:.0}% of a core",
        (after - before) / seconds / 10.0
    );
    println!("  memory           {:.1} kB for a player", (memory - empty) / 1000.0 / f64::from(args.players));
    println!(
        "  a player sends   {:.1} keys and {:.1} messages a second",
        rate(stats.keys),
        rate(stats.messages)
    );
    let with_headers = stats.bytes + PACKET_HEADERS * stats.messages;
    println!(
        "                   {:.0} bytes a second in frames, {:.0} with TCP and IP",
        rate(stats.bytes),
        rate(with_headers)
    );
    println!("  failures         {}", failures + stats.failures);
    Ok(cost)
}

async fn measure_short_matches(target: Target, args: &Args) -> anyhow::Result<()> {
    let (stats, began, (_, empty)) = (Rc::default(), Instant::now(), target.usage()?);
    let _pairs = spawn_players(&target, args.players, Scenario::ShortMatches, &stats).await;
    println!("The server, through {} short matches", args.matches);
    for goal in (1..=5).map(|fifth| args.matches * fifth / 5) {
        while stats.borrow().stored < goal {
            ensure!(began.elapsed() < SHORT_MATCHES_TIMEOUT, "the matches took too long");
            sleep(STAGGER).await;
        }
        println!(
            "  after {goal:>6}     {:.1} kB for a player",
            (target.usage()?.1 - empty) / 1000.0 / f64::from(args.players)
        );
    }
    println!("  failures         {}", stats.borrow().failures);
    Ok(())
}

async fn compare(server: &Path, args: &Args) -> anyhow::Result<()> {
    let mut ratios = Vec::new();
    for _ in 0..args.runs {
        let own = measure("The server", Target::start(server, &FLAGS, 1)?, Scenario::Matches, args).await?;
        let relay = Target::start(&std::env::current_exe()?, &["--relay"], 1)?;
        ratios.push(own / measure("The bare relay", relay, Scenario::Relay, args).await?);
    }
    ratios.sort_by(f64::total_cmp);
    println!(
        "Processor time against the bare relay: {:.2} ×, the median of {ratios:.2?}",
        ratios[ratios.len() / 2]
    );
    if args.matches > 0 {
        measure_short_matches(Target::start(server, &FLAGS, 1)?, args).await
    } else {
        Ok(())
    }
}

async fn measure_arena(server: &Path, args: &Args) -> anyhow::Result<()> {
    let (target, stats, mut players) =
        (Target::start(server, &FLAGS, 1)?, Rc::<RefCell<Stats>>::default(), JoinSet::new());
    let code = arena::make(target.port).await?;
    (0..MAX_ENTRANTS)
        .for_each(|_| _ = players.spawn_local(arena::play(target.port, code.clone(), stats.clone())));
    sleep(Duration::from_secs(args.seconds)).await;
    let (mut stats, share) = (stats.take(), target.usage()?.0 / args.seconds as f64 / 10.0);
    let [median, slowest] = stats.median_and_99th()?;
    println!(
        "An arena of {MAX_ENTRANTS} for {} s, with {} waits and {} failures",
        args.seconds,
        stats.delays.len(),
        stats.failures
    );
    println!(
        "  to the next match  {median:.0} ms at the median, {slowest:.0} ms at the 99th percentile; {share:.0}% of a core"
    );
    Ok(())
}

/// Fails unless the 99th percentile stays within three times its idle figure, or under 20 ms.
async fn measure_quiet_room(server: &Path, site: &Path, args: &Args) -> anyhow::Result<()> {
    let site = site.canonicalize()?;
    // One address may have a quarter of the bots.
    let flags = ["--port", "0", "--bots", "400", "--log", "error", "--site", &site.to_string_lossy()];
    let target = Target::start(server, &flags, std::thread::available_parallelism()?.get())?;
    let stats = Rc::default();
    let _pairs = spawn_players(&target, QUIET_PLAYERS, Scenario::Matches, &stats).await;
    let measure = async |title: &str| {
        sleep(WARM_UP).await;
        let (failures, (before, _)) = (stats.take().failures, target.usage()?);
        sleep(Duration::from_secs(args.seconds)).await;
        let (mut stats, (after, _)) = (stats.take(), target.usage()?);
        ensure!(failures + stats.failures == 0, "a quiet room has lost a player");
        let ([median, slowest], share) =
            (stats.median_and_99th()?, (after - before) / args.seconds as f64 / 10.0);
        println!(
            "  {title:<16} {median:.1} ms at the median, {slowest:.1} ms at the 99th percentile; {share:.0}% of a core"
        );
        Ok(slowest)
    };
    println!("A quiet room, from one player to the other");
    let idle = measure("idle").await?;
    let crowd = Crowd::start(target.port, &site)?;
    let busy = measure("with the crowd").await?;
    let (visits, bot_pieces) = crowd.stop()?;
    println!("  the crowd        loaded the site {visits} times, and its bots placed {bot_pieces} pieces");
    ensure!(busy <= 3.0 * idle || busy < 20.0, "the crowd delays the quiet room");
    Ok(())
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    rlimit::increase_nofile_limit(u64::MAX)?;
    match &args.server {
        Some(server) => {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
            match &args.quiet_room {
                Some(site) => LocalSet::new().block_on(&runtime, measure_quiet_room(server, site, &args)),
                None if args.arena => LocalSet::new().block_on(&runtime, measure_arena(server, &args)),
                None => LocalSet::new().block_on(&runtime, compare(server, &args)),
            }
        }
        None => tokio::runtime::Runtime::new()?.block_on(relay::serve()),
    }
}
