#include "report/dumps.h"

#include "printer/printer.h"

namespace miniopt {
namespace {

void dump(std::string_view when, const Step& step) {
  fmt::print(stderr, "; *** IR Dump {} {} ***\n{}", when, step.describe(),
             step.function ? dumpFunction(*step.function) : dumpModule(step.module));
}

} // namespace

void Dumper::before(const Step& step) {
  if (options_.beforeAll || std::ranges::count(options_.before, &step.pass) != 0) dump("Before", step);
}

void Dumper::after(const Step& step, Change, std::span<const Remark>) {
  if (options_.afterAll || std::ranges::count(options_.after, &step.pass) != 0) dump("After", step);
}

} // namespace miniopt
