// Gives the counters and the addresses of a nest their polynomials.
#pragma once

#include "transforms/nest/nest.h"

namespace miniopt::nest {

class Describer {
public:
  explicit Describer(Nest& nest) : nest_(nest), evolution_(nest.context.loops(), nest.context.dominators()) {}

  /// Both add their result and its premises to the nest. Null if the header's test is not that of a counter.
  const Counter* counterOf(const Loop& loop, const Counter* outer);
  const NestAccess* accessOf(Instruction* instruction, const Counter& counter);

private:
  std::optional<Counter> readTest(const Loop& loop, unsigned side, const Counter* outer, Premises& premises);
  bool findOffset(NestAccess& access, Premises& premises);
  std::optional<Polynomial> inSignedNumbers(const Polynomial& polynomial, const Counter* innermost,
                                            Premises& premises) const;

  Nest& nest_;
  Evolution evolution_;
};

} // namespace miniopt::nest
