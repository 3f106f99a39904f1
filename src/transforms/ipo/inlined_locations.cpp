#include "transforms/ipo/inlined_locations.h"

#include "ir/debug_info.h"
#include "support/small_vector.h"
#include "transforms/utils/call_locations.h"

#include <algorithm>

namespace miniopt {
namespace {

bool isLocation(const MetadataField& field) { return field.node() && field.node()->kind == "DILocation"; }

} // namespace

InlinedLocations::InlinedLocations(const Instruction* call)
    : module_(call->function()->module()), callLocation_(locationOrLineZero(call)),
      calleeHasLocations_(findAttachment(call->directCallee()->attachments, "dbg") != nullptr) {
  if (!callLocation_ || !calleeHasLocations_) return;
  // Distinct, so that two calls on one line stay two inlined copies.
  MetadataNode* site = module_.createMetadata(callLocation_->kind, callLocation_->fields);
  site->distinct = true;
  callSite_ = site;
}

const MetadataNode* InlinedLocations::inlined(const MetadataNode* location) {
  SmallVector<const MetadataNode*> chain;
  // The limit ends a circle.
  for (; location && !done_.contains(location) && chain.size() < 10000;
       location = location->field("inlinedAt").node())
    chain.push_back(location);
  const MetadataNode* outer = done_.contains(location) ? done_[location] : callSite_;
  for (size_t index = chain.size(); index-- > 0;)
    outer = done_[chain[index]] = withField(module_, chain[index], "inlinedAt", MetadataField(outer));
  return outer;
}

const MetadataNode* InlinedLocations::inlinedLoop(const MetadataNode* loop) {
  if (!loop || std::ranges::none_of(loop->fields, isLocation)) return loop;
  // LLVM ignores a node that does not start with itself.
  if (loop->fields[0].node() != loop) return nullptr;
  if (const MetadataNode* known = lookup(done_, loop)) return known;
  SmallVector<MetadataField> fields;
  for (const MetadataField& field : loop->fields)
    if (!isLocation(field) || callSite_)
      fields.push_back(isLocation(field) ? MetadataField(inlined(field.node())) : field);
  return done_[loop] = createLoopNode(module_, std::span(fields).subspan(1));
}

void InlinedLocations::adopt(Instruction* instruction) {
  instruction->setLocation(!calleeHasLocations_                   ? callLocation_
                           : callSite_ && instruction->location() ? inlined(instruction->location())
                                                                  : nullptr);
  if (instruction->isCall() && !instruction->location()) instruction->setLocation(callLocation_);
  if (instruction->isTerminator())
    instruction->setAttachment("llvm.loop", inlinedLoop(instruction->attachment("llvm.loop")));
  if (!callSite_) instruction->takeRecords();
  instruction->records().forEach([&](DebugRecord& record) { record.location = inlined(record.location); });
}

} // namespace miniopt
