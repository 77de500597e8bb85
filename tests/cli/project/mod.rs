//! The project file, waivers, hooks and CI reports.

mod coverage;
mod hooks;
mod reports;
mod settings;
mod waivers;

use crate::sandbox::{Sandbox, record};

/// A repository in which `schemas/money.avsc` has gained a field without a default, which breaks `order.avsc` too.
fn with_break() -> Sandbox {
    let sandbox = Sandbox::repository();
    sandbox
        .write("schemas/money.avsc", record("Money", "cents:long"))
        .write("schemas/order.avsc", record("Order", "total:Money"))
        .commit();
    sandbox.write("schemas/money.avsc", record("Money", "cents:long unit:string"));
    sandbox
}
