//! Whether `mcu` has whole ladder steps in assembly.

/// The first block where the ladder steps are in assembly, which only this crate's build can tell,
/// and else the second.
#[cfg(umaal)]
#[doc(hidden)]
#[macro_export]
macro_rules! if_assembly_steps {
    ($assembly:block else $rust:block) => {
        $assembly
    };
}

#[cfg(not(umaal))]
#[doc(hidden)]
#[macro_export]
macro_rules! if_assembly_steps {
    ($assembly:block else $rust:block) => {
        $rust
    };
}
