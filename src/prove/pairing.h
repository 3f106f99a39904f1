// Finds what is to be compared with what, and judges what lies outside the bodies.
#pragma once

#include "ir/module.h"
#include "prove/prover.h"

#include <functional>

namespace miniopt::prove {

/// Whether the user wants to hear of this function.
using Choice = std::function<bool(const Function&)>;

struct Pairing {
  std::string originalLabel = "the original";
  std::string changedLabel = "the new version";
  Choice isChosen;
  /// For one step of a pipeline. An unchanged function is left out, and a global may become internal, as it
  /// does on the user's word.
  bool isStep = false;
};

/// Each global of `original` against the one of the same name, in the module's order.
std::vector<Finding> pairByName(const Module& original, const Module& changed, const Pairing& pairing);

/// @src against @tgt, and @srcSUFFIX against @tgtSUFFIX.
std::vector<Finding> pairSourcesWithTargets(const Module& module, const Choice& isChosen);

/// The global that `nameOf` spells so, or null.
const Global* findSpelled(const Module& module, std::string_view spelled);

} // namespace miniopt::prove
