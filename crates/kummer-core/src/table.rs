//! Tables of multiples, of the generator or of a prepared key, and how a comb reads them.

use kummer_field::backend::Lanes;
use kummer_field::{array, le_words, unroll};

/// Eight words, which fill one cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Row(pub [u64; 8]);

/// A table. Its layout is its curve's business.
pub type Table<'a> = &'a [Row];

/// The rows of a table's file, whose words are little-endian.
pub const fn rows_of<const N: usize>(bytes: &[u8]) -> [Row; N] {
    let (mut rows, (lines, _), mut index) = ([Row([0; 8]); N], bytes.as_chunks(), 0);
    while index < N {
        rows[index] = Row(le_words(lines[index]));
        index += 1;
    }
    rows
}

/// The one switch between table and ladder: the [`Table`] in a file, or `None` if the calling crate
/// lacks the feature `tables` or the address space has no room.
#[doc(hidden)]
#[macro_export]
macro_rules! generator_table {
    ($file:expr) => {{
        #[cfg(all(feature = "tables", not(target_pointer_width = "16")))]
        let table: Option<$crate::table::Table<'static>> = {
            const FILE: &[u8] = include_bytes!($file);
            static ROWS: [$crate::table::Row; FILE.len() / 64] = $crate::table::rows_of(FILE);
            Some(&ROWS)
        };
        #[cfg(not(all(feature = "tables", not(target_pointer_width = "16"))))]
        let table: Option<$crate::table::Table<'static>> = None;
        table
    }};
}

/// Where a comb's entries come from, and whether its digits may choose addresses.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    /// The digits are secret. The table must be the generator's, or one on which no addition can
    /// fail: whether one fails on a stranger's table would show them.
    Secret(Table<'a>),
    /// The digits are public. There is a table for each item, and the last serves all the rest.
    Public(&'a [Table<'a>]),
}

impl Source<'_> {
    /// The source of `count` items from `first` on.
    #[inline]
    pub fn items(self, first: usize, count: usize) -> Self {
        match self {
            Self::Secret(_) => self,
            Self::Public(tables) => {
                Self::Public(&tables[first.min(tables.len() - 1)..tables.len().min(first + count)])
            }
        }
    }
}

/// The entries among which a digit chooses. Word `i` of an entry is in its row `i`, and each of a
/// row's eight slots belongs to another digit.
#[derive(Clone, Copy)]
pub struct Entries {
    /// Where the first entry begins.
    pub first_row: usize,
    /// How many entries there are.
    pub count: usize,
    /// The words in an entry.
    pub rows: usize,
    /// The slot of the first lane.
    pub slot: usize,
    /// The lanes of one item, which take the slots from there on: a power of two. For secret digits
    /// it is one, or all of them.
    pub spread: usize,
}

/// The index of no entry.
pub const NO_ENTRY: u64 = u64::MAX;

/// The one table scan: in each lane, the words of the entry at `index`, or `missing` if that is
/// [`NO_ENTRY`]. It reads every entry, as `read(entry, word)` for each word under `length`.
#[inline(always)]
pub fn scan<V: Lanes, T: Copy, const WORDS: usize>(
    entries: impl Iterator<Item = T>,
    index: V,
    (mut words, length): ([V; WORDS], usize),
    read: impl Fn(T, usize) -> V,
) -> [V; WORDS] {
    // A plain word has no instruction that selects, so its entries are masked and gathered.
    if const { V::COUNT == 1 } {
        let is_missing = index.equal(index.constant(NO_ENTRY));
        unroll!(long WORDS, |i| words[i] = words[i] & is_missing);
    }
    let mut candidate = index.constant(0);
    for entry in entries {
        let is_wanted = index.equal(candidate);
        unroll!(long WORDS, |i| if i < length {
            let word = read(entry, i);
            words[i] = if const { V::COUNT == 1 } { words[i] | is_wanted & word } else { is_wanted.select(word, words[i]) };
        });
        candidate = candidate + index.constant(1);
    }
    words
}

/// In each lane, the words of the entry at `index`, or `missing` if that is [`NO_ENTRY`].
#[inline(always)]
pub fn look_up<V: Lanes, const WORDS: usize>(
    source: Source<'_>,
    entries: Entries,
    index: V,
    missing: [V; WORDS],
) -> [V; WORDS] {
    let (Entries { first_row, count, rows, slot, spread }, cpu) = (entries, index.cpu());
    let table = match source {
        Source::Secret(table) => table,
        // With a lane for each entry, reading them all costs less than a read for each lane.
        Source::Public(&[table]) if V::COUNT >= count && [1, V::COUNT].contains(&spread) => table,
        Source::Public(tables) if const { V::COUNT == 1 } => {
            let wanted = index.to_array()[0];
            if wanted >= count as u64 {
                return missing;
            }
            let entry = &tables[0][first_row + wanted as usize * rows..][..rows];
            return array!(|i| entry
                .get(i)
                .map_or(missing[i], |row| index.constant(row.0[slot % 8])));
        }
        Source::Public(tables) => return pick_vartime(tables, entries, index, missing),
    };
    let table = table[first_row..][..count * rows].chunks_exact(rows);
    if const { V::COUNT > 1 } && spread > 1 {
        let slot = slot.min(8 - V::COUNT);
        scan(
            table,
            index,
            (missing, rows),
            #[inline(always)]
            move |entry, i| V::load(cpu, &entry[i].0[slot..]),
        )
    } else {
        scan(
            table,
            index,
            (missing, rows),
            #[inline(always)]
            move |entry, i| V::splat(cpu, entry[i].0[slot % 8]),
        )
    }
}

/// [`look_up`] for public indices, which reads only the entries that it needs.
#[inline(always)]
fn pick_vartime<V: Lanes, const WORDS: usize>(
    tables: &[Table<'_>],
    Entries { first_row, count, rows, slot, spread }: Entries,
    index: V,
    mut words: [V; WORDS],
) -> [V; WORDS] {
    let (indices, lanes) = (index.to_array(), V::load(index.cpu(), &[0, 1, 2, 3, 4, 5, 6, 7]));
    for (lane, &wanted) in indices.iter().enumerate().take(V::COUNT) {
        // A missing entry is read like the first, and put in no lane: a branch would be mispredicted.
        let is_present = wanted < count as u64;
        let first = first_row + if is_present { wanted as usize * rows } else { 0 };
        let entry =
            &tables[(lane >> spread.trailing_zeros()).min(tables.len() - 1)][first..][..rows];
        let is_wanted = lanes.equal(lanes.constant(if is_present { lane as u64 } else { 8 }));
        let slot = (slot + (lane & (spread - 1))) % 8;
        unroll!(long WORDS, |i| if i < rows {
            words[i] = is_wanted.select(lanes.constant(entry[i].0[slot]), words[i]);
        });
    }
    words
}
