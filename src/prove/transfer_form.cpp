#include "prove/transfer_form.h"

#include "support/text.h"

#include <bit>

namespace miniopt::prove {

std::optional<TransferForm> transferFormOf(const Instruction* call, std::string_view stem) {
  const unsigned count = call->argumentCount();
  if (!isOneOf(stem, "memcpy memmove memset memcpy.inline memset.inline") || !isAnyOf(count, 4U, 5U))
    return std::nullopt;
  const Type* source = call->argument(1)->type();
  const bool hasRightTypes = call->argument(0)->type()->isPointer() &&
                             call->argument(2)->type()->isInteger() &&
                             (stem.starts_with("memset") ? source->isInteger(8) : source->isPointer());
  if (!hasRightTypes) return std::nullopt;

  TransferForm form{.isVolatile = !isZero(call->argument(count - 1))};
  const Integer* alignment = count == 5 ? intValue(call->argument(3)) : nullptr;
  if (alignment && std::has_single_bit(alignment->low64())) form.alignment = alignment->low64();
  return form;
}

} // namespace miniopt::prove
