#pragma once

#include "clang.h"
#include "link_job.h"

namespace miniopt::cc {

/// Optimizes the IR in the link's inputs as one program, and links the result.
/// `arguments` are the driver's, whose flags generate the code.
void linkWithLto(Clang& clang, const LinkJob& link, const Words& arguments);

} // namespace miniopt::cc
