//! Makes a tree of any set of parents.

/// mdBook nests this deep without trouble. Deeper nodes stay at this depth.
const DEEPEST: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub node: usize,
    pub parent: Option<usize>,
    pub depth: usize,
}

/// Every node once, each after its parent, siblings in the given order. A cycle is cut at one node,
/// which moves to the top.
pub fn in_order(mut parents: Vec<Option<usize>>) -> Vec<Line> {
    let mut first_seen_from = vec![None; parents.len()];
    for start in 0..parents.len() {
        let mut at = Some(start);
        while let Some(node) = at {
            if first_seen_from[node] == Some(start) {
                parents[node] = None;
            }
            if first_seen_from[node].is_some() {
                break;
            }
            first_seen_from[node] = Some(start);
            at = parents[node];
        }
    }
    let mut children = vec![Vec::new(); parents.len()];
    let mut waiting = Vec::new();
    for (node, parent) in parents.iter().enumerate().rev() {
        match parent {
            Some(parent) => children[*parent].push(node),
            None => waiting.push(Line { node, parent: None, depth: 0 }),
        }
    }
    let mut lines = Vec::with_capacity(parents.len());
    while let Some(line) = waiting.pop() {
        lines.push(line);
        let below = if line.depth < DEEPEST {
            Line { parent: Some(line.node), depth: line.depth + 1, ..line }
        } else {
            line
        };
        waiting.extend(children[line.node].iter().map(|&node| Line { node, ..below }));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::util::seeded(512))]

        #[test]
        fn any_parents_give_a_tree_with_each_node_once(wishes in prop::collection::vec(prop::option::of(0..200usize), 1..200)) {
            let parents: Vec<_> = wishes.iter().map(|wish| wish.map(|parent| parent % wishes.len())).collect();
            let lines = in_order(parents.clone());
            let mut nodes: Vec<_> = lines.iter().map(|line| line.node).collect();
            nodes.sort_unstable();
            prop_assert_eq!(nodes, (0..parents.len()).collect::<Vec<_>>());

            let mut open: Vec<usize> = Vec::new();
            for line in lines {
                prop_assert!(line.depth <= open.len());
                open.truncate(line.depth);
                prop_assert_eq!(line.parent, open.last().copied());
                let mut above = std::iter::successors(parents[line.node], |up| parents[*up]).take(parents.len());
                let was_cut = line.parent.is_none() && above.any(|up| up == line.node);
                prop_assert!(line.parent == parents[line.node] || was_cut || line.depth == DEEPEST);
                open.push(line.node);
            }
        }
    }
}
