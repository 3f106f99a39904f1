#pragma once

#include "analysis/uses_by_name.h"
#include "ir/function.h"

namespace miniopt {

/// Gives `to`, a declaration of the same type, a copy of the body. A new entry block branches to the copy.
void copyBody(const Function& from, Function& to);

/// Its attributes do not object to more code for the sake of speed.
bool wantsFastCode(const Function& function);
/// Whether a copy under another name would do the same.
bool mayBeCopied(const Function& function, const UsesByName& byName);
/// For a module pass. The name must be free.
Function* addInternalCopy(Function& original, std::string_view name);

} // namespace miniopt
