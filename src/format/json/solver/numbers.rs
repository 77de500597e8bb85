//! Solves the constraints on numbers, in exact decimal arithmetic.

use super::{Answer, Candidate, OUT_OF_STEPS, Solver};
use crate::format::json::graph::{Node, Set, Side};
use crate::format::json::instance::{Instance, Type};
use bigdecimal::num_bigint::BigInt;
use bigdecimal::{BigDecimal, One, Signed, Zero};

/// Multiples of one step to try, in a range without a step of its own, before taking a finer one.
const TRIES_PER_STEP: usize = 12;

impl Solver<'_> {
    pub(super) fn number(&mut self, kind: Type, constraints: &[Set]) -> Answer {
        // Open and closed bounds alike only limit the search; each candidate is tested against them.
        let mut lowest: Option<BigDecimal> = None;
        let mut highest: Option<BigDecimal> = None;
        let mut step = (kind == Type::Integer).then(BigDecimal::one);
        let mut avoided: Vec<BigDecimal> = if kind == Type::Fraction { vec![BigDecimal::one()] } else { Vec::new() };
        for set in constraints {
            match (&*self.graph.node(*set), set.is_complement()) {
                (Node::Beyond { side, limit, .. }, is_complement) if (*side == Side::Above) != is_complement => {
                    lowest = lowest.max(Some(limit.clone()))
                }
                (Node::Beyond { limit, .. }, _) => highest = highest.into_iter().chain([limit.clone()]).min(),
                (Node::NotMultiple(factor), true) => {
                    step = Some(step.map_or_else(|| factor.clone(), |step| common_multiple(&step, factor)))
                }
                (Node::NotMultiple(factor), false) => avoided.push(factor.clone()),
                _ => {}
            }
        }
        let first = |this: &mut Self, numbers: &mut dyn Iterator<Item = BigDecimal>| {
            for instance in numbers.map(Instance::Number) {
                if !this.spend(10) {
                    return Some(Candidate::unknown(OUT_OF_STEPS));
                }
                if instance.kind() == kind
                    && let Some(found) = this.first_of([instance].into_iter(), constraints)
                {
                    return Some(found);
                }
            }
            None
        };
        match (step, &lowest, &highest) {
            (Some(step), ..) if avoided.iter().any(|factor| (&step % factor).is_zero()) => None,
            // Otherwise the multiples that avoid them come round regularly, so this ends.
            (Some(step), ..) => first(self, &mut multiples(step, &lowest, &highest)),
            (None, Some(lowest), Some(highest)) if lowest >= highest => first(self, &mut [lowest.clone()].into_iter()),
            // A range with a width has numbers finer than any factor.
            (None, ..) => {
                let steps = [BigDecimal::new(5.into(), 1)]
                    .into_iter()
                    .chain((1..).map(|scale| BigDecimal::new(1.into(), scale)));
                let mut numbers =
                    steps.take(3000).flat_map(|step| multiples(step, &lowest, &highest).take(TRIES_PER_STEP));
                first(self, &mut numbers).or(Some(Candidate::unknown(OUT_OF_STEPS)))
            }
        }
    }
}

/// Returns both numbers as integers at one scale, and that scale.
fn aligned(left: &BigDecimal, right: &BigDecimal) -> (BigInt, BigInt, i64) {
    let scale = left.fractional_digit_count().max(right.fractional_digit_count());
    (left.with_scale(scale).into_bigint_and_scale().0, right.with_scale(scale).into_bigint_and_scale().0, scale)
}

fn common_multiple(left: &BigDecimal, right: &BigDecimal) -> BigDecimal {
    let (left, right, scale) = aligned(left, right);
    let mut divisor = left.clone();
    let mut rest = right.clone();
    while !rest.is_zero() {
        (divisor, rest) = (rest.clone(), divisor % rest);
    }
    BigDecimal::new(left / divisor * right, scale)
}

/// Returns every multiple of `step` in a closed range, the nearest to zero first.
fn multiples(
    step: BigDecimal,
    lowest: &Option<BigDecimal>,
    highest: &Option<BigDecimal>,
) -> impl Iterator<Item = BigDecimal> + use<> {
    let floor = |limit: &BigDecimal| {
        let (limit, step, _) = aligned(limit, &step);
        &limit / &step - BigInt::from((limit % step).is_negative())
    };
    let first = lowest.as_ref().map(|lowest| -floor(&-lowest));
    let last = highest.as_ref().map(floor);
    let mut start = first.clone().unwrap_or_default().max(BigInt::zero());
    if let Some(last) = &last {
        start = start.min(last.clone());
    }
    let is_inside = move |count: &BigInt| {
        first.as_ref().is_none_or(|first| count >= first) && last.as_ref().is_none_or(|last| count <= last)
    };
    let around = (0_u64..).map(move |distance| {
        [Some(&start + distance), (distance > 0).then(|| &start - distance)].map(|count| count.filter(&is_inside))
    });
    around
        .take_while(|pair| pair.iter().any(Option::is_some))
        .flatten()
        .flatten()
        .map(move |count| BigDecimal::from(count) * &step)
}
