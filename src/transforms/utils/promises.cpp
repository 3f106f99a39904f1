#include "transforms/utils/promises.h"

#include "support/small_vector.h"

#include <algorithm>

namespace miniopt {
namespace {

/// It says how a value is passed, or what a pointer stands for, and so is no promise.
bool isPartOfCall(const Attribute& attribute) {
  const bool isForAbi = (info(attribute.kind).usage & AttributeInfo::ForAbi) != 0;
  return isForAbi || isAnyOf(attribute.kind, Attr::NoExt, Attr::AlignStack, Attr::ElementType);
}

AttributeSet withoutPromises(AttributeSet attributes, Context& context) {
  SmallVector<Attribute> kept;
  std::ranges::copy_if(attributes.items(), std::back_inserter(kept), isPartOfCall);
  return {context, kept};
}

void dropPromisesOfCall(Instruction* call) {
  Signature signature = call->signature();
  SmallVector<AttributeSet> parameters;
  for (const AttributeSet& attributes : signature.parameters)
    parameters.push_back(withoutPromises(attributes, call->context()));
  signature.result = withoutPromises(signature.result, call->context());
  signature.parameters = parameters;
  call->setSignature(signature.intern());
}

void keepOnlyTypeTag(Instruction* instruction) {
  const Attachment typeTag{"tbaa", instruction->attachment("tbaa")};
  if (typeTag.node)
    instruction->setAttachments({&typeTag, 1});
  else
    instruction->setAttachments({});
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
  keepOnlyTypeTag(instruction);
  // A call keeps its debug location, which it needs in order to be inlined.
  if (instruction->isCall())
    dropPromisesOfCall(instruction);
  else
    instruction->setLocation(nullptr);
}

} // namespace miniopt
