//! Tells the crate its optimisation level.

fn main() {
    kummer_build::declare_opt_level();
}
