#pragma once

#include "pipeline/pass_table.h"

namespace miniopt {

/// The passes and the named pipelines, one to a line.
std::string listPasses(AddedPasses added);
/// What is done with each pass and option that only opt has, as the Markdown tables of docs/differences.md.
std::string listOptPasses();

} // namespace miniopt
