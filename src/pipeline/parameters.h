// The words in `pass<...>`.
#pragma once

#include "pipeline/pipeline.h"

namespace miniopt {

/// Throws UsageError if one of the pass's own keys is given a value that it cannot have.
void checkParameters(const PassInfo& pass, std::string_view parameters);
/// A warning for each word that neither miniopt nor opt knows. opt's own only tune its algorithms, and are
/// ignored.
std::vector<Remark> warnOfUnknownParameters(std::span<const Stage> stages);

} // namespace miniopt
