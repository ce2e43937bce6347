//! Many short lists in one allocation.

/// A list of lists that grows at its end.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lists<T> {
    /// Where each list starts, and where the last one ends.
    bounds: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { bounds: vec![0], items: Vec::new() }
    }
}

impl<T: Copy + Default> Lists<T> {
    /// `count` lists, with each item in the list that its key names, in the order given.
    pub fn group(count: usize, items: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        let mut bounds = vec![0; count + 2];
        items.clone().for_each(|(key, _)| bounds[key as usize + 2] += 1);
        for at in 2..bounds.len() {
            bounds[at] += bounds[at - 1];
        }
        let mut grouped = vec![T::default(); bounds[count + 1] as usize];
        items.for_each(|(key, item)| {
            let next = &mut bounds[key as usize + 1];
            grouped[*next as usize] = item;
            *next += 1;
        });
        bounds.pop();
        Self { bounds, items: grouped }
    }

    /// Sorts each list and drops its repeats.
    pub fn sorted(mut self) -> Self
    where
        T: Ord,
    {
        if (0..self.len() as u32).all(|list| self[list].is_sorted_by(|a, b| a < b)) {
            return self;
        }
        let (mut start, mut kept) = (0, 0);
        for end in &mut self.bounds[1..] {
            self.items[start..*end as usize].sort_unstable();
            for at in start..*end as usize {
                if at == start || self.items[at] != self.items[kept - 1] {
                    self.items[kept] = self.items[at];
                    kept += 1;
                }
            }
            start = std::mem::replace(end, kept as u32) as usize;
        }
        self.items.truncate(kept);
        self
    }

    /// Each item with the number of its list.
    pub fn entries(&self) -> impl Iterator<Item = (u32, T)> + Clone {
        (0..self.len() as u32).flat_map(|key| self[key].iter().map(move |&item| (key, item)))
    }
}

impl<T> Lists<T> {
    /// No lists yet, with room for this many, and this many items in all.
    pub fn with_capacity(lists: usize, items: usize) -> Self {
        let mut bounds = Vec::with_capacity(lists + 1);
        bounds.push(0);
        Self { bounds, items: Vec::with_capacity(items) }
    }

    /// Appends a list.
    #[inline]
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.bounds.push(self.items.len() as u32);
    }

    /// The number of lists.
    #[inline]
    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// Whether there is no list.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The items of all lists, in turn.
    pub fn items(&self) -> &[T] {
        &self.items
    }
}

impl<T> std::ops::Index<u32> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: u32) -> &[T] {
        &self.items[self.bounds[list as usize] as usize..self.bounds[list as usize + 1] as usize]
    }
}
