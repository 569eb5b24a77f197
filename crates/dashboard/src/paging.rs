//! Long lists, a page at a time.

use serde::Serialize;
use serde_json::{Value, json};

const SIZE: u32 = 50;

/// One page of a list.
#[derive(Clone, Copy)]
pub(crate) struct Page {
    number: u32,
    total: u32,
}

impl Page {
    /// The page `number` of a list with `total` rows, counting from 0. A page past the end gives the last.
    pub(crate) fn new(number: u32, total: usize) -> Self {
        Self { number: number.min((total as u32).saturating_sub(1) / SIZE), total: total as u32 }
    }

    /// How many rows come before it, and how many it holds at most.
    pub(crate) fn window(self) -> (u32, u32) {
        (self.number * SIZE, SIZE)
    }

    /// Its share of the whole list.
    pub(crate) fn of<T>(self, all: &[T]) -> &[T] {
        all.chunks(SIZE as usize).nth(self.number as usize).unwrap_or_default()
    }

    pub(crate) fn with(self, rows: impl Serialize) -> Value {
        json!({ "rows": rows, "total": self.total, "page": self.number, "pages": self.total.div_ceil(SIZE).max(1) })
    }
}

pub(crate) fn paged<T: Serialize>(all: Vec<T>, number: u32) -> Value {
    let page = Page::new(number, all.len());
    page.with(page.of(&all))
}
