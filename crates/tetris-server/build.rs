fn main() {
    // The migrations are compiled in, and Cargo would not notice a new file in their folder by itself.
    println!("cargo::rerun-if-changed=migrations");
}
