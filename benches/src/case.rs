//! One thing to time.

use kummer_field::Backend;
use std::hint::black_box;

/// An operation, with its inputs already made.
pub struct Case {
    /// `group/subject/operation`.
    pub name: String,
    /// The back end to run on; none for code that does not dispatch.
    pub backend: Option<Backend>,
    /// How many items one call handles. Times are given per item.
    pub items: u32,
    run: Box<dyn FnMut()>,
}

impl Case {
    /// A case that times `operation`, which should pass its inputs through `black_box`.
    pub fn new<T>(name: impl Into<String>, mut operation: impl FnMut() -> T + 'static) -> Self {
        let run = Box::new(move || drop(black_box(operation())));
        Self { name: name.into(), backend: None, items: 1, run }
    }

    /// A case that times `operation` on each of `inputs` in turn.
    ///
    /// On one input, the CPU would learn the branches of variable-time code.
    pub fn cycling<I: 'static, T>(
        name: impl Into<String>,
        inputs: impl IntoIterator<Item = I>,
        mut operation: impl FnMut(&I) -> T + 'static,
    ) -> Self {
        let inputs: Vec<I> = inputs.into_iter().collect();
        let mut turn = 0;
        Self::new(name, move || {
            turn = (turn + 1) % inputs.len();
            operation(black_box(&inputs[turn]))
        })
    }

    /// The same case, for a call that handles `items` items.
    pub fn per(self, items: u32) -> Self {
        Self { items, ..self }
    }

    /// The name, followed by the back end if there is one.
    pub fn label(&self) -> String {
        self.backend.map_or(self.name.clone(), |backend| format!("{}/{backend}", self.name))
    }

    /// Selects the case's back end.
    pub fn enter(&self) {
        Backend::limit(self.backend.unwrap_or(Backend::Avx512));
    }

    /// Runs the operation once.
    pub fn call(&mut self) {
        (self.run)();
    }
}

/// A case from `make` for each of `backends` that the CPU has.
pub fn on_backends(backends: &[Backend], mut make: impl FnMut() -> Case) -> Vec<Case> {
    let mut present = backends.to_vec();
    present.retain(|&backend| {
        Backend::limit(backend);
        Backend::active() == backend
    });
    Backend::limit(Backend::Avx512);
    present.into_iter().map(|backend| Case { backend: Some(backend), ..make() }).collect()
}
