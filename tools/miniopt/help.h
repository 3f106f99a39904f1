#pragma once

#include <string>

namespace miniopt {

/// The passes and the named pipelines, one to a line.
std::string listPasses();
/// What is done with each pass and option that only opt has, as the Markdown tables of docs/differences.md.
std::string listOptPasses();

} // namespace miniopt
