#include "transforms/utils/promises.h"

#include "support/small_vector.h"

#include <algorithm>

namespace miniopt {

void keepCommonPromises(Instruction* survivor, const Instruction* other) {
  survivor->dropPromises(~other->flags());
  const auto isShared = [&](const Attachment& attachment) {
    return other->attachment(attachment.name) == attachment.node;
  };
  if (std::ranges::all_of(survivor->attachments(), isShared)) return;
  SmallVector<Attachment, 4> shared;
  std::ranges::copy_if(survivor->attachments(), std::back_inserter(shared), isShared);
  survivor->setAttachments(shared);
}

void prepareForSpeculation(Instruction* instruction) {
  const Attachment typeTag{"tbaa", instruction->attachment("tbaa")};
  instruction->setAttachments({&typeTag, typeTag.node ? 1U : 0U});
  if (!instruction->isCall()) return instruction->setLocation(nullptr);
  const SmallVector<AttributeSet> none(instruction->argumentCount());
  Signature signature = instruction->signature();
  signature.result = {};
  signature.parameters = none;
  instruction->setSignature(signature.intern());
}

} // namespace miniopt
