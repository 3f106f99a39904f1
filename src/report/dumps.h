#pragma once

#include "pipeline/observer.h"
#include "report/function_filter.h"

namespace miniopt {

struct DumpOptions {
  bool beforeAll = false;
  bool afterAll = false;
  bool wholeModule = false; ///< Also for a step on one function.
  std::vector<const PassInfo*> before;
  std::vector<const PassInfo*> after;

  bool any() const { return beforeAll || afterAll || !before.empty() || !after.empty(); }
};

/// Prints the IR around steps, to standard error.
class Dumper : public Observer {
public:
  Dumper(const DumpOptions& options, const FunctionFilter& filter) : options_(options), filter_(filter) {}

  void before(const Step& step) override;
  void after(const Step& step, std::span<const Remark> remarks) override;

private:
  void dump(std::string_view when, const Step& step) const;

  const DumpOptions& options_;
  const FunctionFilter& filter_;
};

} // namespace miniopt
