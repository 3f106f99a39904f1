// Types and values as text, for people. None of it needs the IR to be valid.
#pragma once

#include "ir/function.h"

#include <string>

namespace miniopt::api {

/// As the module's dialect mentions it.
std::string spell(const Type* type);
/// Their definitions, without a newline at the end.
std::string dump(const Type* type);
std::string dump(Value* value);

/// Before a body is printed: its debug records may still name what has been erased.
void updateDebugRecords(Function& function);

} // namespace miniopt::api
