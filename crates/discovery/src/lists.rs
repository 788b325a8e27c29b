//! Many lists of numbers in one buffer.

use std::ops::Range;

/// The limits keep the items of all lists together below 2^32.
#[derive(Clone, Debug)]
pub(crate) struct Lists {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Default for Lists {
    fn default() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }
}

impl Lists {
    pub fn push(&mut self, list: &[u32]) {
        self.items.extend_from_slice(list);
        self.starts.push(self.items.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// All lists' items, one list after another.
    #[inline(always)]
    pub fn items(&self) -> &[u32] {
        &self.items
    }

    /// Where a list lies among the [`items`](Self::items).
    #[inline(always)]
    pub fn range(&self, list: u32) -> Range<usize> {
        self.starts[list as usize] as usize..self.starts[list as usize + 1] as usize
    }

    #[inline(always)]
    pub fn get(&self, list: u32) -> &[u32] {
        &self.items[self.range(list)]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.len() as u32).map(|list| self.get(list))
    }

    /// The list that holds the item at `place`.
    pub fn owner(&self, place: usize) -> u32 {
        self.starts.partition_point(|&start| start as usize <= place) as u32 - 1
    }

    /// For each number below `count`, the lists that hold it, ascending.
    pub fn transposed(&self, count: usize) -> Self {
        let mut starts = vec![0; count + 2];
        self.items.iter().for_each(|&item| starts[item as usize + 2] += 1);
        (2..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut items = vec![0; self.items.len()];
        for (number, list) in (0..).zip(self.iter()) {
            for &item in list {
                let next = &mut starts[item as usize + 1];
                items[*next as usize] = number;
                *next += 1;
            }
        }
        starts.pop();
        Self { starts, items }
    }
}

/// The places in both ascending lists of the items that they share, in time that follows the shorter list.
pub(crate) fn shared<'a>(
    first: &'a [u32],
    second: &'a [u32],
) -> impl DoubleEndedIterator<Item = [usize; 2]> + 'a {
    let swapped = first.len() > second.len();
    let (short, long) = if swapped { (second, first) } else { (first, second) };
    short.iter().enumerate().filter_map(move |(own, item)| {
        long.binary_search(item).ok().map(|other| if swapped { [other, own] } else { [own, other] })
    })
}
