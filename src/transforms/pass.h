// What every pass is given and what it returns. The passes themselves are listed in pipeline/pass_table.cpp.
#pragma once

#include "analysis/function_analyses.h"
#include "dialect/vocabulary.h"
#include "support/text.h"
#include "transforms/journal.h"

#include <algorithm>
#include <functional>

namespace miniopt {

/// The most that a pass did, which decides the analyses that the driver throws away.
enum class Change : uint8_t { None, Instructions, ControlFlow };

inline Change& operator|=(Change& change, Change more) { return change = std::max(change, more); }
inline Change changedIf(bool changed, Change change = Change::Instructions) {
  return changed ? change : Change::None;
}

/// Choices from the command line that hold for all passes.
struct PassOptions {
  unsigned threads = 1;
  bool respectOptNone = false;
  bool ignoreNoInline = false;
  bool labSubset = false;
  std::optional<unsigned> vectorBits = {};
  /// The pipeline has a pass that stores addresses in memory which were only in registers.
  bool spillsAddresses = false;
  /// Whether a function belongs in tables and drawings of the whole module.
  std::function<bool(const Function&)> showsFunction = [](const Function&) { return true; };
};

class PassContext : public Journal {
public:
  PassContext(const PassOptions& chosen, const Vocabulary& allowed, std::string_view parameters,
              FunctionAnalyses* analyses, const Journal& journal)
      : Journal(journal), options(chosen), vocabulary(allowed), parameters_(parameters), analyses_(analyses) {
  }

  /// Only a function pass has these.
  FunctionAnalyses& analyses() const { return *analyses_; }
  const DominatorTree& dominators() const { return analyses_->dominators(); }
  const LoopForest& loops() const { return analyses_->loops(); }

  /// Whether `name<...>` lists this word.
  bool hasParameter(std::string_view word) const;

  /// The N of `name<key=N>`.
  unsigned parameter(std::string_view key, unsigned usual) const;

  const PassOptions& options;
  const Vocabulary& vocabulary;

private:
  std::string_view parameters_;
  FunctionAnalyses* analyses_;
};

} // namespace miniopt
