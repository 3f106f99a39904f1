#pragma once

#include "clang.h"
#include "compiler_job.h"

namespace miniopt::cc {

/// Does the job, with miniopt in the place of LLVM's optimizer. With `isForLto`, an object may hold IR.
void compile(Clang& clang, const CompilerJob& job, bool isForLto);

/// The last stage, by clang or by MINIOPT_LLC.
void generateCode(Clang& clang, const CompilerJob& job, const std::string& ir);

} // namespace miniopt::cc
