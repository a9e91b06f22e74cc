use super::*;
use std::collections::HashSet;

fn sources() -> impl Iterator<Item = Random> {
    (0..120).flat_map(|seed| {
        let scopes = [
            Scope::Uniform,
            Scope::Small(2 + seed),
            Scope::Mixed,
            Scope::Largest(seed),
        ];
        scopes.map(|scope| Random::of(Source::Fresh { seed, scope }))
    })
}

#[test]
fn reals_stay_in_their_range_and_vary() {
    for (low, high) in [
        (-2.5, 7.25),
        (0.0, 1.0),
        (1e-9, 2e-9),
        (-1e18, 1e18),
        (0.1, 0.3),
    ] {
        let mut values: Vec<_> = sources()
            .map(|mut random| random.real(low..=high))
            .collect();
        assert!(values.iter().all(|value| (low..=high).contains(value)));
        values.dedup();
        assert!(values.len() > 100, "{low}..={high}");
    }
}

#[test]
fn distinct_values_can_use_up_their_range() {
    for mut random in sources() {
        for range in [-3..=5, -5..=2, 4..=9, -9..=-4] {
            let mut values = random.distinct(range.clone().count(), range.clone());
            values.sort_unstable();
            assert_eq!(values, Vec::<i32>::from_iter(range));
        }
    }
}

#[test]
fn a_shuffle_gives_every_order_and_a_pick_every_option() {
    let mut orders = HashSet::new();
    let mut picked = HashSet::new();
    for mut random in sources() {
        let mut values = [1, 2, 3];
        random.shuffle(&mut values);
        orders.insert(values);
        picked.insert(*random.pick(&["a", "b", "c"]));
    }
    assert_eq!((orders.len(), picked.len()), (6, 3));
}

fn is_connected(nodes: usize, edges: &[(usize, usize)]) -> bool {
    let mut component = Vec::from_iter(0..=nodes);
    for &(a, b) in edges {
        let (kept, merged) = (component[a], component[b]);
        let members = component.iter_mut().filter(|id| **id == merged);
        members.for_each(|id| *id = kept);
    }
    component[1..].iter().all(|&id| id == component[1])
}

#[test]
fn a_tree_joins_all_its_nodes_and_may_be_a_path_or_a_star() {
    let mut greatest_degrees = HashSet::new();
    for mut random in sources() {
        let edges = random.tree(1..=20);
        assert!(edges.len() == 19 && is_connected(20, &edges));
        let degree = |node| {
            edges
                .iter()
                .filter(|&&(a, b)| a == node || b == node)
                .count()
        };
        greatest_degrees.extend((1..=20).map(degree).max());
    }
    assert!(greatest_degrees.contains(&2) && greatest_degrees.contains(&19));
}

#[test]
fn a_graph_is_connected_and_has_no_loop_or_double_edge() {
    for mut random in sources() {
        for (nodes, count) in [(1, 0), (2, 1), (3, 3), (9, 8), (9, 15), (9, 36)] {
            let edges = random.graph(1..=nodes, count);
            let pairs = edges.iter().filter(|(a, b)| a != b);
            let pairs = HashSet::<_>::from_iter(pairs.map(|&(a, b)| (a.min(b), a.max(b))));
            assert_eq!((edges.len(), pairs.len()), (count, count));
            assert!(is_connected(nodes, &edges));
        }
    }
}

#[test]
#[should_panic(expected = "on 3 nodes has from 2 to 3 edges, not 4")]
fn a_graph_with_too_many_edges_is_refused() {
    Random::new(1).graph(1..=3, 4);
}

#[test]
fn parts_stay_within_their_total_and_may_use_it_up() {
    let all = Vec::from_iter(sources().map(|mut random| random.parts(1000, 4)));
    for parts in &all {
        assert!(parts.len() == 4 && !parts.contains(&0) && parts.iter().sum::<usize>() <= 1000);
    }
    for parts in [[250; 4], [997, 1, 1, 1], [1; 4]] {
        assert!(all.contains(&parts.to_vec()), "{parts:?}");
    }
}

#[test]
fn a_word_has_its_length_and_all_letters_of_its_range() {
    let words = Vec::from_iter(sources().map(|mut random| random.word(3, '가'..='갂')));
    assert!(words.iter().all(|word| word.chars().count() == 3));
    let letters = HashSet::<_>::from_iter(words.concat().chars());
    assert_eq!(letters, ['가', '각', '갂'].into());
}

#[test]
fn recorded_choices_give_the_same_input_again() {
    let generate = |random: &mut Random| {
        let count = random.int(3..=30);
        let lists = (random.list(count, -9..=9), random.parts(99, count));
        format!("{lists:?} {:?}", random.graph(0..count, count))
    };
    for seed in 0..50 {
        let scope = Scope::Mixed;
        let (input, choices) = record(Source::Fresh { seed, scope }, generate);
        assert_eq!(record(Source::Replay(choices), generate).0, input);
    }
}
