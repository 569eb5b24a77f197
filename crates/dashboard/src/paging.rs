//! Long lists, a page at a time.

use serde::Serialize;

const SIZE: u32 = 50;

/// The place of one page in a list.
#[derive(Clone, Copy)]
pub(crate) struct Page {
    number: u32,
    total: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Paged<Row> {
    rows: Vec<Row>,
    total: u32,
    /// Counts from 0.
    page: u32,
    pages: u32,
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

    pub(crate) fn with<Row>(self, rows: Vec<Row>) -> Paged<Row> {
        Paged { rows, total: self.total, page: self.number, pages: self.total.div_ceil(SIZE).max(1) }
    }
}

/// The page `number` of a whole list. Only the items on it are made into rows.
pub(crate) fn paged<Item, Row>(
    all: Vec<Item>,
    number: u32,
    row: impl FnMut(Item) -> anyhow::Result<Row>,
) -> anyhow::Result<Paged<Row>> {
    let page = Page::new(number, all.len());
    let (skip, limit) = page.window();
    Ok(page.with(all.into_iter().skip(skip as usize).take(limit as usize).map(row).collect::<Result<_, _>>()?))
}
