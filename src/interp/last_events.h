#pragma once

#include "interp/interpreter.h"

namespace miniopt {

/// A line for each of the last calls and stores of a run, up to the one that writes byte `position` of its
/// output, or else up to its end. The program is run again for this, twice.
std::vector<std::string> findLastEvents(const Module& module, const RunSettings& settings,
                                        ProgramInput& input, size_t position);

} // namespace miniopt
