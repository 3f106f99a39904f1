// IR that was pasted from a web page, or cut out of a larger file, names debug nodes that it does not define.
#pragma once

#include "parser/symbols.h"

namespace miniopt {

/// If some debug information is missing, drops all of it with one warning: a part alone is not valid.
/// Instructions then lose their other undefined attachments too. What else is undefined stays an error.
void repairDebugInfo(Module& module, bool isStrict, const std::deque<Findings>& findings,
                     Diagnostics& diagnostics);

} // namespace miniopt
