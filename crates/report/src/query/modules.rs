//! The modules of a small weighted graph, by greedy modularity.

/// Below 1, so that one dense complex with uneven weights stays whole.
const RESOLUTION: f64 = 0.8;

/// Two nodes and the weight between them.
pub(super) type Link = ([usize; 2], f64);

/// Each module's nodes, ascending, the largest module first. A node without links is a module of its own.
pub(super) fn modules(nodes: usize, links: &[Link]) -> Vec<Vec<usize>> {
    let mut between = vec![vec![0.0; nodes]; nodes];
    links.iter().for_each(|&([a, b], weight)| (between[a][b], between[b][a]) = (weight, weight));
    let mut degrees: Vec<f64> = between.iter().map(|row| row.iter().sum()).collect();
    let total: f64 = degrees.iter().sum();
    let mut modules: Vec<Vec<usize>> = (0..nodes).map(|node| vec![node]).collect();
    loop {
        // By the ratio to chance, not the difference, or large modules would swallow small ones first.
        let pairs =
            (0..nodes).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|&(a, b)| between[a][b] > 0.0);
        let ratios = pairs.map(|(a, b)| (between[a][b] * total / (degrees[a] * degrees[b]), a, b));
        let Some((_, from, into)) = ratios.max_by(|x, y| x.0.total_cmp(&y.0)).filter(|it| it.0 > RESOLUTION)
        else {
            break;
        };
        let moved = std::mem::take(&mut modules[from]);
        modules[into].extend(moved);
        degrees[into] += degrees[from];
        for (other, weight) in std::mem::replace(&mut between[from], vec![0.0; nodes]).into_iter().enumerate()
        {
            between[into][other] += weight;
            (between[other][into], between[other][from]) = (between[into][other], 0.0);
        }
    }
    modules.retain(|module| !module.is_empty());
    modules.iter_mut().for_each(|module| module.sort_unstable());
    modules.sort_by_key(|module| (std::cmp::Reverse(module.len()), module[0]));
    modules
}
