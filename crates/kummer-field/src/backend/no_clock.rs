//! For the CPUs that are not known to have a warm-up.

use crate::Backend;
use crate::backend::pace::Pace;

/// There is no such value.
#[derive(Clone, Copy)]
pub enum Clock {}

impl Clock {
    #[inline(always)]
    pub fn if_vectors_cool() -> Option<Self> {
        None
    }

    pub fn update(self, _: impl FnOnce(Pace, u64) -> Pace) -> Pace {
        match self {}
    }

    pub fn peek(self) -> Pace {
        match self {}
    }

    pub fn light(self, _: Backend) -> Backend {
        match self {}
    }

    pub fn ready_for(self, _: Backend) {}
}
