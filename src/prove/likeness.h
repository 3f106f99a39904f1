// Compares types and constants of two modules, which share no objects.
#pragma once

#include "ir/constant.h"

namespace miniopt::prove {

/// By structure: the names of structs and what pointers point to do not count.
bool areAlike(const Type* first, const Type* second);

/// In rising order of harm.
enum class Likeness : uint8_t { Refines, Unknown, Differs };

/// For two constants whose types are alike. Globals are matched by name.
Likeness compareConstants(const Constant* original, const Constant* changed);

} // namespace miniopt::prove
