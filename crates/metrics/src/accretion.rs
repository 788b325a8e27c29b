//! Information accretion: how many bits a term adds to knowing its parents.

/// Counts the proteins that have each term, and those that have all its parents.
pub(crate) struct AccretionCounts {
    children: Vec<Vec<usize>>,
    parents: Vec<usize>,
    parents_met: Vec<usize>,
    with_term: Vec<usize>,
    with_parents: Vec<usize>,
}

impl AccretionCounts {
    /// From each term's parents.
    pub fn new<'a>(parents: impl ExactSizeIterator<Item = &'a [u32]> + Clone) -> Self {
        let (mut children, zeros) = (vec![Vec::new(); parents.len()], vec![0; parents.len()]);
        for (child, own) in parents.clone().enumerate() {
            own.iter().for_each(|&parent| children[parent as usize].push(child));
        }
        let parents = parents.map(<[u32]>::len).collect();
        Self { children, parents, parents_met: zeros.clone(), with_term: zeros.clone(), with_parents: zeros }
    }

    /// One protein's terms, with all that they imply.
    pub fn add(&mut self, terms: &[u32]) {
        terms.iter().for_each(|&term| self.with_term[term as usize] += 1);
        let below = || terms.iter().flat_map(|&term| &self.children[term as usize]);
        for &child in below() {
            self.parents_met[child] += 1;
            self.with_parents[child] += usize::from(self.parents_met[child] == self.parents[child]);
        }
        below().for_each(|&child| self.parents_met[child] = 0);
    }

    /// log2 of (proteins with all of a term's parents + 1) over (proteins with the term + 1). A term without
    /// parents is set against `all` its aspect's proteins. The ones keep it finite for a term that none has.
    pub fn bits(&self, all: impl Fn(usize) -> usize) -> Vec<f64> {
        let bits = |term: usize| {
            let with_parents = if self.parents[term] == 0 { all(term) } else { self.with_parents[term] };
            ((with_parents + 1) as f64 / (self.with_term[term] + 1) as f64).log2()
        };
        (0..self.parents.len()).map(bits).collect()
    }
}
