// What every pass is given. It returns nothing, since the IR records what it does. The passes themselves are
// listed in pipeline/pass_table.cpp.
#pragma once

#include "analysis/function_analyses.h"
#include "dialect/vocabulary.h"
#include "ir/facts.h"
#include "support/text.h"
#include "transforms/journal.h"

#include <algorithm>
#include <functional>

namespace miniopt {

/// Choices from the command line that hold for all passes.
struct PassOptions {
  unsigned threads = 1;
  bool respectOptNone = false;
  bool ignoreNoInline = false;
  std::optional<Subset> subset = {};
  std::optional<unsigned> vectorBits = {};
  /// Whether a function belongs in tables and drawings of the whole module.
  std::function<bool(const Function&)> showsFunction = [](const Function&) { return true; };
};

/// What both kinds of pass have.
class PassContext : public Journal {
public:
  PassContext(const PassOptions& chosen, const Vocabulary& allowed, std::string_view parameters,
              const Journal& journal)
      : Journal(journal), options(chosen), vocabulary(allowed), parameters_(parameters) {}

  /// Whether `name<...>` lists this word.
  bool hasParameter(std::string_view word) const;
  /// The N of `name<key=N>`.
  unsigned parameter(std::string_view key, unsigned usual) const;
  /// All that stands between the angle brackets.
  std::string_view parameterText() const { return parameters_; }

  const PassOptions& options;
  const Vocabulary& vocabulary;

private:
  std::string_view parameters_;
};

/// For a pass on one function, which writes nothing outside it.
class FunctionContext : public PassContext {
public:
  FunctionContext(const PassContext& common, FunctionAnalyses& analyses, FunctionFacts& facts, Moment lastRun)
      : PassContext(common), ownFacts(facts), analyses_(analyses), lastRun_(lastRun) {}

  /// Each describes the function as it is when asked.
  const DominatorTree& dominators() const { return analyses_.dominators(); }
  const DominatorTree& postDominators() const { return analyses_.postDominators(); }
  const LoopForest& loops() const { return analyses_.loops(); }
  FunctionAnalyses& analyses() const { return analyses_; }

  /// Whether the instruction is new or has changed since this pass, with these parameters, last ended here.
  bool isNew(const Instruction* instruction) const { return instruction->isChangedSince(lastRun_); }

  FunctionFacts& ownFacts;

private:
  FunctionAnalyses& analyses_;
  Moment lastRun_;
};

/// For a pass on the whole module, which runs alone. It builds the analyses that it needs.
class ModuleContext : public PassContext {
public:
  ModuleContext(const PassContext& common, Facts& known) : PassContext(common), facts(known) {}

  Facts& facts;
};

} // namespace miniopt
