// Proves each step of a pipeline. It works on copies, printed and parsed again, which know nothing that the
// passes have learnt and stay as they are while the pipeline goes on.
#pragma once

#include "pipeline/observer.h"
#include "prove/pairing.h"

namespace miniopt::prove {

class StepProver : public Observer {
public:
  StepProver(const Limits& limits, Choice isChosen, std::function<void(const Finding&)> listener)
      : limits_(limits), isChosen_(std::move(isChosen)), listener_(std::move(listener)) {}

  void before(const Step& step) override;
  void after(const Step& step, std::span<const Remark>) override;
  /// Steps are gathered, to be proved in parallel. This proves those that are waiting.
  void flush();

private:
  /// A function with all that it reaches, or the whole module.
  struct Copy {
    const Function* function = nullptr;
    std::string text;
    /// The passes may know more about its internal variables than the text says.
    bool hasHiddenFacts = false;
    /// These two are set once a step needs them.
    std::shared_ptr<Module> module = nullptr;
    std::string error = {};
  };

  static Copy copyFor(const Step& step);
  static void parse(Copy& copy, const Step& step);
  bool isWatched(const Step& step) const;
  std::vector<Finding> questionsFor(const Step& step, const Copy& original, const Copy& changed) const;

  Limits limits_;
  Choice isChosen_;
  std::function<void(const Finding&)> listener_;
  /// What the last step left. Steps on one function follow each other, so it mostly serves the next one too.
  std::optional<Copy> current_;
  std::vector<Finding> waiting_;
  std::vector<std::shared_ptr<Module>> waitingModules_;
  size_t waitingBytes_ = 0;
};

} // namespace miniopt::prove
