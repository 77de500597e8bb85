fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Relocating this large a program takes a quarter of a one-file check, so it is linked at a fixed address.
    if std::env::var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu")) {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
