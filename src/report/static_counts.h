#pragma once

#include "interp/weights.h"
#include "report/json.h"

namespace miniopt {

/// The fields of --result that give the size of a module.
inline void addStaticCounts(Json& json, const Module& module, const Weights& weights) {
  const OpcodeCounts counts = countInstructions(module);
  json["static_instructions"] = Weights().costOf(counts);
  json["static_cost"] = weights.costOf(counts);
}

} // namespace miniopt
