// How a run ended, and what it executed, for people and for scripts.
#pragma once

#include "interp/check.h"
#include "report/function_filter.h"
#include "report/measurements.h"

namespace miniopt {

/// As --result has them.
std::string_view nameOf(Ending ending);
std::string_view nameOf(Comparison::Verdict verdict);

/// What --compare prints. `expected` is the original's outcome.
std::string formatComparison(const Comparison& comparison, const Outcome& expected);
std::string formatProfile(const Profile& profile, TableFormat format, const FunctionFilter& filter);
/// For --result. `verdict` is that of a check or comparison, or empty.
std::string formatResult(const Outcome& outcome, const Source& source, std::string_view verdict);

} // namespace miniopt
