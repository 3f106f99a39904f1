// Up to LLVM 21, a lifetime marker may be given any pointer. On what is not seen to be a slot, it only fills
// memory with poison. If a pass then found that the pointer is a slot, the marker would come to kill it.
#pragma once

#include "ir/module.h"

namespace miniopt {

/// Afterwards each lifetime marker names a fixed place in an alloca.
void dropStrayMarkers(Module& module, unsigned threads);
void dropStrayMarkers(Function& function);
/// If not, there are none to drop.
bool declaresOldMarker(const Module& module);

} // namespace miniopt
