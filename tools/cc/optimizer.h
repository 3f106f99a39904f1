// miniopt's part: the library, or the program if MINIOPT or MINIOPT_FLAGS is set.
#pragma once

#include "clang.h"
#include "compiler_job.h"

#include <miniopt/miniopt.hpp>

namespace miniopt::cc {

bool usesMinioptProgram();
/// Whether MINIOPT_FLAGS names passes, which are then to run on the code of -O0 too.
bool overridesLevelZero(const CompilerJob& job);

/// An empty module, with the options that the job's flags imply.
Module moduleFor(const CompilerJob& job);
/// Both print the warnings.
void load(Module& module);
void runPasses(Module& module, const std::string& pipeline);

/// Runs the job's level on a file of IR, or on a module.
void optimize(Clang& clang, const CompilerJob& job, const std::string& ir, const std::string& output);
void optimize(Clang& clang, const CompilerJob& job, Module& module, const std::string& output);

} // namespace miniopt::cc
