#include "transforms/utils/call_locations.h"

namespace miniopt {
namespace {

/// Null if the function has no debug information.
const MetadataNode* subprogramOf(const Global* function) {
  return findAttachment(function->attachments, "dbg");
}

} // namespace

const MetadataNode* locationOrLineZero(const Instruction* call) {
  if (call->location()) return call->location();
  const MetadataNode* subprogram = subprogramOf(call->function());
  if (!subprogram) return nullptr;
  const MetadataField fields[] = {MetadataField(MetadataField::Kind::Literal, "0").withKey("line"),
                                  MetadataField(subprogram).withKey("scope")};
  return call->function()->module().createMetadata("DILocation", fields);
}

void addMissingCallLocations(const Function& function) {
  if (!subprogramOf(&function)) return;
  forEachInstruction(function, [](Instruction* call) {
    if (!call->isCall()) return;
    const Function* callee = call->directCallee();
    if (callee && subprogramOf(callee)) call->setLocation(locationOrLineZero(call));
  });
}

} // namespace miniopt
