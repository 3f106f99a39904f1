// mul-to-shift: replaces a multiplication by a power of two with a shift.
//
//   %y = mul i32 %x, 8   =>   %y = shl i32 %x, 3
//
// The constant must be on the right. Wrap flags are dropped, which is always safe.
#include "ir/builder.h"
#include "transforms/pass.h"

namespace miniopt {

void runMulToShift(Function& function, FunctionContext& context) {
  size_t replaced = 0;
  forEachInstruction(function, [&](Instruction* product) {
    if (product->opcode() != Opcode::Mul) return;
    const auto* factor = product->operand(1)->as<ConstantInt>();
    if (!factor || !factor->value().isPowerOfTwo()) {
      context.missed(product, "{} stays, since its factor is no power of two", product);
      return;
    }

    Value* amount =
        makeInt(function.context(), Integer(factor->value().width(), factor->value().trailingZeros()));
    Instruction* shift =
        IRBuilder(product).create(Opcode::Shl, product->type(), {product->operand(0), amount});
    function.deriveName(shift, product, "");
    product->replaceAndErase(shift);
    ++replaced;
  });
  context.count("multiplications replaced", replaced);
}

} // namespace miniopt
