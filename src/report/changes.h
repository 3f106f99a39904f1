#pragma once

#include "pipeline/observer.h"
#include "report/function_filter.h"
#include "support/hash_map.h"

namespace miniopt {

enum class ChangeStyle : uint8_t { None, Whole, WholeModule, Diff };

/// Prints what each step changed, to standard error.
class ChangePrinter : public Observer {
public:
  ChangePrinter(ChangeStyle style, const FunctionFilter& filter, bool colour)
      : style_(style), filter_(filter), colour_(colour) {}

  void before(const Step& step) override;
  void after(const Step& step, std::span<const Remark> remarks) override;

private:
  /// A function, or the global variables together.
  struct Subject {
    std::string name;
    const Function* function; ///< Null for the variables.
    std::string text;         ///< Empty once it is removed.
    bool isRemoved = false;
    std::string facts = {}; ///< What is known about it beyond its text.
  };

  void update(const Step& step, Subject& subject) const;
  void printChange(const Step& step, const Subject& subject, std::string_view earlier) const;
  void print(const Step& step, std::string_view verb, const Subject& subject, std::string_view text) const;

  ChangeStyle style_;
  const FunctionFilter& filter_;
  bool colour_;
  bool hasStarted_ = false;
  std::vector<Subject> subjects_;
  HashMap<const Function*, size_t> indexOf_;
};

} // namespace miniopt
