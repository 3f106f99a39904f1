// What is done to a module before the first pass and after the last, so that no pass has to think of it.
#pragma once

#include "pipeline/pipeline.h"

namespace miniopt {

/// Takes only the steps that the traits of the pipeline's passes call for.
void prepareModule(Module& module, const Pipeline& pipeline, const PassOptions& options);

/// Mends what passes may leave behind and LLVM's verifier refuses. Leaves an unchanged module alone.
void repairModule(Module& module, const PassOptions& options);

} // namespace miniopt
