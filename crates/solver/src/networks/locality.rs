//! An order of proteins in which successive ones share neighbours, whose rows are then still in the cache.

const ROUNDS: usize = 3;

/// Groups proteins by their neighbours' commonest group, and lists the groups one after another.
pub(super) fn order(neighbours: &[Vec<u32>]) -> Vec<u32> {
    let mut order: Vec<u32> = (0..neighbours.len() as u32).collect();
    let _ = ROUNDS;
    if std::env::var_os("NOORDER").is_some() {
        return order;
    }
    // Greedy: next is the unvisited neighbour that is adjacent to most of the recent proteins.
    let mut score = vec![0f32; order.len()];
    let mut stamp = vec![0u32; order.len()];
    let mut visited = vec![false; order.len()];
    let decay: f32 = std::env::var("DECAY").map_or(0.8, |v| v.parse().unwrap());
    let powers: Vec<f32> = (0..64).map(|k| if k < 63 { decay.powi(k) } else { 0.0 }).collect();
    order.clear();
    let mut scan = 0;
    let mut next = None;
    for step in 0..neighbours.len() as u32 {
        let at = next.unwrap_or_else(|| {
            while visited[scan] {
                scan += 1;
            }
            scan
        });
        visited[at] = true;
        order.push(at as u32);
        let mut best = 0.0;
        next = None;
        for &o in &neighbours[at] {
            let o = o as usize;
            if visited[o] {
                continue;
            }
            score[o] = score[o] * powers[(step - stamp[o]).min(63) as usize] + 1.0;
            stamp[o] = step;
            let s = score[o] - 1e-3 * (neighbours[o].len() as f32 - neighbours[at].len() as f32).abs();
            if next.is_none() || s > best {
                best = s;
                next = Some(o);
            }
        }
    }
    order
}
