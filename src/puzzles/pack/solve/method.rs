//! The names of packing's methods.

use crate::puzzle::Engine;

/// What found a packing, or proved a bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Bound,
    Colouring,
    Greedy,
    LocalSearch,
    BeamSearch,
    ValleySearch,
    SliceSearch,
    /// An engine on the model of the whole question.
    Whole(Engine),
    SatSubsets,
    SatWindows,
    /// The saw's dynamic program.
    Subsets,
}

impl Method {
    pub const SAT: Method = Method::Whole(Engine::Sat);

    pub fn name(self) -> &'static str {
        match self {
            Method::Bound => "bound",
            Method::Colouring => "colouring",
            Method::Greedy => "greedy",
            Method::LocalSearch => "local-search",
            Method::BeamSearch => "beam-search",
            Method::ValleySearch => "valley-search",
            Method::SliceSearch => "slice-search",
            Method::Whole(engine) => engine.method(),
            Method::SatSubsets => "sat-subsets",
            Method::SatWindows => "sat-windows",
            Method::Subsets => "subsets",
        }
    }

    /// Whether it lays pieces down by rules of thumb, and so proves nothing.
    pub fn is_heuristic(self) -> bool {
        matches!(self, Method::Greedy | Method::LocalSearch | Method::BeamSearch)
    }

    /// Of the methods that found the materials' plans, the one that had the most to do.
    pub fn strongest(methods: impl Iterator<Item = Method>) -> Option<Method> {
        methods.max_by_key(|&method| (!method.is_heuristic(), method != Method::Greedy))
    }

    /// Why a packing is optimal, where this method's search has shown it.
    pub fn proof(self) -> String {
        format!("{} proved that no packing is better", self.name())
    }
}
