//! Every case, by subject.

#[cfg(feature = "api")]
pub mod api;
#[cfg(feature = "arithmetic")]
pub mod binary;
#[cfg(feature = "dalek")]
pub mod dalek;
#[cfg(feature = "arithmetic")]
pub mod endomorphism;
#[cfg(feature = "arithmetic")]
pub mod genus2;
pub mod graviola;
#[cfg(feature = "arithmetic")]
pub mod lines;
#[cfg(feature = "api")]
pub mod long;
#[cfg(feature = "arithmetic")]
pub mod surface;

use crate::Case;

/// The cases below the signature layer: fields, ladders and the papers' tables.
#[cfg(feature = "arithmetic")]
pub fn arithmetic() -> Vec<Case> {
    let subjects =
        [surface::cases, lines::cases, binary::cases, endomorphism::cases, genus2::cases];
    subjects.into_iter().flat_map(|cases| cases()).collect()
}

/// The cases that the crate's features select, without the yardstick.
pub fn all() -> Vec<Case> {
    let subjects: &[fn() -> Vec<Case>] = &[
        graviola::cases,
        #[cfg(feature = "dalek")]
        dalek::cases,
        #[cfg(feature = "api")]
        api::cases,
        #[cfg(feature = "api")]
        long::cases,
        #[cfg(feature = "arithmetic")]
        arithmetic,
    ];
    subjects.iter().flat_map(|cases| cases()).collect()
}
