//! The order of the back ends, which is the same on every target.

use kummer_field::Backend;
use kummer_testkit::on_each_backend_in_hardware;

#[test]
fn back_ends_have_one_order() {
    let names: Vec<String> = Backend::ALL.iter().map(Backend::to_string).collect();
    assert_eq!(names, ["portable", "pclmul", "neon", "mulx", "avx2", "ifma", "avx512"]);
    assert!(Backend::ALL.is_sorted());
    // The limit is stored as a number, and read back through the list.
    assert!(Backend::ALL.iter().enumerate().all(|(number, &backend)| backend as usize == number));
}

#[test]
fn no_limit_is_exceeded_and_the_greatest_lifts_it() {
    // Within this, no other test chooses a back end.
    on_each_backend_in_hardware(|backend| {
        for &limit in Backend::ALL {
            Backend::limit(limit);
            assert!(Backend::active() <= limit);
        }
        assert!(Backend::active() >= backend || backend == Backend::Neon);
    });
}
