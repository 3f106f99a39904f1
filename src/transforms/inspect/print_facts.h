#pragma once

#include "ir/module.h"

#include <string>

namespace miniopt {

/// What is known beyond the IR, one sentence a line. Empty if nothing is.
std::string describeFacts(const Function& function);
/// Of the module as a whole and of its variables.
std::string describeFacts(const Module& module);

} // namespace miniopt
