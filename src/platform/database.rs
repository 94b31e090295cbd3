//! IndexedDB. Requests are carried out one after another, each as one transaction.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use idb::{
    CursorDirection, Database, DatabaseEvent, Factory, KeyPath, KeyRange, ObjectStore, ObjectStoreParams,
    Query, Transaction, TransactionMode,
};
use js_sys::Function;
use tetris_app::store::database::{Answer, Change, DatabaseFailed, Request, Row, Table};
use tetris_app::store::merge_rows;
use wasm_bindgen::JsValue;

use super::js::Js;
use super::json;

const NAME: &str = "fangkuai";
/// Version 2 added the two tables of studies.
const VERSION: u32 = 2;
const BY_DATE: &str = "byDate";

#[derive(Default)]
struct Queues {
    /// The first is the one that is being carried out.
    requests: VecDeque<Rc<Request>>,
    answers: VecDeque<Result<Answer, DatabaseFailed>>,
}

#[derive(Clone, Default)]
pub struct DatabaseClient(Rc<RefCell<Queues>>);

impl DatabaseClient {
    /// `notify` is called whenever there is an answer to take.
    pub fn ask(&self, request: Request, notify: Function) {
        let requests = &mut self.0.borrow_mut().requests;
        requests.push_back(Rc::new(request));
        if requests.len() == 1 {
            wasm_bindgen_futures::spawn_local(self.clone().work(notify));
        }
    }

    pub fn take_answer(&self) -> Option<Result<Answer, DatabaseFailed>> {
        self.0.borrow_mut().answers.pop_front()
    }

    fn next_request(&self) -> Option<Rc<Request>> {
        self.0.borrow().requests.front().cloned()
    }

    /// The database is open only while there is work. So it never blocks another tab's upgrade, and a connection that the
    /// browser has dropped is never used again.
    async fn work(self, notify: Function) {
        let database = open().await.ok();
        let mut next = self.next_request();
        while let Some(request) = next {
            let answer = match &database {
                Some(database) => carry_out(database, &request).await.ok().flatten(),
                None => None,
            };
            self.0.borrow_mut().answers.push_back(answer.ok_or(DatabaseFailed));
            // The request stays in the queue meanwhile, so that whatever the answer leads to is left for this loop.
            _ = notify.call0(&JsValue::NULL);
            self.0.borrow_mut().requests.pop_front();
            next = self.next_request();
        }
        database.inspect(Database::close);
    }
}

async fn open() -> Result<Database, idb::Error> {
    let mut request = Factory::new()?.open(NAME, Some(VERSION))?;
    request.on_upgrade_needed(|event| _ = event.database().and_then(|database| create_tables(&database)));
    request.await
}

fn create_tables(database: &Database) -> Result<(), idb::Error> {
    let existing = database.store_names();
    for table in Table::ALL.into_iter().filter(|table| existing.iter().all(|name| name != table.name())) {
        let mut parameters = ObjectStoreParams::new();
        parameters.key_path(Some(KeyPath::new_single("id")));
        let store = database.create_object_store(table.name(), parameters)?;
        store.create_index(BY_DATE, KeyPath::new_array(["at", "id"]), None)?;
    }
    Ok(())
}

/// Returns `None` if the transaction was not committed, as when storage is full.
async fn carry_out(database: &Database, request: &Request) -> Result<Option<Answer>, idb::Error> {
    let mode = if matches!(request, Request::Write(_)) {
        TransactionMode::ReadWrite
    } else {
        TransactionMode::ReadOnly
    };
    let transaction = database.transaction(&Table::ALL.map(Table::name), mode)?;
    let store = |table: &Table| transaction.object_store(table.name());
    let replaced = match request {
        Request::Latest(table, count) => return latest(&store(table)?, *count).await.map(Some),
        Request::Get(table, id) => {
            return Ok(Some(Answer { rows: Vec::from_iter(get(&store(table)?, id).await?), count: 0 }));
        }
        Request::Write(changes) => write(&transaction, changes).await,
    };
    let Ok(count) = replaced else { return transaction.abort().map(|_| None) };
    Ok(transaction.await?.is_committed().then_some(Answer { rows: Vec::new(), count }))
}

fn read_row(value: JsValue) -> Option<Row> {
    let row = Js(value);
    Some(Row {
        id: row.get("id").string()?,
        at: row.get("at").number()? as u64,
        version: row.get("version").number()? as u32,
        text: row.get("text").string()?,
    })
}

async fn get(store: &ObjectStore, id: &str) -> Result<Option<Row>, idb::Error> {
    Ok(store.get(JsValue::from(id))?.await?.and_then(read_row))
}

/// Finds the key of the oldest row that is wanted, and reads all the rows from there in one request.
async fn latest(store: &ObjectStore, wanted: u32) -> Result<Answer, idb::Error> {
    let (index, count) = (store.index(BY_DATE)?, store.count(None)?.await?);
    let mut newer = None;
    if count > wanted
        && let Some(newest) = index.open_key_cursor(None, Some(CursorDirection::Prev))?.await?
        && let Some(too_old) = newest.advance(wanted)?.await?
    {
        newer = Some(Query::KeyRange(KeyRange::lower_bound(&too_old.key()?, Some(true))?));
    }
    let rows = index.get_all(newer, None)?.await?.into_iter().filter_map(read_row).collect();
    Ok(Answer { rows, count })
}

/// Returns how many rows have taken the place of others. The requests are made together, since waiting for each in turn
/// would take many seconds for an exported file.
async fn write(transaction: &Transaction, changes: &[Change]) -> Result<u32, idb::Error> {
    let store = |change: &Change| transaction.object_store(change.target().0.name());
    let key = |change: &Change| JsValue::from(change.target().1);
    let reads = changes.iter().map(|change| Ok(store(change)?.get(key(change))?.into_future()));
    // Every read is waited for, even after a failure, since a request that is dropped still calls back.
    let mut rows = Vec::new();
    for read in reads.collect::<Result<Vec<_>, idb::Error>>()? {
        rows.push(read.await);
    }
    let mut replaced = 0;
    for (change, row) in changes.iter().zip(rows) {
        let kept = row?.and_then(read_row);
        match change {
            Change::Put(table, row) => {
                let merged = kept.map(|kept| merge_rows(*table, kept, row));
                replaced += u32::from(merged.is_some());
                store(change)?.put(&json::to_js(merged.as_ref().unwrap_or(row)), None)?;
            }
            Change::Delete(..) => _ = store(change)?.delete(key(change))?,
        }
    }
    Ok(replaced)
}
