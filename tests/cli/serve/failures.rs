//! The server's own failures are never reported as a fault of the client's schema.

use super::{avro, start};
use crate::sandbox::Sandbox;
use serde_json::Value::Null;
use serde_json::json;

#[test]
fn a_stored_version_that_cannot_be_loaded_is_a_server_error() {
    let files = Sandbox::new();
    let served = start(&files, "");
    let mut client = served.connect();
    client.register("s", &avro("R", ""));
    let too_deep = "[".repeat(1000);
    let store = rusqlite::Connection::open(files.path("store.db")).unwrap();
    store.execute("UPDATE contents SET bytes = ?", [too_deep.as_bytes()]).unwrap();

    let next = avro("R", "a:int=0");
    let mut referrer = avro("T", "r:R");
    referrer["references"] = json!([{"name": "R", "subject": "s", "version": 1}]);
    client.refuses("GET /subjects/s/versions/1", &Null, 50001);
    client.refuses("POST /subjects/s/versions", &next, 50001);
    client.refuses("POST /compatibility/subjects/s/versions", &next, 50001);
    client.refuses("POST /compatibility/subjects/s/versions/1", &next, 50001);
    client.refuses("POST /subjects/t/versions", &referrer, 50001);
    // The same text is the client's fault when the client sends it.
    client.refuses("POST /subjects/s/versions", &json!({"schema": too_deep}), 42201);
}
