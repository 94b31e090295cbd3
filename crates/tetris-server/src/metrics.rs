//! The counts that `api/metrics` reports to Prometheus.

use prometheus_client::encoding::text;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;
use tetris_net::Refusal;

#[derive(Default)]
pub struct Metrics {
    pub connections: Gauge,
    pub rooms: Gauge,
    pub bots: Gauge,
    pub seekers: Gauge,
    pub unstored: Gauge,
    pub rounds: Counter,
    pub matches: Counter,
    pub database_failures: Counter,
    pub panics: Counter,
    refusals: Family<[(&'static str, &'static str); 1], Counter>,
}

impl Metrics {
    pub const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

    pub fn count_refusal(&self, refusal: Refusal) {
        self.refusals.get_or_create(&[("reason", refusal.name())]).inc();
    }

    pub fn text(&self) -> String {
        let mut all = Registry::with_prefix("fangkuai");
        all.register("connections", "Open sockets", self.connections.clone());
        all.register("rooms", "Open rooms", self.rooms.clone());
        all.register("bots", "Seats that the server's bots have", self.bots.clone());
        all.register("seekers", "Players in the queue", self.seekers.clone());
        all.register("unstored", "Finished matches that wait for the database", self.unstored.clone());
        all.register("rounds", "Rounds played", self.rounds.clone());
        all.register("matches", "Matches stored", self.matches.clone());
        all.register(
            "database_failures",
            "Requests that the database failed",
            self.database_failures.clone(),
        );
        all.register("panics", "Rooms that a panic has closed", self.panics.clone());
        all.register("refusals", "Refusals sent", self.refusals.clone());
        let mut out = String::new();
        // Writing to a string cannot fail.
        _ = text::encode(&mut out, &all);
        out
    }
}
