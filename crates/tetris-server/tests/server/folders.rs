//! Where the server finds its site and keeps its data, in a checkout and when it is installed.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::support::{PROGRAM, Server, command_for, get, home};

const INSTALLED_PAGE: &str = "the installed page";
/// Where an installed server keeps its data, within the user's home folder.
const USER_DATA: &str =
    if cfg!(target_os = "macos") { "Library/Application Support/fangkuai" } else { ".local/share/fangkuai" };

/// The program with `site/` beside it, as the archive has them, and a user who runs it.
struct Installation {
    folder: TempDir,
    user: TempDir,
}

impl Installation {
    fn new() -> Installation {
        // A fresh copy can fail to start while other threads fork, so the program is linked, on its own disk.
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        fs::hard_link(PROGRAM, folder.path().join("fangkuai-server")).unwrap();
        fs::create_dir(folder.path().join("site")).unwrap();
        fs::write(folder.path().join("site/index.html"), INSTALLED_PAGE).unwrap();
        Installation { folder, user: TempDir::new().unwrap() }
    }

    fn program(&self) -> PathBuf {
        self.folder.path().join("fangkuai-server")
    }

    fn start(&self, program: &Path, working: &TempDir, flags: &[&str]) -> Server {
        let mut command = command_for(program, working.path(), flags);
        Server::spawn(working, command.env("HOME", self.user.path()).env_remove("XDG_DATA_HOME"))
    }
}

fn serves_installed_page(server: &Server) -> bool {
    let (status, response) = get(server.port, "/");
    assert_eq!(status, 200);
    response.ends_with(INSTALLED_PAGE)
}

/// Checks that the server which was last started in `working` named this folder, and has its database there.
#[track_caller]
fn assert_data_is_in(working: &TempDir, expected: &Path) {
    let log = fs::read_to_string(working.path().join("log")).unwrap();
    let named =
        log.lines().rev().find_map(|line| Some(line.split_once("keeping the data in ")?.1)).expect(&log);
    assert_eq!(fs::canonicalize(named).unwrap(), expected.canonicalize().unwrap());
    assert!(expected.join("fangkuai.sqlite").is_file());
}

#[test]
fn in_a_checkout_it_uses_dist_and_data() {
    let checkout = home();
    assert_eq!(get(Server::start(&checkout, &[]).port, "/").0, 200);
    assert_data_is_in(&checkout, &checkout.path().join("data"));
}

#[test]
fn an_installed_server_has_the_same_site_and_data_from_any_working_folder() {
    let installed = Installation::new();
    let link = installed.user.path().join("link");
    symlink(installed.program(), &link).unwrap();
    // The second working folder has a `dist/` of its own, as many projects do.
    for (program, working) in [(link, TempDir::new().unwrap()), (installed.program(), home())] {
        assert!(serves_installed_page(&installed.start(&program, &working, &[])));
        assert_data_is_in(&working, &installed.user.path().join(USER_DATA));
        assert!(!working.path().join("data").exists());
    }
}

#[test]
fn an_installed_server_follows_its_flags() {
    let (installed, working) = (Installation::new(), home());
    let server = installed.start(&installed.program(), &working, &["--site", "dist", "--data", "elsewhere"]);
    assert!(!serves_installed_page(&server));
    assert_data_is_in(&working, &working.path().join("elsewhere"));
}

#[test]
fn an_installed_server_keeps_a_database_that_is_already_in_the_working_folder() {
    let (installed, working) = (Installation::new(), home());
    drop(Server::start(&working, &[]));
    assert!(serves_installed_page(&installed.start(&installed.program(), &working, &[])));
    assert_data_is_in(&working, &working.path().join("data"));
    assert!(!installed.user.path().join(USER_DATA).exists());
}
