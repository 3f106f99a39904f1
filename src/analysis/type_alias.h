// Type-based alias analysis, from the `!tbaa` tags that clang adds when it optimizes.
#pragma once

#include "ir/metadata.h"

namespace miniopt {

/// True if either tag is missing, or has a form that is not understood.
bool typesMayAlias(const MetadataNode* firstTag, const MetadataNode* secondTag);

} // namespace miniopt
