#include "absent_options.h"

#include "support/text.h"

#include <string>

namespace miniopt {
namespace {

using enum Treatment;

constexpr AbsentOptions Rows[] = {
    {Accepted, "concerns how opt itself runs",
     "bugpoint-enable-legacy-pm debug-pass-manager disable-verify f no-verify "
     "non-global-value-max-name-size= "
     "opaque-pointers pass-remarks-with-hotness preserve-bc-uselistorder preserve-ll-uselistorder q quiet "
     "verify-dom-info verify-loop-info verify-loop-lcssa verify-memoryssa verify-region-info verify-scev"},
    {Accepted, "chooses alias analyses, of which miniopt always uses all",
     "aa-pipeline= enable-scoped-noalias enable-tbaa"},
    {Accepted, "is for the code generator",
     "code-model= codegen-opt-level= data-sections filetype= float-abi= function-sections march= "
     "relocation-model= stack-alignment= target-abi= thread-model="},
    {Skipped, "tunes one of opt's algorithms",
     "abort-on-max-devirt-iterations-reached enable-gvn-hoist enable-gvn-memdep enable-gvn-sink "
     "enable-load-pre enable-loop-distribute enable-loop-flatten enable-loopinterchange enable-newgvn "
     "enable-nontrivial-unswitch enable-partial-inlining enable-pre enable-unroll-and-jam "
     "force-vector-width= hot-cold-split inlinecold-threshold= inlinedefault-threshold= "
     "inlinehint-threshold= "
     "instcombine-code-sinking instcombine-max-iterations= jump-threading-threshold= "
     "loop-unswitch-threshold= "
     "max-devirt-iterations= memdep-block-scan-limit= phi-node-folding-threshold= pragma-unroll-threshold= "
     "rotation-max-header-size= simplifycfg-sink-common slp-threshold= switch-to-lookup unroll-allow-peeling "
     "unroll-allow-remainder unroll-full-max-count= unroll-max-count= unroll-partial-threshold= "
     "unroll-peel-count= vector-library="},
    {Skipped, "permits inexact arithmetic, which miniopt does only by fast-math flags",
     "enable-no-infs-fp-math enable-no-nans-fp-math enable-no-signed-zeros-fp-math "
     "enable-no-trapping-fp-math "
     "enable-unsafe-fp-math fp-contract="},
    {Skipped, "shows opt's inner workings, as --explain does miniopt's", "debug debug-only="},
    {Refused, "loads a plugin built against LLVM, while -load-pass-plugin loads those written for miniopt",
     "load="},
    {Refused, "prepares bitcode for ThinLTO",
     "module-hash module-summary thin-link-bitcode-file= thinlto-bc thinlto-split-lto-unit"},
    {Refused, "edits the module in a way that miniopt does not",
     "debugify-each enable-debugify force-attribute= force-remove-attribute= strip-named-metadata"},
};

} // namespace

bool AbsentOptions::needsValue(std::string_view name) const {
  return isOneOf(std::string(name) + '=', names);
}

std::span<const AbsentOptions> absentOptionTable() { return Rows; }

const AbsentOptions* findAbsentOption(std::string_view name) {
  if (contains(name, " ")) return nullptr;
  for (const AbsentOptions& row : Rows)
    if (isOneOf(name, row.names) || row.needsValue(name)) return &row;
  return nullptr;
}

} // namespace miniopt
