//! Runs the guide's own commands for a backup and a restore, around a server that is not root's.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use tempfile::TempDir;
use tetris_net::matchmaking::{FromMatchmaker, ToMatchmaker};

use crate::support::clients::{MatchmakerClient, begin_quick_match, finish_match};
use crate::support::postgres::Postgres;
use crate::support::studies::{code, fetch, share};
use crate::support::{PROGRAM, Server, command_for, failure_of, without_root};

const GUIDE: &str = include_str!("../../../../docs/hosts/hosting.md");

/// A club's machine. The test itself starts and stops its server, in place of systemd.
struct Club {
    home: TempDir,
    database_url: String,
}

impl Club {
    fn new(database_url: &str) -> Club {
        let home = TempDir::new().unwrap();
        ["dist", "data"].iter().for_each(|folder| fs::create_dir(home.path().join(folder)).unwrap());
        fs::write(home.path().join("dist/index.html"), "").unwrap();
        // The built program may be in a folder that only root can enter.
        assert!(Command::new("cp").arg(PROGRAM).arg(home.path()).status().unwrap().success());
        Club { home, database_url: database_url.into() }
    }

    fn command(&self) -> Command {
        let home = self.home.path();
        let mut command = command_for(&home.join("fangkuai-server"), home, &[]);
        without_root(&mut command, &[home, &home.join("data")])
            .env("FANGKUAI_DATABASE_URL", &self.database_url);
        command
    }

    /// Runs the guide's block of commands that has this text. With `has_sudo`, it runs as whoever runs the tests.
    fn follow_guide(&self, text: &str, has_sudo: bool) {
        let mut blocks = GUIDE.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
        let block = blocks.find(|block| block.contains(text)).expect("the guide has no such commands");
        let block = block.replace("/var/lib/fangkuai", &self.home.path().join("data").to_string_lossy());
        let script = format!("sudo() {{ \"$@\"; }}; systemctl() {{ :; }}; PATH=$POSTGRES_BIN:$PATH\n{block}");
        let mut shell = Command::new("sh");
        shell.args(["-ec", &script]).current_dir(self.home.path()).env("HOME", self.home.path());
        if !has_sudo {
            without_root(&mut shell, &[]);
        }
        let output = shell.env("FANGKUAI_DATABASE_URL", &self.database_url).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }

    /// Backs up a running server, loses a player, kills the server and restores it.
    async fn back_up_and_restore(&self, [backup, restore]: [&str; 2], has_sudo: bool) {
        let server = Server::spawn(&self.home, &mut self.command());
        let id = finish_match(&mut begin_quick_match(server.port).await.1).await.id.unwrap();
        let study = share(server.port, 1, &code(0, 0)).unwrap();
        self.follow_guide(backup, has_sudo);
        let mut ann = MatchmakerClient::connect(server.port, 1).await;
        assert_eq!(ann.ask(ToMatchmaker::Forget).await, FromMatchmaker::Forgotten);
        drop(server);

        self.follow_guide(restore, has_sudo);
        let server = Server::spawn(&self.home, &mut self.command());
        MatchmakerClient::connect(server.port, 1).await.fetch(&id).await;
        assert_eq!(fetch(server.port, &study), Ok(code(0, 0)));
        let next = finish_match(&mut begin_quick_match(server.port).await.1).await;
        assert_eq!((next.ratings[0].0, server.health()), (1742, 200));
    }
}

const SQLITE: [&str; 2] = [".backup", "chown"];

#[tokio::test]
#[ignore = "needs sqlite3; scripts/test runs it"]
async fn sqlite_is_restored_by_the_servers_own_user() {
    Club::new("").back_up_and_restore(SQLITE, false).await;
}

#[tokio::test]
#[ignore = "needs sqlite3; scripts/test runs it"]
async fn sqlite_is_restored_with_sudo() {
    Club::new("").back_up_and_restore(SQLITE, true).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test runs it"]
async fn postgres_is_restored() {
    let postgres = Postgres::new().await;
    Club::new(&postgres.url).back_up_and_restore(["pg_dump", "pg_restore"], false).await;
}

#[test]
fn a_database_that_the_server_may_only_read_keeps_it_from_starting() {
    let club = Club::new("");
    Server::spawn(&club.home, &mut club.command()).stop();
    let file = club.home.path().join("data/fangkuai.sqlite");
    fs::set_permissions(file, fs::Permissions::from_mode(0o444)).unwrap();
    assert!(failure_of(&mut club.command()).contains("must belong to the user who runs the server"));
}
