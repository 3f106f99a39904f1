// What is done to a module before the first pass and after the last, so that no pass has to think of it.
#pragma once

#include "pipeline/pipeline.h"

namespace miniopt {

/// Takes only the steps that the traits of the pipeline's passes call for.
void prepareModule(Module& module, const Pipeline& pipeline, const PassOptions& options);

/// Mends what passes may leave behind and LLVM's verifier refuses. Leaves an unchanged module alone.
void repairModule(Module& module, const PassOptions& options);
void repairFunction(Function& function);

/// Does for each body what `prepareModule` could not, since it ran before the bodies were read. Only for a
/// module that spells no pointees.
class BodyPreparer {
public:
  BodyPreparer(const Module& module, const Pipeline& pipeline);

  /// False if a step would change what other functions see, and so must see all bodies first.
  bool isPossible() const { return isPossible_; }
  /// False if the module turns out to need such a step.
  bool prepare(Function& function) const;

private:
  bool dropsMarkers_;
  bool isPossible_;
};

} // namespace miniopt
