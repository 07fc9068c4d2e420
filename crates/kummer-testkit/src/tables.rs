//! The one way to write a generator's table.

use kummer_core::table::Row;

/// [`assert_table_bytes`] for the file of `rows`.
pub fn assert_table_file(path: &str, rows: &[Row]) {
    let words = rows.iter().flat_map(|row| row.0);
    assert_table_bytes(path, &Vec::from_iter(words.flat_map(u64::to_le_bytes)));
}

/// Asserts that the file at `path`, from the crate's folder, holds `bytes`. With
/// `KUMMER_WRITE_TABLES` set, it writes them there first.
pub fn assert_table_bytes(path: &str, bytes: &[u8]) {
    assert!(bytes.len() <= 64 * 1024, "{path} would have {} bytes", bytes.len());
    if std::env::var_os("KUMMER_WRITE_TABLES").is_some() {
        std::fs::write(path, bytes).unwrap();
    }
    assert!(std::fs::read(path).unwrap() == bytes, "{path} is not what its curve gives");
}
