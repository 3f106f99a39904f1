#pragma once

#include "pipeline/observer.h"
#include "report/function_filter.h"
#include "support/hash_map.h"

namespace miniopt {

/// Keeps the text of some functions up to date, and reports what each step did to it.
class ChangeTracker : public Observer {
public:
  /// A function, or the global variables together.
  struct Subject {
    std::string name;
    const Function* function; ///< Null for the variables.
    std::string text;         ///< Empty once it is removed.
    size_t index;
    bool isRemoved = false;
    std::string facts = {}; ///< What is known about it beyond its text.
  };

  /// Chooses the subjects and takes their text, unless that has been done.
  void start(const Module& module);
  void before(const Step& step) final { start(step.module); }
  void after(const Step& step, std::span<const Remark> remarks) final;

protected:
  explicit ChangeTracker(const FunctionFilter& chosen) : filter(chosen) {}

  /// May drop some of the functions that the filter admits.
  virtual void narrow(std::vector<Function*>&) {}
  virtual void began(const Subject&) {}
  /// Called whether or not it changed. `earlier` is its text before the step, if it did.
  virtual void stepped(const Step& step, const Subject& subject, const std::optional<std::string>& earlier,
                       std::span<const Remark> remarks) = 0;
  /// The step left its text alone, and changed what is known about it.
  virtual void learnt(const Step&, const Subject&) {}

  const FunctionFilter& filter;

private:
  void update(const Step& step, Subject& subject, bool mayDiffer, std::span<const Remark> remarks);

  bool hasStarted_ = false;
  std::vector<Subject> subjects_;
  HashMap<const Function*, size_t> indexOf_;
};

} // namespace miniopt
