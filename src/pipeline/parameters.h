// The words in `pass<...>`.
#pragma once

#include "pipeline/pipeline.h"

namespace miniopt {

/// Throws UsageError for a word that is too wrong to be ignored.
void checkParameters(const PassInfo& pass, std::string_view parameters);
/// Gives the stage a word such as "threshold=5", in place of any with the same key.
void setParameter(Stage& stage, std::string_view word);
/// A warning for each pass of opt's that is skipped, and for each parameter that neither miniopt nor opt
/// knows. opt's own only tune its algorithms, and are ignored.
std::vector<Remark> warnOfIgnoredWords(std::span<const Stage> stages);

} // namespace miniopt
