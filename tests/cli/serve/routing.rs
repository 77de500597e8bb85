//! How paths and methods lead to routes.

use super::{avro, start};
use crate::sandbox::Sandbox;
use serde_json::Value::Null;
use serde_json::json;

#[test]
fn extra_slashes_escapes_and_contexts_lead_to_the_same_route() {
    let files = Sandbox::new();
    let served = start(&files, "");
    let mut client = served.connect();
    client.register("a%2Fb%2541", &avro("R", ""));
    for path in ["/subjects/", "//subjects", "/%73ubjects", "/contexts/./subjects", "/contexts//:.:/subjects//"] {
        assert_eq!(client.get(path), json!(["a/b%41"]), "{path}");
    }
    client.refuses("GET /subjects/%FF/versions", &Null, 400);
}

#[test]
fn unknown_routes_and_methods_get_json_errors() {
    let files = Sandbox::new();
    let served = start(&files, "");
    let mut client = served.connect();
    for line in ["POST /subjects", "GET /subjects/s", "PUT /subjects/s/versions", "POST /config"] {
        client.refuses(line, &Null, 405);
    }
    for line in ["GET /other", "POST /", "POST /config/s", "PUT /subjects/s/versions/1", "GET /schemas/ids/1/other"] {
        client.refuses(line, &Null, 404);
    }
}
