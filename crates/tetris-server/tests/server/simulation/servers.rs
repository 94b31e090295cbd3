//! What the servers do around their rooms and their queues.

use tetris_net::{Refusal, RoomCode};
use tetris_room::{MatchClaim, RoomOutput};
use tetris_server::store::FinishedMatch;

use super::club::Club;
use super::node::{Node, node_of};
use super::tab::{Place, Visit};
use crate::storage::remove_names;
use crate::support::data::player;

impl Club<'_> {
    pub async fn pair(&mut self, node: usize) {
        for pair in self.nodes[node].queue.pair(self.now) {
            let code = RoomCode::quick(|| self.random.rand_u32());
            let refusals = self.store.begin_pairing(&code, &pair, self.date()).await;
            let refusals = refusals.unwrap_or([Some(Refusal::NoDatabase); 2]);
            for (seeker, refusal) in pair.into_iter().zip(refusals) {
                let (tab, is_attended) = (self.tab_on(seeker.connection).unwrap(), self.roll(5) > 0);
                if refusal.is_some() {
                    self.coverage.turned_away += u32::from(refusal != Some(Refusal::NoDatabase));
                    self.tabs[tab].place = Place::Menu;
                } else if refusals == [None, None] {
                    let visit = Visit::new(
                        code.clone(),
                        self.tabs[tab].who,
                        &seeker.player.name,
                        seeker.connection,
                        is_attended,
                    );
                    self.tabs[tab].place = Place::Room(Box::new(visit));
                    self.connect(tab).await;
                } else {
                    self.nodes[node].queue.join(seeker);
                }
            }
        }
    }

    pub async fn delete(&mut self, who: u8) {
        let (key, date) = (player(who), self.date());
        self.coverage.deletions += 1;
        self.store.delete_player(key, date).await.unwrap();
        self.audit.deleted(key);
        for node in 0..2 {
            self.carry_output(node).await;
            self.nodes[node].rooms.iter_mut().for_each(|(_, room)| room.forget(key, self.now));
            self.nodes[node].spool.forget(key, date).await.unwrap();
        }
        remove_names(&self.store).await;
        let new_name = format!("Player {who} since {}.", self.now);
        self.audit.forbid(std::mem::replace(&mut self.names[usize::from(who)], new_name));
        self.audit.check_data(&self.folders).await;
    }

    pub async fn renew_claims(&mut self, node: usize) {
        let ids: Vec<_> =
            self.nodes[node].rooms.iter().filter_map(|(_, room)| room.rated_match().cloned()).collect();
        if !ids.is_empty() {
            assert_eq!(self.store.renew_claims(&ids, self.date()).await.is_err(), self.is_failing);
        }
    }

    pub async fn save(&mut self, node: usize) {
        while let Some(finished) = self.nodes[node].spool.oldest().await {
            let Ok(ratings) = self.store.save_match(&finished, self.date()).await else { return };
            self.audit.stored(&finished.report, &ratings);
            self.coverage.rated += u32::from(!ratings.is_empty());
            let Node { rooms, spool, .. } = &mut self.nodes[node];
            spool.remove_oldest().await.unwrap();
            rooms
                .iter_mut()
                .for_each(|(_, room)| room.stored(&finished.report.id, Some(ratings.clone()), self.now));
        }
    }

    pub async fn carry_output(&mut self, node: usize) {
        loop {
            let rooms = self.nodes[node].rooms.iter_mut();
            let outputs: Vec<_> = rooms
                .flat_map(|(code, room)| room.take_output().map(|output| (code.clone(), output)))
                .collect();
            if outputs.is_empty() {
                return;
            }
            for (code, output) in outputs {
                match output {
                    RoomOutput::Send(receivers, message) => {
                        self.audit.check_message(&message);
                        receivers.into_iter().for_each(|receiver| self.deliver(receiver, &message));
                    }
                    RoomOutput::Close(connection) => self.close(connection).await,
                    RoomOutput::Claim(claim) => self.claim(&code, &claim).await,
                    RoomOutput::Store(report) => {
                        self.coverage.unplayed += u32::from(!report.is_rated);
                        self.coverage.waited += u32::from(self.is_failing);
                        let finished = FinishedMatch { report, ended_at: self.date() };
                        self.nodes[node].spool.push(finished);
                        self.nodes[node].spool.flush().await.unwrap();
                    }
                    RoomOutput::Think(_)
                    | RoomOutput::Renamed(..)
                    | RoomOutput::RoundOver(_)
                    | RoomOutput::Walkover(_) => {}
                }
            }
        }
    }

    async fn claim(&mut self, code: &RoomCode, claim: &MatchClaim) {
        let busy = self.store.claim(code, claim, self.date()).await.ok();
        let room = self.nodes[node_of(code)].room(code).unwrap();
        room.claimed(busy.as_deref(), self.now);
        if room.rated_match() != Some(&claim.id) {
            return;
        }
        self.audit.began(&claim.id, claim.players);
        let asked = self.tabs.iter_mut().filter_map(|tab| match &mut tab.place {
            Place::Room(visit) if visit.code == *code => Some(std::mem::take(&mut visit.has_asked)),
            _ => None,
        });
        assert_eq!(asked.collect::<Vec<_>>(), [true, true], "a match has begun that was not asked for");
    }
}
