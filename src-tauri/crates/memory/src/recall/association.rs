//! Purpose-driven associative recall: a walk from the best matches, steered by why one asks.

use std::collections::HashMap;

use super::{Method, best_first, direct::Direct};
use crate::{
    Edge, Params,
    index::{Index, Vector},
};

const SEEDS_BY_QUERY: usize = 2;
const SEEDS_BY_PURPOSE: usize = 3;
/// After a fall, this many rounds may bring no rise.
const PATIENCE: usize = 2;

#[derive(Clone)]
struct Visit {
    at: usize,
    /// To the purpose.
    nearness: f32,
    score: f32,
    /// Where it came from, by which edge, and the matrix's weight for that step.
    step: Option<(usize, usize, f32)>,
}

/// Adds what the walk reaches to `direct`, and returns the path to each node that it lifted.
pub(super) fn spread(
    index: &Index,
    params: &Params,
    direct: &mut Direct,
    purpose: Option<&Vector>,
    method: Method,
) -> HashMap<usize, Vec<Edge>> {
    let is_alone = method == Method::Association;
    let rounds = walk(index, params, seeds(index, direct, purpose, is_alone), purpose);
    let peak = rounds.iter().map(|round| nearness(round)).fold(f32::MIN, f32::max);
    if is_alone {
        direct.is_relevant.fill(false);
    }
    let mut paths = HashMap::<usize, Vec<Edge>>::new();
    for (hop, round) in rounds.iter().enumerate() {
        // Fused, the first two steps are always kept: their nodes still have to earn their place by score.
        let is_kept = nearness(round) >= peak - params.band || !is_alone && hop <= 2;
        for &Visit { at, score, step, .. } in round {
            let passed = step.map(|(from, _, weight)| {
                direct.scores[from] * params.association * (1.0 + weight) / 2.0
            });
            let lifts =
                passed.is_some_and(|passed| passed > direct.scores[at] || !direct.is_relevant[at]);
            if let Some((from, edge, _)) = step.filter(|_| is_alone || lifts) {
                paths.insert(
                    at,
                    [
                        paths.get(&from).cloned().unwrap_or_default(),
                        vec![index.edges[edge].clone()],
                    ]
                    .concat(),
                );
            }
            if is_kept {
                direct.scores[at] = if is_alone {
                    score
                } else {
                    direct.scores[at].max(passed.unwrap_or(f32::MIN))
                };
                direct.is_relevant[at] = true;
            }
        }
    }
    paths
}

/// None when nothing is relevant.
fn seeds(index: &Index, direct: &Direct, purpose: Option<&Vector>, by_cosine: bool) -> Vec<Visit> {
    let nodes = Vec::from_iter(
        (0..index.docs.len())
            .filter(|&at| direct.is_relevant[at] && index.docs[at].active().is_some()),
    );
    let mut seeds = nodes.clone();
    best_first(&mut seeds, SEEDS_BY_QUERY, |at| {
        if by_cosine { direct.cosines[at] } else { direct.scores[at] }
    });
    let mut others = Vec::from_iter(
        nodes
            .into_iter()
            .filter(|at| !seeds.contains(at))
            .map(|at| (at, index.docs[at].cosine(purpose))),
    );
    others.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
    seeds.extend(others.iter().take(SEEDS_BY_PURPOSE).map(|other| other.0));
    let visit = |at: usize| Visit {
        at,
        nearness: index.docs[at].cosine(purpose),
        score: 0.5 + direct.cosines[at] / 2.0,
        step: None,
    };
    seeds.into_iter().map(visit).collect()
}

/// Round by round, until nearness to the purpose has peaked.
fn walk(
    index: &Index,
    params: &Params,
    seeds: Vec<Visit>,
    purpose: Option<&Vector>,
) -> Vec<Vec<Visit>> {
    let (mut rounds, mut since_fall) = (vec![seeds], None);
    while rounds.len() <= params.hops as usize && since_fall != Some(PATIENCE) {
        let (last, fading) = (&rounds[rounds.len() - 1], params.decay.powi(rounds.len() as i32));
        let visit = |(at, step): (usize, (usize, usize, f32))| {
            let nearness = index.docs[at].cosine(purpose);
            let score = (1.0 - params.purpose) * step.2 * fading + params.purpose * nearness;
            Visit { at, nearness, score, step: Some(step) }
        };
        let reached = last.iter().flat_map(|from| steps(index, params, from.at)).map(visit);
        let mut reached = Vec::from_iter(
            reached.filter(|visit| purpose.is_none() || visit.nearness >= params.floor),
        );
        reached.sort_by(|a, b| b.score.total_cmp(&a.score));
        let mut round = Vec::<Visit>::new();
        for visit in reached {
            if round.len() < params.frontier as usize
                && rounds.iter().flatten().chain(&round).all(|seen| seen.at != visit.at)
            {
                round.push(visit);
            }
        }
        if round.is_empty() {
            break;
        }
        since_fall = match nearness(&round) - nearness(last) {
            rise if rise > 0.0 => None,
            rise => since_fall.map(|rounds| rounds + 1).or((rise < -params.fall).then_some(0)),
        };
        rounds.push(round);
    }
    rounds
}

/// The active neighbours that the matrix allows.
fn steps(
    index: &Index,
    params: &Params,
    from: usize,
) -> impl Iterator<Item = (usize, (usize, usize, f32))> {
    index.docs[from].edges.iter().filter_map(move |&place| {
        let (node, edge) = (index.docs[from].item.node()?, &index.edges[place]);
        let [forward, reverse] = *params.jumps.get(&node.role)?.get(&edge.relation)?;
        let (to, weight) = match edge.from == node.id {
            true => (&edge.to, forward),
            false => (&edge.from, if edge.bidirectional { forward.max(reverse) } else { reverse }),
        };
        let to = index.place(to).filter(|&to| weight > 0.0 && index.docs[to].active().is_some())?;
        Some((to, (from, place, weight)))
    })
}

fn nearness(round: &[Visit]) -> f32 {
    round.iter().map(|visit| visit.nearness).sum::<f32>() / round.len().max(1) as f32
}
