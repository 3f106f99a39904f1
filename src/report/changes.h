#pragma once

#include "report/change_tracker.h"

namespace miniopt {

enum class ChangeStyle : uint8_t { None, Whole, WholeModule, Diff };

/// Prints what each step changed, to standard error.
class ChangePrinter : public ChangeTracker {
public:
  ChangePrinter(ChangeStyle style, const FunctionFilter& chosen, bool colour)
      : ChangeTracker(chosen), style_(style), colour_(colour) {}

private:
  void stepped(const Step& step, const Subject& subject, const std::optional<std::string>& earlier,
               std::span<const Remark>) override;
  void learnt(const Step& step, const Subject& subject) override;

  ChangeStyle style_;
  bool colour_;
};

} // namespace miniopt
