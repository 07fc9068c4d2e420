//! The order of the back ends, which is the same on every target.

use kummer_field::Backend;

#[test]
fn back_ends_have_one_order() {
    let names: Vec<String> = Backend::ALL.iter().map(Backend::to_string).collect();
    assert_eq!(names, ["portable", "pclmul", "neon", "avx2", "avx512"]);
    assert!(Backend::ALL.is_sorted());
    // The limit is stored as a number, and read back through the list.
    assert!(Backend::ALL.iter().enumerate().all(|(number, &backend)| backend as usize == number));
}

#[test]
fn no_limit_is_exceeded_and_the_greatest_lifts_it() {
    let automatic = Backend::active();
    for &limit in Backend::ALL {
        Backend::limit(limit);
        assert!(Backend::active() <= limit);
    }
    assert_eq!(Backend::active(), automatic);
}
