// mul-to-shift: replaces a multiplication by a power of two with a shift.
//
//   %y = mul i32 %x, 8   =>   %y = shl i32 %x, 3
//
// The constant must be on the right. Wrap flags are dropped, which is always safe.
#include <miniopt/miniopt.hpp>

using namespace miniopt;

static void mulToShift(const Function& function, PassContext& context) {
  if (!context.allows("shl")) return;
  for (const Instruction& product : function.instructions()) {
    if (product.opcode() != "mul") continue;
    const int64_t factor = product.operand(1).integer().value_or(0);
    if (factor <= 0 || (factor & (factor - 1)) != 0) {
      context.missed(product, product.spelling() + " stays, since its factor is no power of two");
      continue;
    }

    const Value amount = product.type().integer(__builtin_ctzll(factor));
    const Instruction shift = IRBuilder(product).create("shl", {product.operand(0), amount});
    shift.setName(product.name());
    product.replaceUses(shift);
    product.erase();
    context.count("multiplications replaced");
  }
}

MINIOPT_PLUGIN(host) { host.addFunctionPass({"mul-to-shift", "Shift instead of multiplying"}, mulToShift); }
