// Every pass. Its flag, its help text and its line in the reference all come from its row here.
#include "pipeline/pass_table.h"

#include "support/text.h"

// function, name, aliases, kind, parameters, summary
// clang-format off
#define MINIOPT_PASSES(X) \
  X(runMem2Reg, "mem2reg", "", Function, "uninit=zero uninit=undef", \
    "Keep local variables in SSA values instead of memory") \
  X(runConstFold, "constfold", "", Function, "", \
    "Compute instructions whose operands are constants") \
  X(runConstProp, "constprop", "", Function, "", \
    "Fold constants, apply identities and remove phis of one value, to a fixed point") \
  X(runDce, "dce", "", Function, "", \
    "Remove unused instructions that have no effect") \
  X(runSimplifyCfg, "simplifycfg", "", Function, "", \
    "Fold constant branches, and remove or merge blocks") \
  X(runEarlyCse, "early-cse", "cse", Function, "", \
    "Reuse expressions and loads that a dominator has computed") \
  X(runStripDebug, "strip-debug", "", Module, "", \
    "Remove debug information") \
  X(runInstNamer, "instnamer", "", Inspection, "", \
    "Give every numbered value a name") \
  X(runVerify, "verify", "", Inspection, "", \
    "Check the IR at this point of the pipeline")
// clang-format on

namespace miniopt {

using Inspection = Function;
#define MINIOPT_DECLARE(run, name, aliases, kind, ...) Change run(kind&, PassContext&);
MINIOPT_PASSES(MINIOPT_DECLARE)

namespace {

PassInfo running(PassInfo pass, Change (*run)(Function&, PassContext&)) {
  pass.runOnFunction = run;
  return pass;
}

PassInfo running(PassInfo pass, Change (*run)(Module&, PassContext&)) {
  pass.runOnModule = run;
  return pass;
}

std::vector<PassInfo>& rows() {
#define MINIOPT_ROW(run, name, aliases, kind, parameters, summary)                                           \
  running({name, aliases, PassInfo::Kind::kind, parameters, summary}, run),
  static std::vector<PassInfo> table{MINIOPT_PASSES(MINIOPT_ROW)};
  return table;
}

} // namespace

const std::vector<PassInfo>& passTable() { return rows(); }

const PassInfo* findPass(std::string_view name) {
  for (const PassInfo& pass : rows())
    if (pass.name == name || (!name.empty() && isOneOf(name, pass.aliases))) return &pass;
  return nullptr;
}

void addPass(const PassInfo& pass) { rows().push_back(pass); }

} // namespace miniopt
