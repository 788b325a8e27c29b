//! The surest path from a name, through the tables, to a protein or a symbol.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashSet;

use super::catalog::Catalog;
use super::genes::Level;

/// The most tables in one path, none of them twice: within a table, two records are two things.
const MOST_TABLES: usize = 4;
/// A search that grows past this has met a tangle of shared names, and gives up.
const MOST_STEPS: usize = 2_000;

/// What a path costs. Any number of surer links is cheaper than one that is less sure.
const fn cost(level: Level) -> u32 {
    match level {
        Level::Id => 1,
        Level::Symbol => 10,
        Level::Synonym => 100,
        Level::Reference => 1_000,
    }
}
const OTHER_CASE: u32 = 10_000;

/// The least sure link in a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Route {
    Exact,
    IdOrSymbol,
    Synonym,
    OtherCase,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Match {
    One(u32, Route),
    Ambiguous,
    None,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Place {
    /// A name, and whether a synonym led to it. Two genes that merely share a synonym are not one.
    Name(u32, bool),
    Record(u32),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    cost: u32,
    place: Place,
    tables: [Option<u32>; MOST_TABLES],
}

impl Catalog {
    /// The protein that `name` means. `proteins` gives the protein, if any, that each name is the id of.
    pub fn protein(&self, name: u32, proteins: &[Option<u32>], any_case: bool) -> Match {
        if let Some(protein) = proteins[name as usize] {
            return Match::One(protein, Route::Exact);
        }
        let goal = |place| if let Place::Name(name, _) = place { proteins[name as usize] } else { None };
        let (found, cost, met_ambiguity) = self.cheapest(name, any_case, goal);
        let route = match cost {
            OTHER_CASE.. => Route::OtherCase,
            _ if cost >= self::cost(Level::Synonym) => Route::Synonym,
            _ => Route::IdOrSymbol,
        };
        match found[..] {
            [] if !met_ambiguity => Match::None,
            [first, ..] if found.iter().all(|&other| other == first) => Match::One(first, route),
            _ => Match::Ambiguous,
        }
    }

    /// The official symbol of the gene called `name`. Of equally sure ones, the earliest table's.
    pub fn symbol(&self, name: u32) -> Option<&str> {
        let goal =
            |place| if let Place::Record(record) = place { self.symbols[record as usize] } else { None };
        self.cheapest(name, true, goal).0.first().map(|&symbol| self.names.get(symbol))
    }

    /// The nearest goals, their cost, and whether a name on the way was one of several genes.
    fn cheapest(
        &self,
        start: u32,
        any_case: bool,
        goal: impl Fn(Place) -> Option<u32>,
    ) -> (Vec<u32>, u32, bool) {
        let (mut found, mut best) = (Vec::new(), u32::MAX);
        let mut met_ambiguity = self.is_ambiguous[start as usize];
        if self.by_name.of(start).is_empty() && self.other_spellings(start).next().is_none() {
            return (found, best, met_ambiguity);
        }
        let first = Step { cost: 0, place: Place::Name(start, false), tables: [None; MOST_TABLES] };
        let (mut queue, mut seen) = (BinaryHeap::from([Reverse(first)]), HashSet::default());
        let mut steps = 0;
        while let Some(Reverse(step)) = queue.pop().filter(|Reverse(step)| step.cost <= best) {
            if !seen.insert(step.place) {
                continue;
            }
            if let Some(value) = goal(step.place) {
                found.push(value);
                best = step.cost;
                continue;
            }
            if let Place::Name(name, false) = step.place {
                met_ambiguity |= any_case && name == start && self.case_matters[name as usize];
            }
            let before = queue.len();
            self.for_each_next(step, any_case, |next| queue.push(Reverse(next)));
            steps += queue.len() - before;
            if steps > MOST_STEPS {
                return (Vec::new(), u32::MAX, true);
            }
        }
        (found, best, met_ambiguity)
    }

    fn for_each_next(&self, step: Step, any_case: bool, mut visit: impl FnMut(Step)) {
        match step.place {
            Place::Record(record) => {
                for claim in self.by_record.of(record).iter().take(MOST_STEPS + 1) {
                    let place = Place::Name(claim.name, claim.level.is_weak());
                    visit(Step { cost: step.cost + cost(claim.level), place, ..step });
                }
            }
            Place::Name(name, by_synonym) => {
                if any_case && !by_synonym && !self.case_matters[name as usize] && step.cost < OTHER_CASE {
                    for other in self.other_spellings(name).take(MOST_STEPS + 1) {
                        visit(Step {
                            cost: step.cost + OTHER_CASE,
                            place: Place::Name(other, false),
                            ..step
                        });
                    }
                }
                let Some(free) = step.tables.iter().position(Option::is_none) else { return };
                let claims = self.by_name.of(name);
                // A gene whose id or symbol this is must not be taken for one that has it as a synonym,
                // but a name that came from that very gene may go on to another table's synonyms.
                let is_new = |table| !step.tables.contains(&Some(table));
                let has_owner = claims
                    .iter()
                    .take(MOST_STEPS)
                    .any(|claim| claim.level == Level::Symbol && is_new(claim.table));
                for claim in claims.iter().take(MOST_STEPS + 1).filter(|claim| is_new(claim.table)) {
                    if !(claim.level.is_weak() && (by_synonym || has_owner)) {
                        let mut tables = step.tables;
                        tables[free] = Some(claim.table);
                        visit(Step {
                            cost: step.cost + cost(claim.level),
                            place: Place::Record(claim.record),
                            tables,
                        });
                    }
                }
            }
        }
    }
}
