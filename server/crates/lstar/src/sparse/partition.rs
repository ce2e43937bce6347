//! The classes of rows, kept so that a class splits in time proportional to the rows that leave.
//!
//! The rows stand in one array, and each class is a range of it. Marked rows move to the front of
//! their class, and a split makes that front a class of its own:
//!
//! ```text
//! [ p q r s t ]   mark r and t:   [ r t | p s q ]   split:   [ r t ][ p s q ]
//! ```
//!
//! Later splits only reorder rows within a range, so each side of a split stays one range for good.

use std::ops::Range;

use super::rows::{DEAD_ROW, Row};
use crate::{Class, Split};

#[derive(Debug, Default)]
pub(super) struct Partition {
    order: Vec<Row>,
    /// For each row.
    places: Vec<Place>,
    /// For each class.
    ranges: Vec<Marked>,
    /// For each split, the side whose predecessors show the inconsistencies that it causes.
    sides: Vec<Side>,
    has_dead_row: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Place {
    class: Class,
    position: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Marked {
    start: u32,
    first_unmarked: u32,
    end: u32,
}

#[derive(Clone, Debug)]
struct Side {
    positions: Range<u32>,
    has_left: bool,
}

impl Partition {
    #[inline]
    pub(super) fn class_of(&self, row: Row) -> Class {
        self.places[row as usize].class
    }

    /// Makes room for all rows below `bound`.
    pub(super) fn grow(&mut self, bound: usize) {
        self.places.resize(bound, Place::default());
    }

    /// Gives a row its class. Nothing but [`Self::class_of`] is right until [`Self::arrange`].
    #[inline]
    pub(super) fn assign(&mut self, row: Row, class: Class) {
        self.places[row as usize].class = class;
    }

    /// Orders the rows, with none marked, as they would stand after these splits.
    pub(super) fn arrange(&mut self, rows: impl Iterator<Item = Row> + Clone, splits: &[Split]) {
        // How many rows each class had when it was made.
        let mut sizes = vec![0; splits.len() + 1];
        rows.clone().for_each(|row| sizes[self.class_of(row) as usize] += 1);
        for (at, split) in splits.iter().enumerate().rev() {
            sizes[split.class as usize] += sizes[at + 1];
        }
        self.ranges.clear();
        self.ranges.reserve(sizes[0] as usize);
        self.ranges.push(Marked { start: 0, first_unmarked: 0, end: sizes[0] });
        let mut divided = Vec::with_capacity(splits.len());
        for (split, size) in splits.iter().zip(&sizes[1..]) {
            self.ranges[split.class as usize].first_unmarked += size;
            divided.push(self.cut(split.class));
        }
        self.order.resize(sizes[0] as usize, 0);
        self.has_dead_row = rows.clone().next() == Some(DEAD_ROW);
        for row in rows {
            let place = &mut self.places[row as usize];
            let next = &mut self.ranges[place.class as usize].first_unmarked;
            (place.position, self.order[*next as usize]) = (*next, row);
            *next += 1;
        }
        self.ranges.iter_mut().for_each(|range| range.first_unmarked = range.start);
        self.sides.clear();
        self.sides.reserve(sizes[0] as usize);
        divided.into_iter().for_each(|range| self.choose_side(range));
    }

    /// Frees all that [`Self::arrange`] makes.
    pub(super) fn drop_order(&mut self) {
        *self = Self { places: std::mem::take(&mut self.places), ..Self::default() };
    }

    pub(super) fn class_count(&self) -> usize {
        self.ranges.len()
    }

    /// The marked rows of a class, and the others.
    #[inline]
    pub(super) fn members(&self, class: Class) -> (&[Row], &[Row]) {
        let Marked { start, first_unmarked, end } = self.ranges[class as usize];
        self.order[start as usize..end as usize].split_at((first_unmarked - start) as usize)
    }

    /// The chosen side of a split, and whether its rows are those that left for the new class.
    #[inline]
    pub(super) fn side(&self, split: usize) -> (&[Row], bool) {
        let Side { positions, has_left } = &self.sides[split];
        (&self.order[positions.start as usize..positions.end as usize], *has_left)
    }

    /// Marks a row that is not marked. Gives its class, if no row of that was marked before.
    #[inline]
    pub(super) fn mark(&mut self, row: Row) -> Option<Class> {
        let Place { class, position } = self.places[row as usize];
        let range = &mut self.ranges[class as usize];
        if range.end - range.start == 1 {
            return None;
        }
        let front = range.first_unmarked;
        range.first_unmarked += 1;
        let displaced = std::mem::replace(&mut self.order[front as usize], row);
        self.order[position as usize] = displaced;
        self.places[displaced as usize].position = position;
        self.places[row as usize].position = front;
        (front == range.start).then_some(class)
    }

    #[inline]
    pub(super) fn unmark(&mut self, class: Class) {
        let range = &mut self.ranges[class as usize];
        range.first_unmarked = range.start;
    }

    /// Makes the marked rows of a class the next class.
    #[inline]
    pub(super) fn split(&mut self, class: Class) {
        let (new, range) = (self.ranges.len() as Class, self.cut(class));
        for &row in &self.order[range.start as usize..range.first_unmarked as usize] {
            self.places[row as usize].class = new;
        }
        self.choose_side(range);
    }

    /// Moves the marked rows into a new range, and gives the class's range as it was before.
    #[inline]
    fn cut(&mut self, class: Class) -> Marked {
        let old = self.ranges[class as usize];
        self.ranges[class as usize].start = old.first_unmarked;
        self.ranges.push(Marked { first_unmarked: old.start, end: old.first_unmarked, ..old });
        old
    }

    /// Chooses the smaller side, so that each row is chosen O(log n) times. The exception is a split
    /// of the dead row's class: edges into that row are not stored, so the other side is chosen,
    /// which happens to each row only once.
    #[inline]
    fn choose_side(&mut self, Marked { start, first_unmarked, end }: Marked) {
        let dead = self.places[DEAD_ROW as usize].position;
        let has_left = match self.has_dead_row && (start..end).contains(&dead) {
            true => dead >= first_unmarked,
            false => first_unmarked - start <= end - first_unmarked,
        };
        let positions = if has_left { start..first_unmarked } else { first_unmarked..end };
        self.sides.push(Side { positions, has_left });
    }
}
