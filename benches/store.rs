//! Times the local registry, as whole processes: `cargo bench --bench store`.

mod support;

use support::{median, scratch, time, write_schema};

const FIELDS: usize = 40;
const SUBJECTS: usize = 1000;
const VERSIONS: usize = 100;
const SAMPLES: usize = 41;

fn main() {
    let scratch = scratch();
    let folder = scratch.path();
    let write_many = |revision| {
        (0..SUBJECTS).for_each(|index| {
            write_schema(&folder.join(format!("many/{index}.avsc")), &format!("R{index}"), revision, FIELDS)
        })
    };
    write_many(0);
    let fresh = (0..5).map(|run| time(folder, &format!("push many --registry fresh{run}.db"))).collect();
    println!("push {SUBJECTS} schemas to a new store: {:.0} ms", median(fresh));
    let filling = (0..VERSIONS).map(|revision| {
        write_many(revision);
        time(folder, "push many --registry full.db")
    });
    println!("push {SUBJECTS} new versions, while filling a store: {:.0} ms", median(filling.collect()));

    let commands = ["push one/r.avsc", "lookup one/r.avsc", "get R500"];
    let mut times = commands.map(|_| [Vec::new(), Vec::new()]);
    for sample in 0..SAMPLES {
        write_schema(&folder.join("one/r.avsc"), "R500", VERSIONS + sample, FIELDS);
        for (command, times) in commands.iter().zip(&mut times) {
            for (store, times) in ["small", "full"].iter().zip(times) {
                times.push(time(folder, &format!("{command} --registry {store}.db")));
            }
        }
    }
    for (command, times) in commands.iter().zip(times) {
        let [small, full] = times.map(median);
        println!(
            "{command}: {small:.1} ms nearly empty, {full:.1} ms with {} versions ({:.2} times)",
            SUBJECTS * VERSIONS,
            full / small
        );
    }
}
