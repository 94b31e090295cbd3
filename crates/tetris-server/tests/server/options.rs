//! Parsing the command line.

use clap::Parser;
use tetris_server::ServerOptions;

fn parse(flags: &[&str]) -> Result<ServerOptions, clap::Error> {
    ServerOptions::try_parse_from([&["", "--port", "1"], flags].concat())
}

#[test]
fn an_origin_is_taken_from_any_address_of_the_site() {
    let origins = |typed| parse(&["--origin", typed]).map(|options| options.origins);
    for typed in ["https://example.org", " HTTPS://Example.org:443/game/?room=abcd\n"] {
        assert_eq!(origins(typed).unwrap(), ["https://example.org"]);
    }
    assert_eq!(origins("http://[::1]:8000/").unwrap(), ["http://[::1]:8000"]);
    assert!(origins("example.org").is_err() && origins("*").is_err());
}

#[test]
fn only_a_flag_opens_the_server_beyond_loopback() {
    let address = |flags| parse(flags).unwrap().address().unwrap().to_string();
    assert_eq!(address(&[]), "127.0.0.1:1");
    assert_eq!(address(&["--lan"]), "0.0.0.0:1");
}
