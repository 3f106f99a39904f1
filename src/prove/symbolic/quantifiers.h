// A violation counts only if it holds whatever the original picks for undef, and chooses for freeze and NaN.
#pragma once

#include "prove/symbolic/scalar.h"

namespace miniopt::prove {

/// Holds for the inputs on which the violation holds whatever the original does.
Term forAllOfOriginal(Term violation);

/// The same without a quantifier, for what the original most likely should do: mostly what the new version
/// does. It holds wherever the exact one does.
Term forLikelyOfOriginal(Term violation);

} // namespace miniopt::prove
