#pragma once

#include "pipeline/observer.h"

namespace miniopt {

struct DumpOptions {
  bool beforeAll = false;
  bool afterAll = false;
  std::vector<const PassInfo*> before;
  std::vector<const PassInfo*> after;

  bool any() const { return beforeAll || afterAll || !before.empty() || !after.empty(); }
};

/// Prints the IR around steps, to standard error.
class Dumper : public Observer {
public:
  explicit Dumper(DumpOptions options) : options_(std::move(options)) {}

  void before(const Step& step) override;
  void after(const Step& step, Change change, std::span<const Remark> remarks) override;

private:
  DumpOptions options_;
};

} // namespace miniopt
