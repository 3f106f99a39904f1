// The two commonest bugs of a frontend that writes typed IR. LLVM 14 refuses both, and later versions
// neither.
#pragma once

#include "ir/function.h"
#include "parser/name_table.h"
#include "support/diagnostic.h"

namespace miniopt {

/// What is wrong with a call that passes these types, and expects that result. Null if they fit the callee.
std::optional<Diagnostic> explainCallMisfit(const Function* callee, std::span<Type* const> arguments,
                                            const Type* result, SourceOffset offset);

/// Whether it is a getelementptr, as an instruction or a constant, whose result points to a known type.
bool isTypedIndexing(const Value* value);
/// For such a value, used as a pointer to another type.
Diagnostic explainWrongIndexing(const Value* address, const Type* wanted, SourceOffset offset);

} // namespace miniopt
