fn main() {
    // `sqlx::migrate!` embeds the folder, and cargo would not otherwise notice a new file in it.
    println!("cargo:rerun-if-changed=migrations");
}
