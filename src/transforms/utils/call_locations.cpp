#include "transforms/utils/call_locations.h"

namespace miniopt {
namespace {

const MetadataNode* subprogramOf(const Global* function) {
  return findAttachment(function->attachments, "dbg");
}

} // namespace

const MetadataNode* locationOrLineZero(const Instruction* call) {
  const MetadataNode* subprogram = subprogramOf(call->function());
  if (call->location() || !subprogram) return call->location();
  const MetadataField fields[] = {MetadataField(MetadataField::Kind::Literal, "0").withKey("line"),
                                  MetadataField(subprogram).withKey("scope")};
  return call->function()->module().createMetadata("DILocation", fields);
}

void addMissingCallLocations(Module& module) {
  for (const Function* function : module.functions()) {
    if (!subprogramOf(function)) continue;
    forEachInstruction(*function, [](Instruction* call) {
      const Function* callee = call->isCall() ? call->directCallee() : nullptr;
      if (callee && subprogramOf(callee)) call->setLocation(locationOrLineZero(call));
    });
  }
}

} // namespace miniopt
