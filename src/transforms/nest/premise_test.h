// The code before a nest that tests its premises.
#pragma once

#include "ir/builder.h"
#include "transforms/nest/nest.h"

namespace miniopt::nest {

class PremiseTest {
public:
  /// All goes before this instruction.
  PremiseTest(const Nest& nest, Instruction* position) : nest_(nest), builder_(position) {}

  /// An `i1` that is true if they all hold.
  Value* write();
  /// The value as the test sees it. The original may never have looked at it, so it is frozen.
  Value* frozen(Value* parameter);

private:
  struct Bytes {
    Value* start;
    Value* end;
  };

  void require(Predicate predicate, Value* left, Value* right);
  void require(Value* condition);
  Value* writeNumber(const Polynomial& number);
  Value* writeExtreme(const std::vector<Polynomial>& numbers, Predicate beats);
  Bytes bytesOf(Value* array);

  const Nest& nest_;
  IRBuilder builder_;
  Value* allHold_ = nullptr;
  HashMap<const Value*, Value*> frozen_;
  HashMap<const Value*, Bytes> bytes_;
};

} // namespace miniopt::nest
