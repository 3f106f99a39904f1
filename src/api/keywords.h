#pragma once

#include "api/view.h"

namespace miniopt::api {

/// The flag that a caller may give this opcode. Throws Misuse for any other word.
Flags flagToAdd(const Context& context, Opcode opcode, std::string_view word);

} // namespace miniopt::api
