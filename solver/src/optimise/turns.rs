//! Optimising on one solver, from both ends of the gap.
//!
//! Some models are closed soonest by better solutions and others by [`Cores`], and nobody can tell
//! beforehand. So the methods take turns: the one that has done the least work asks the next
//! question. Where its effort was too little, it gets more the next time.

use puzzlesat_encodings::{Lit, Model, Objective};
use rand::Rng;
use rand_chacha::ChaCha8Rng;

use super::cores::Cores;
use super::questions::Questions;
use crate::Result;
use crate::anytime::{Evidence, Incumbent, NO_SCORE};
use crate::backend::{Effort, Verdict};
use crate::run::Run;
use crate::solutions::Check;

const FIRST_EFFORT: Effort = Effort(200);
/// The effort for one neighbourhood, which never grows: the neighbourhood shrinks instead.
const NEIGHBOURHOOD_EFFORT: Effort = Effort(100);
/// The work that is done before a sum is encoded, since cores often close the gap without that;
const BEFORE_SUM: u64 = 3000;
/// and before the methods that mostly matter where the gap stays open.
const BEFORE_ASIDES: u64 = 10_000;
/// Their work counts this many times where it moves nothing.
const ASIDE_RATE: u64 = 8;

enum Method {
    /// Asks for this much less loss than the best has. The stride doubles after each solution.
    Improve {
        stride: u64,
    },
    /// Asks for less than this much above the bound. The stride doubles after each refusal.
    Refute {
        stride: u64,
    },
    Cores(Cores),
    /// Keeps the best solution but for this share of its decisions (large neighbourhood search;
    /// Shaw, 1998).
    Neighbourhoods {
        share: f64,
        random: Box<ChaCha8Rng>,
    },
}

struct Player {
    method: Method,
    work: u64,
    /// How many times a question's work counts where it moves nothing.
    rate: u64,
    effort: Effort,
}

/// Runs until the incumbent is optimal, or there is proved to be none.
pub fn close<'p>(
    incumbent: &Incumbent<'p, Objective<'p>>,
    model: &Model,
    check: &Check,
    run: &Run,
) -> Result<()> {
    let mut questions = Questions::new(incumbent, model, check, run)?;
    if questions.ask(&[], Effort::UNLIMITED)? == Verdict::Unsatisfiable {
        incumbent.limit(NO_SCORE, Evidence::searched(()));
    }
    let player = |method, work, rate| Player { method, work, rate, effort: FIRST_EFFORT };
    let mut players = match questions.loss.is_single() {
        true => vec![
            player(Method::Improve { stride: 1 }, 0, 1),
            player(Method::Refute { stride: 1 }, BEFORE_ASIDES, ASIDE_RATE),
        ],
        false => vec![
            player(Method::Cores(Cores::new(questions.loss.terms())), 0, 1),
            player(Method::Improve { stride: 1 }, BEFORE_SUM, 1),
        ],
    };
    let neighbourhoods = Method::Neighbourhoods { share: 0.2, random: Box::new(run.rng()) };
    players.push(player(neighbourhoods, BEFORE_ASIDES, ASIDE_RATE));
    while !incumbent.is_closed()
        && let Some(player) = players.iter_mut().min_by_key(|player| player.work)
    {
        let (work, gap) = (questions.work(), incumbent.bound() - incumbent.score());
        if !player.method.step(player.effort, &mut questions)? {
            player.effort.0 = player.effort.0.saturating_add(player.effort.0 / 2);
        }
        let has_moved = incumbent.bound() - incumbent.score() < gap;
        player.work += (questions.work() - work) * if has_moved { 1 } else { player.rate };
    }
    Ok(())
}

impl Method {
    /// Asks one question, and says whether `effort` was enough for it.
    fn step(&mut self, effort: Effort, questions: &mut Questions) -> Result<bool> {
        let (best, least) = (questions.best_loss(), questions.least_loss());
        let half_the_gap = (best - least).div_ceil(2);
        let (stride, verdict, hoped) = match self {
            Method::Improve { stride } => {
                *stride = half_the_gap.min(*stride);
                questions.stay_near_best();
                let verdict = questions.ask_for(best - *stride, effort)?;
                (stride, verdict, Verdict::Satisfiable(()))
            }
            Method::Refute { stride } => {
                *stride = half_the_gap.min(*stride);
                let verdict = questions.ask_for(least + *stride - 1, effort)?;
                (stride, verdict, Verdict::Unsatisfiable)
            }
            Method::Cores(cores) => return cores.step(effort, questions),
            Method::Neighbourhoods { share, random } => {
                let kept = all_but(*share, questions, random);
                questions.demand_better();
                questions.stay_near_best();
                *share = match questions.ask(&kept, NEIGHBOURHOOD_EFFORT)? {
                    Verdict::Satisfiable(()) => *share,
                    Verdict::Unsatisfiable => (*share * 1.05).min(1.0),
                    Verdict::GaveUp => *share * 0.85,
                };
                return Ok(true);
            }
        };
        // A shorter stride is tried before more effort.
        let was_enough = verdict != Verdict::GaveUp || *stride > 1;
        *stride = if verdict == hoped { 2 * *stride } else { stride.div_ceil(4) };
        Ok(was_enough)
    }
}

/// The best solution's choices, but for about this share: a run of them, or a random sample.
fn all_but(share: f64, questions: &Questions, random: &mut impl Rng) -> Vec<Lit> {
    let taken = |options: &[Lit]| options.iter().copied().find(|lit| lit.holds(&questions.best));
    let mut kept: Vec<Lit> = questions.model.decisions().filter_map(taken).collect();
    if random.random() {
        kept.retain(|_| !random.random_bool(share));
    } else {
        let (start, freed) = (random.random_range(0..=kept.len()), share * kept.len() as f64);
        kept.rotate_left(start);
        kept.truncate(kept.len() - freed as usize);
    }
    kept
}
