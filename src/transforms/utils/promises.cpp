#include "transforms/utils/promises.h"

#include "support/small_vector.h"

#include <algorithm>

namespace miniopt {
namespace {

/// It says how a value is passed, or what a pointer stands for, and so is no promise.
bool isPartOfCall(const Attribute& attribute) {
  return (info(attribute.kind).usage & AttributeInfo::ForAbi) != 0 || attribute.kind == Attr::NoExt ||
         attribute.kind == Attr::AlignStack || attribute.kind == Attr::ElementType;
}

AttributeSet withoutPromises(AttributeSet attributes, Context& context) {
  SmallVector<Attribute> kept;
  std::ranges::copy_if(attributes.items(), std::back_inserter(kept), isPartOfCall);
  return {context, kept};
}

} // namespace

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
  Signature signature = instruction->signature();
  SmallVector<AttributeSet> parameters;
  for (const AttributeSet& attributes : signature.parameters)
    parameters.push_back(withoutPromises(attributes, instruction->context()));
  signature.result = withoutPromises(signature.result, instruction->context());
  signature.parameters = parameters;
  instruction->setSignature(signature.intern());
}

} // namespace miniopt
