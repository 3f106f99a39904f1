#include "report/dumps.h"

#include "printer/printer.h"

namespace miniopt {

void Dumper::dump(std::string_view when, const Step& step) const {
  if (!filter_.admits(step.function)) return;
  std::string text;
  if (options_.wholeModule || (!step.function && !filter_.isNarrowed())) {
    text = dumpModule(step.module);
  } else if (step.function) {
    text = dumpFunction(*step.function);
  } else {
    for (const Function* function : step.module.definitions())
      if (filter_.admits(function)) text += dumpFunction(*function);
  }
  fmt::print(stderr, "; *** IR Dump {} {} ***\n{}", when, step.describe(), text);
}

void Dumper::before(const Step& step) {
  if (options_.beforeAll || std::ranges::count(options_.before, &step.pass) != 0) dump("Before", step);
}

void Dumper::after(const Step& step, std::span<const Remark>) {
  if (options_.afterAll || std::ranges::count(options_.after, &step.pass) != 0) dump("After", step);
}

} // namespace miniopt
