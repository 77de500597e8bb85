use std::process::ExitCode;

// Parsing is mostly small allocations, which the system allocators are slow at.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    schemactl::run()
}
