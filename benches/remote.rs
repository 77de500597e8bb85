//! Times `check` against stand-in servers that answer late: `cargo bench --bench remote`.

#[allow(dead_code)]
#[path = "../tests/cli/remote/server.rs"]
mod server;
#[allow(dead_code)]
#[path = "../tests/cli/remote/standin/mod.rs"]
mod standin;
mod support;

use standin::Kind;
use std::time::Duration;
use support::{median, scratch, time, write_schema};

const SUBJECTS: usize = 500;
const LATENCY: Duration = Duration::from_millis(20);

fn main() {
    for kind in [Kind::Confluent, Kind::Apicurio3, Kind::Apicurio2, Kind::Pulsar, Kind::RocketMq] {
        let (scratch, server) = (scratch(), server::Server::new(standin::handler(kind)));
        let run = |line: &str| time(scratch.path(), &format!("{line} --registry {}", server.url));
        // Each file gains a field, so that the server is asked about each.
        let write = |fields| {
            (0..SUBJECTS).for_each(|index| {
                write_schema(&scratch.path().join(format!("{index}.avsc")), &format!("R{index}"), 0, fields)
            })
        };
        write(40);
        run("push");
        if kind != Kind::RocketMq {
            run("rule set compatibility backward");
        }
        write(41);
        server.filter(|_, pass| {
            std::thread::sleep(LATENCY);
            pass()
        });
        let mut times = vec![run("check"), run("check")];
        server.take_log();
        times.push(run("check"));
        let (requests, connections) = server.take_log();
        println!(
            "{kind:?}: {SUBJECTS} changed subjects in {:.0} ms, with {} requests on {connections} connections",
            median(times),
            requests.len()
        );
    }
}
