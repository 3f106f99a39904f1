#include "pipeline/tuning.h"

#include "pipeline/parameters.h"

namespace miniopt {
namespace {

// opt charges this for a simple instruction, and miniopt 1.
constexpr int OptInstructionCost = 5;

void tuneInlining(Stage& stage, const Tuning& tuning) {
  if (tuning.disablesInlining) {
    stage = {findPass("always-inline")};
  } else if (tuning.inlineThreshold) {
    const int instructions = std::max(*tuning.inlineThreshold, 0) / OptInstructionCost;
    setParameter(stage, fmt::format("threshold={}", instructions));
    setParameter(stage, "ignore-optsize");
  }
}

void tuneUnrolling(Stage& stage, const Tuning& tuning) {
  if (tuning.unrollThreshold) setParameter(stage, fmt::format("threshold={}", *tuning.unrollThreshold));
  if (tuning.unrollCount) setParameter(stage, fmt::format("count={}", *tuning.unrollCount));
  if (tuning.disablesUnrolling) setParameter(stage, "only-pragmas");
  if (stage.pass->name != "loop-unroll") return;
  if (!tuning.unrollsInPart) setParameter(stage, "no-partial");
  if (!tuning.unrollsAtRuntime) setParameter(stage, "no-runtime");
}

void keepVisible(Stage& stage, std::span<const std::string> names) {
  stage.parameters += stage.parameters.empty() ? "preserve-gv=main" : ";preserve-gv=main";
  for (std::string name : names) {
    // These would end the parameter. The wildcard matches them too.
    std::ranges::replace(name, ';', '?');
    std::ranges::replace(name, '>', '?');
    stage.parameters += ";preserve-gv=" + name;
  }
}

void tunePass(Stage& stage, const Tuning& tuning) {
  const std::string_view name = stage.pass->name;
  if (name == "inline") tuneInlining(stage, tuning);
  if (isOneOf(name, "loop-unroll loop-unroll-full")) tuneUnrolling(stage, tuning);
  if (name == "loop-vectorize" && tuning.interleaveCount.value_or(0) != 0)
    setParameter(stage, fmt::format("interleave={}", tuning.interleaveCount.value_or(0)));
  if (name == "internalize" && tuning.publicNames) keepVisible(stage, *tuning.publicNames);
}

bool isSwitchedOff(const Stage& stage, const Tuning& tuning) {
  if (!stage.pass) return false;
  if (stage.pass->name == "inline-recursion") return tuning.disablesInlining;
  if (stage.pass->name == "loop-vectorize") return !tuning.vectorizesLoops;
  return stage.pass->name == "slp-vectorizer" && !tuning.vectorizesStores;
}

} // namespace

void tune(Pipeline& pipeline, const Tuning& tuning) {
  std::erase_if(pipeline, [&](const Stage& stage) { return isSwitchedOff(stage, tuning); });
  for (Stage& stage : pipeline) {
    if (stage.pass)
      tunePass(stage, tuning);
    else
      tune(stage.members, tuning);
  }
}

} // namespace miniopt
