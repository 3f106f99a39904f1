// The stages of one source file:
//
//   1. clang's front end writes IR.
//   2. If the file has coroutines or is instrumented, LLVM's passes of -O0 lower that to ordinary code. This
//      comes first, so that miniopt need not know what each sanitizer forbids.
//   3. miniopt optimizes.
//   4. clang generates code.
#include "compile.h"

#include "files.h"
#include "lto_object.h"
#include "optimizer.h"

#include <algorithm>
#include <filesystem>

namespace miniopt::cc {
namespace {

/// These act in the middle of LLVM's optimizer, or link in code that it must see.
bool needsLlvmOptimizer(const std::string& flag) {
  return startsWithAny(flag, {"-fprofile-sample-use", "-fprofile-instrument=csllvm", "-fmemory-profile-use",
                              "-fpseudo-probe-for-profiling", "-fpass-plugin", "-fthinlto-index", "-mlink-",
                              "-fembed-offload-object"});
}

bool instruments(const std::string& flag) {
  if (startsWithAny(flag, {"-fcoverage-compilation-dir", "-fcoverage-prefix-map"})) return false;
  return startsWithAny(flag, {"-fsanitize", "-fexperimental-sanitize", "-fprofile", "-fcoverage", "-coverage",
                              "-ftest-coverage", "-fmemory-profile", "-finstrument-function",
                              "-fdebug-info-for-profiling"});
}

bool hasUnloweredIntrinsics(std::string_view ir) {
  return containsAny(ir, {"@llvm.coro.", "@llvm.matrix.", "@llvm.instrprof.", "@llvm.alloc.token."});
}

/// For -pg, and its like. Up to LLVM 18 a pass adds these calls, and it must run after inlining.
bool awaitsEntryCalls(std::string_view ir) {
  return containsAny(ir, {"\"instrument-function-entry-inlined\""});
}

/// Writes a file for -ivfsoverlay, with which clang finds `path` under `name`.
std::string writeOverlay(Clang& clang, const std::string& name, const std::string& path) {
  const std::string entry =
      "{type: file, name: " + inQuotes(name) + ", external-contents: " + inQuotes(path) + '}';
  std::string overlay = clang.workspace().newPath(".yaml");
  writeFile(overlay, "{version: 0, use-external-names: false, roots: [" + entry + "]}\n");
  return overlay;
}

std::string lower(Clang& clang, const CompilerJob& job, const std::string& ir) {
  std::string lowered = clang.workspace().newPath(".ll");
  // A sanitizer puts the name of the file that clang reads into the object and its reports, so that must be
  // no temporary name. It has no folder, since an overlay cannot have "..".
  const std::string name = "./" + std::filesystem::path(job.input()).filename().string();
  const bool canRename =
      !containsAny(name + ir, {"\n", "\r"}) && !hasPrefix(job.words(), {"-working-directory"});
  if (canRename && hasPrefix(job.words(), {"-fsanitize="}))
    clang.runJob(job.with({"-ivfsoverlay", writeOverlay(clang, name, ir)}).lowering(name, lowered));
  else
    clang.runJob(job.lowering(ir, lowered));
  return lowered;
}

} // namespace

void generateCode(Clang& clang, const CompilerJob& job, const std::string& ir) {
  const std::string llc = environmentVariable("MINIOPT_LLC");
  const bool usesLlc = !llc.empty() && (job.makesObject() || job.makesAssembly());
  clang.runJob(usesLlc ? job.backEndByLlc(llc, ir) : job.backEnd(ir), {.isLastStage = true});
}

void compile(Clang& clang, const CompilerJob& job, bool isForLto) {
  if (const auto flag = std::ranges::find_if(job.words(), needsLlvmOptimizer); flag != job.words().end()) {
    warn("LLVM optimizes '" + job.input() + "' in miniopt's place, because of " + *flag);
    return clang.runJob(job.words());
  }
  std::string ir = clang.workspace().newPath(".ll");
  // Then `optnone` is only where the source has it.
  clang.runJob((overridesLevelZero(job) ? job.with({"-disable-O0-optnone"}) : job).frontEnd(ir));

  const MappedFile unoptimized(ir);
  const bool isInstrumented = std::ranges::any_of(job.words(), instruments);
  const bool lowersFirst = isInstrumented || hasUnloweredIntrinsics(unoptimized.bytes());
  const bool countsEntries = awaitsEntryCalls(unoptimized.bytes());
  if (lowersFirst) ir = lower(clang, job, ir);
  if (isForLto && !isInstrumented && !countsEntries && writeLtoObject(clang, job, ir)) return;

  const bool lowersLast = countsEntries && !lowersFirst;
  if (job.makesText() && !lowersLast) return optimize(clang, job, ir, job.output());
  const std::string optimized = clang.workspace().newPath(".ll");
  optimize(clang, job, ir, optimized);
  try {
    generateCode(clang, job, lowersLast ? lower(clang, job, optimized) : optimized);
  } catch (const Failed&) {
    // clang's own message, as for inline assembly, names no file.
    printError("cannot generate the code for '" + job.input() + "'");
    throw;
  }
}

} // namespace miniopt::cc
