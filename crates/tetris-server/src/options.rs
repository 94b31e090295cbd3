//! The command line.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::Context;
use axum::http::Uri;
use clap::Parser;

/// Serves Fangkuai's site and its rooms.
#[derive(Clone, Parser)]
// `scripts/serve` passes a flag that its user may give again.
#[command(name = "fangkuai-server", version, args_override_self = true)]
pub struct ServerOptions {
    /// The port to listen on; 0 takes any that is free [default: 8080]
    #[arg(long, env = "PORT", value_name = "N", allow_hyphen_values = true)]
    port: Option<String>,
    /// Open the server to the other devices of this network, and print the address to share
    #[arg(long, conflicts_with = "listen")]
    pub(crate) lan: bool,
    /// The address to listen on
    #[arg(long, value_name = "IP", default_value_t = Ipv4Addr::LOCALHOST.into())]
    pub listen: IpAddr,
    /// The folder of the site [default: site beside this program, or else dist]
    #[arg(long, value_name = "DIR")]
    pub(crate) site: Option<PathBuf>,
    /// The folder for the SQLite database, and for matches that wait for any database [default: data, or the user's data folder if site is beside this program]
    #[arg(long, value_name = "DIR")]
    pub(crate) data: Option<PathBuf>,
    /// Use this PostgreSQL database instead, as in postgres://user:password@host/name
    #[arg(long, env = "FANGKUAI_DATABASE_URL", hide_env_values = true, value_name = "URL")]
    database: Option<String>,
    /// Copy the SQLite database in --data to the empty PostgreSQL one of --database, and exit
    #[arg(long, requires = "database")]
    pub move_to_postgres: bool,
    /// Also take players from a copy of the site at this origin, as in https://example.org; may be repeated
    #[arg(long = "origin", value_name = "ORIGIN", value_parser = origin)]
    pub origins: Vec<String>,
    /// Take each client's address from the X-Real-IP or X-Forwarded-For header of a proxy
    #[arg(long)]
    pub(crate) behind_proxy: bool,
    /// Also give the metrics to this address, and not only to this machine; may be repeated
    #[arg(long, value_name = "IP")]
    pub(crate) metrics_from: Vec<IpAddr>,
    /// How long a match is kept
    #[arg(long, value_name = "DAYS", default_value_t = 90, value_parser = clap::value_parser!(u32).range(1..=36_500))]
    pub(crate) keep: u32,
    /// How long rounds may go on once the server is told to stop
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    pub(crate) drain: u32,
    /// The most connections in all, and the most rooms
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = clap::value_parser!(u32).range(1..))]
    pub(crate) connections: u32,
    /// The most connections from one address
    #[arg(long, value_name = "N", default_value = "600")]
    pub(crate) per_address: NonZeroU32,
    /// The most seats that the server's own bots may have
    #[arg(long, value_name = "N", default_value_t = 100)]
    pub(crate) bots: u32,
    /// How much to log: error, warn, info or debug
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    pub log: tracing::Level,
}

/// Turns any address of a site into its origin, in the form that a browser sends.
fn origin(text: &str) -> Result<String, &'static str> {
    let text = text.trim().to_ascii_lowercase();
    let address = text.parse::<Uri>().unwrap_or_default();
    match (address.scheme_str(), address.host(), address.port_u16()) {
        // This is the origin of a sandboxed iframe, or of a page that was opened from a file.
        _ if text == "null" => Ok(text),
        (Some(scheme @ "http"), Some(host), None | Some(80)) => Ok(format!("{scheme}://{host}")),
        (Some(scheme @ "https"), Some(host), None | Some(443)) => Ok(format!("{scheme}://{host}")),
        (Some(scheme @ ("http" | "https")), Some(host), Some(port)) => {
            Ok(format!("{scheme}://{host}:{port}"))
        }
        _ => Err("it must begin with http:// or https://, as in https://example.org"),
    }
}

impl ServerOptions {
    /// The address of PostgreSQL. A variable that is set but empty counts as none.
    pub(crate) fn database(&self) -> Option<&str> {
        self.database.as_deref().filter(|url| !url.trim().is_empty())
    }

    /// The address to listen on. The port is parsed here, so that an error can name the flag or the variable.
    pub fn address(&self) -> anyhow::Result<SocketAddr> {
        let text = self.port.as_deref().map(str::trim).filter(|text| !text.is_empty()).unwrap_or("8080");
        let port = text.parse().ok();
        let name = if std::env::var("PORT").ok() == self.port { "PORT" } else { "--port" };
        let port =
            port.with_context(|| format!("{name} must be a whole number from 0 to 65535, not {text:?}"))?;
        Ok(SocketAddr::new(if self.lan { Ipv4Addr::UNSPECIFIED.into() } else { self.listen }, port))
    }
}
