// The pass names of opt 14 and 22, and older ones that scripts still use. The pass table comes first, so a
// new pass or a plugin takes its name over. `--print-opt-passes` and docs/differences.md show these rows.
#include "pipeline/opt_passes.h"

#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

using enum Treatment;

// clang-format off
constexpr OptPasses Rows[] = {
    {Mapped, "always-inline", "inline<only-mandatory>"},
    {Mapped, "adce", "bdce"},
    {Mapped, "correlated-propagation", "constraint-elimination"},
    {Mapped, "dce", "die"},
    {Mapped, "dot-cfg", "dot-cfg-only"},
    {Mapped, "dot-dom", "dot-dom-only"},
    {Mapped, "early-cse", "early-cse-memssa"},
    {Mapped, "function-attrs",
     "attributor attributor-cgscc attributor-light attributor-light-cgscc norecurse-lto-inference prune-eh "
     "rpo-function-attrs rpo-functionattrs"},
    {Mapped, "inline",
     "inliner-ml-advisor-release inliner-wrapper inliner-wrapper-no-mandatory-first module-inline "
     "scc-oz-module-inliner"},
    {Mapped, "instcombine", "aggressive-instcombine simplify-libcalls"},
    {Mapped, "instsimplify", "loop-instsimplify"},
    {Mapped, "ipsccp", "ipconstprop"},
    {Mapped, "licm", "lnicm"},
    {Mapped, "O2", "std-link-opts"},
    {Mapped, "O3", "std-compile-opts"},
    {Mapped, "print<callgraph>", "print-callgraph print<basiccg>"},
    {Mapped, "print<domtree>", "print-dom-info"},
    {Mapped, "print<ir>", "print print-function print-module"},
    {Mapped, "print<loops>", "print<loopnest>"},
    {Mapped, "reassociate", "nary-reassociate"},
    {Mapped, "simplifycfg", "flatten-cfg flattencfg"},
    {Mapped,
     "simplifycfg<no-speculate-blocks;no-switch-to-lookup;no-hoist-common-insts;no-sink-common-insts>",
     "loop-simplifycfg unreachableblockelim"},
    {Mapped, "sroa", "scalarrepl scalarrepl-ssa"},
    {Mapped,
     "sroa,early-cse,jump-threading,simplifycfg,instcombine,licm,indvars,loop-deletion,gvn,sccp,dse,adce",
     "function-simplification"},
    {Mapped, "verify", "lcssa-verification verify-safepoint-ir"},

    {Accepted, "an analysis",
     "aa access-info amdgpu-aa amdgpu-aa-wrapper asan-globals-md assumption-cache-tracker assumptions "
     "basic-aa basicaa basiccg bb-sections-profile-reader bbsections-profile-reader block-freq branch-prob "
     "callgraph cfl-anders-aa cfl-steens-aa collector-metadata convergence-region cost-model cseinfo "
     "ctx-prof-analysis cycles da ddg debug-ata delinearize demanded-bits divergence domfrontier domtree "
     "dxil-metadata dxil-metadata-analysis dxil-resource-binding dxil-resource-bindings dxil-resource-type "
     "dxil-resources edge-bundles ephemerals external-aa fam-proxy func-properties gc-function "
     "gisel-known-bits gisel-value-tracking globals-aa globalsmodref-aa inline-advisor "
     "inliner-size-estimator intervals ir-similarity ir-similarity-identifier ir2vec-vocab iv-users "
     "last-run-tracking lazy-block-freq lazy-branch-prob lazy-value-info lcg libcall-lowering-info "
     "live-intervals live-reg-matrix live-stacks live-vars livedebugvars liveintervals liveregmatrix "
     "livestacks livevars loop-accesses loops machine-block-freq machine-branch-prob machine-cycles "
     "machine-dom-tree machine-domfrontier machine-function-info machine-loops machine-opt-remark-emitter "
     "machine-post-dom-tree machine-trace-metrics machine-uniformity machinedomtree machinepostdomtree "
     "memdep memoryssa module-debuginfo module-summary module-summary-analysis module-summary-info no-aa "
     "nvptx-aa nvptx-aa-wrapper objc-arc-aa opt-remark-emit opt-remark-emitter pass-instrumentation "
     "phi-values polyhedral-info postdomtree profile-summary profile-summary-info reaching-def "
     "reaching-defs-analysis reaching-deps-analysis reg-usage regalloc-evict regalloc-priority regions "
     "runtime-libcall-info runtime-library-info scalar-evolution scev-aa scoped-noalias scoped-noalias-aa "
     "should-not-run-function-passes should-run-extra-simple-loop-unswitch should-run-extra-vector-passes "
     "slot-indexes slotindexes spill-code-placement ssp-layout stack-safety stack-safety-local "
     "static-data-profile-info target-ir target-lib-info targetir targetlibinfo targetpassconfig tbaa tti "
     "uniformity virtregmap"},

    {Accepted, "bookkeeping for opt's own passes",
     "annotation-remarks annotation2metadata barrier count-visits extra-simple-loop-unswitch-passes "
     "extra-vector-passes forceattrs free-machine-function inferattrs inject-tli-mappings instcount "
     "invalidate<* no-op-* recompute-globalsaa require<* transform-warning write-bitcode"},

    {Skipped, "an optimization",
     "alignment-from-assumptions assume-builder assume-simplify bb-vectorize called-value-propagation "
     "callsite-splitting canon-freeze chr coro-annotation-elide coro-elide dfa-jump-threading "
     "div-rem-pairs drop-unnecessary-assumes float2int function-import "
     "global-merge global-merge-func globalsplit guard-widening gvn-hoist gvn-sink "
     "hotcoldsplit infer-address-spaces infer-alignment iroutliner jump-table-to-switch "
     "libcalls-shrinkwrap load-store-vectorizer mergefunc mergeicmps mldst-motion move-auto-init "
     "noinline-nonprevailing objc-arc objc-arc-apelim objc-arc-expand openmp-opt openmp-opt-cgscc "
     "openmp-opt-postlink partial-inliner partially-inline-libcalls rel-lookup-table-converter "
     "sandbox-vectorizer separate-const-offset-from-gep simplify-type-tests sink slsr "
     "speculative-execution vector-combine"},

    {Skipped, "a loop optimization",
     "irce loop-bound-split loop-data-prefetch loop-flatten "
     "loop-guard-widening loop-idiom-vectorize loop-load-elim loop-predication loop-reroll loop-sink "
     "loop-term-fold loop-versioning loop-versioning-licm polly polly-*"},

    {Skipped, "a part of profile-guided optimization",
     "add-discriminators cg-profile ctx-prof-flatten ctx-prof-flatten-prethinlink "
     "memprof-context-disambiguation memprof-remove-attributes memprof-use pgo-force-function-attrs "
     "pgo-icall-prom pgo-instr-use pgo-memop-opt pseudo-probe-update sample-profile strip-dead-cg-profile "
     "synthetic-counts-propagation"},

    {Skipped, "a tidying of debug information",
     "declare-to-assign redundant-dbg-inst-elim strip-dead-debug-info strip-debug-declare "
     "strip-nonlinetable-debuginfo"},

    {Skipped, "an optimization of llc's",
     "codegenprepare complex-deinterleaving consthoist expand-memcmp expandmemcmp interleaved-access "
     "interleaved-load-combine lower-constant-intrinsics select-optimize type-promotion typepromotion"},

    {Refused, "a lowering",
     "alloca-hoisting assign-guid atomic-expand callbr-prepare callbrprepare canonicalize-aliases "
     "coro-cleanup coro-cond coro-early coro-split declare-runtime-libcalls dwarf-eh-prepare "
     "dwarfehprepare dxil-upgrade embed-bitcode expand-ir-insts expand-reductions expand-variadics "
     "expandvp fatlto-cleanup fix-irreducible gc-lowering hardware-loops hipstdpar-* indirectbr-expand "
     "lower-allow-check lower-atomic lower-emutls lower-global-dtors lower-guard-intrinsic lower-ifunc "
     "lower-invoke lower-matrix-intrinsics lower-matrix-intrinsics-minimal lower-widenable-condition "
     "loweratomic lowerinvoke lowertypetests make-guards-explicit name-anon-globals objc-arc-contract "
     "place-backedge-safepoints-impl place-safepoints pre-isel-intrinsic-lowering replace-with-veclib "
     "rewrite-statepoints-for-gc rewrite-symbols scalarize-masked-mem-intrin scalarizer "
     "shadow-stack-gc-lowering sjlj-eh-prepare sjljehprepare strip-gc-relocates structurizecfg "
     "unify-loop-exits wasm-eh-prepare wasmehprepare wholeprogramdevirt win-eh-prepare winehprepare"},

    {Refused, "an instrumentation",
     "alloc-token asan asan-module bounds-checking cfguard cross-dso-cfi ctx-instr-gen ctx-instr-lower "
     "dfsan ee-instrument hwasan insert-gcov-profiling instrorderfile instrprof jmc-instrumenter kcfi "
     "memprof memprof-module msan msan-module nsan pgo-instr-gen poison-checking post-inline-ee-instrument "
     "pseudo-probe pseudo-probe-inserter rtsan safe-stack sancov sancov-module sanmd-module "
     "stack-protector tsan tsan-module tysan xray-instrumentation"},

    {Refused, "a tool for testing LLVM",
     "check-debugify check-debugify-function deadarghaX0r debugify debugify-function extract-blocks "
     "helloworld loop-extract loop-extract-single metarenamer normalize prof-inject prof-verify trigger-*"},

    {Refused, "a printer",
     "aa-eval dot-ddg dot-post-dom dot-post-dom-only dot-postdom dot-postdom-only dot-regions "
     "dot-regions-only dot-scops dot-scops-only func-properties-stats kernel-info lint pa-eval "
     "polly-dump-module polly-export-jscop print-access-info print-alias-sets print-callgraph-sccs "
     "print-cfg-sccs print-externalfnconstants print-ir-similarity print-lazy-value-info print-lcg "
     "print-lcg-dot print-memdeps print-memderefs print-memoryssa print-must-be-executed-contexts "
     "print-mustexecute print-predicateinfo print-profile-summary print-stack-safety print<* view-*"},

    {Refused, "a part of the code generator",
     "block-placement-stats branch-relaxation dead-mi-elimination detect-dead-lanes early-ifcvt "
     "early-machinelicm early-tailduplication fentry-insert finalize-isel finalizebundle-test "
     "fixup-statepoint-caller-saved gc-empty-basic-blocks init-undef instruction-select irtranslator "
     "legalizer loadstore-opt localizer localstackalloc machine-* machinelicm opt-phis patchable-function "
     "peephole-opt phi-node-elimination post-RA-* post-ra-pseudos postmisched postra-machine-sink "
     "process-imp-defs prolog-epilog reg-usage-* regbankselect register-coalescer "
     "remove-loads-into-fake-uses remove-redundant-debug-values rename-independent-subregs "
     "require-all-machine-function-properties shrink-wrap stack-coloring stack-frame-layout "
     "stack-slot-coloring tailduplication two-address-instruction unreachable-mbb-elimination"},

    {Refused, "a part of one target's back end",
     "Arm64ECCallLowering aarch64-* amdgpu* amode-opt arm-* avr-* bpf-* dxil-* emit-intrinsics "
     "emitclausemarkers errata-workaround expand-condsets fasttileconfig gcn-* generic-to-nvvm hcommgep "
     "hexagon-* hexinsert hextract hwloops hwloopsfixup lanai-* loongarch-* lower-amx-* lowertilecopy "
     "m68k-* micromips-* mips-* msp430-* mve-* nvptx-* nvvm-* packets ppc-* pre-amx-config "
     "prepare-functions prepare-globals r600* reargs rewrite-partial-reg-uses riscv-* si-* sparc-* spirv-* "
     "split-const-for-sdata split-region-exit-blocks strip-convergent-intrinsics systemz-* tfr-cleanup "
     "thumb2-* tileconfig tilepreconfig ve-* vec-merger wasm-* webassembly-* x86* xcore-* xtensa-*"},
};
// clang-format on

bool hasPatternFor(const OptPasses& row, std::string_view name) {
  const std::string_view names = row.names;
  for (size_t star = names.find('*'); star != std::string_view::npos; star = names.find('*', star + 1)) {
    const size_t start = names.rfind(' ', star) + 1;
    if (name.starts_with(names.substr(start, star - start))) return true;
  }
  return false;
}

} // namespace

std::span<const OptPasses> optPassTable() { return Rows; }

const OptPasses* findOptPass(std::string_view name) {
  if (name.empty() || contains(name, " ")) return nullptr;
  for (const OptPasses& row : Rows)
    if (isOneOf(name, row.names)) return &row;
  for (const OptPasses& row : Rows)
    if (hasPatternFor(row, name)) return &row;
  return nullptr;
}

const OptPasses* findMappedPass(std::string_view name) {
  for (const OptPasses& row : Rows)
    if (row.treatment == Treatment::Mapped && isOneOf(name, row.names)) return &row;
  return nullptr;
}

// miniopt's levels suit a module before linking as well as one after.
bool takesLevel(std::string_view name) {
  return isOneOf(name, "default lto thinlto lto-pre-link thinlto-pre-link fatlto-pre-link");
}

} // namespace miniopt
