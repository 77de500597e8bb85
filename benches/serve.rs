//! Measures the start, the memory and the rates of `serve`: `cargo bench --bench serve`. It needs Linux.

#[path = "../tests/cli/serve/client.rs"]
mod client;
mod support;

use client::{Connection, Served};
use serde_json::{Value, json};
use std::time::Instant;
use support::{median, memory::peak_megabytes, schemactl};

const CONNECTIONS: usize = 64;
const WRITES_EACH: usize = 50;
const READS_FOR_A_WRITE: usize = 9;

fn main() -> std::io::Result<()> {
    let scratch = tempfile::tempdir()?;
    let start = |store: usize| {
        let begun = Instant::now();
        let served = Served::start(&mut schemactl(scratch.path(), &format!("serve --listen 0 --registry {store}.db")));
        assert_eq!(served.connect().ask("GET /subjects", &Value::Null).0, 200);
        (begun.elapsed(), served)
    };
    let ready = median((0..11).map(|store| start(store).0).collect());
    let served = start(0).1;
    println!("ready with a new store in {ready:.1} ms, in {:.1} MB", peak_megabytes(&served.process));

    let ask = |connection: &mut Connection, line: &str, body: &Value| {
        let (status, reply) = connection.ask(line, body);
        assert_eq!(status, 200, "{line}: {reply}");
        reply
    };
    let load = |name: &str, requests: usize, work: &(dyn Fn(&mut Connection, usize, usize) + Sync)| {
        let begun = Instant::now();
        std::thread::scope(|threads| {
            for client in 0..CONNECTIONS {
                let mut connection = served.connect();
                threads.spawn(move || (0..WRITES_EACH).for_each(|round| work(&mut connection, client, round)));
            }
        });
        let rate = (CONNECTIONS * WRITES_EACH * requests) as f64 / begun.elapsed().as_secs_f64();
        println!("{name}: {rate:.0} requests a second; at most {:.1} MB", peak_megabytes(&served.process));
    };
    let read = |connection: &mut Connection, client: usize, round: usize| {
        for turn in 0..READS_FOR_A_WRITE {
            let paths = [format!("/subjects/s{client}/versions/latest"), format!("/schemas/ids/{}", round + 1)];
            ask(connection, &format!("GET {}", paths[turn % 2]), &Value::Null);
        }
    };
    load("one write in ten", READS_FOR_A_WRITE + 1, &|connection, client, round| {
        let fields: Vec<_> =
            (0..=round).map(|index| json!({"name": format!("f{index}"), "type": "int", "default": 0})).collect();
        let schema = json!({"type": "record", "name": format!("R{client}"), "fields": fields});
        ask(connection, &format!("POST /subjects/s{client}/versions"), &json!({"schema": schema.to_string()}));
        read(connection, client, round);
    });
    load("reads only", READS_FOR_A_WRITE, &read);
    for client in 0..CONNECTIONS {
        let versions = ask(&mut served.connect(), &format!("GET /subjects/s{client}/versions"), &Value::Null);
        assert_eq!(versions, (1..=WRITES_EACH).collect::<Value>());
    }
    Ok(())
}
