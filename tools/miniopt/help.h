#pragma once

#include <string>

namespace miniopt {

/// The passes and the named pipelines, one to a line.
std::string listPasses();

} // namespace miniopt
