#include "transforms/ipo/inlined_locations.h"

#include "ir/debug_info.h"
#include "support/small_vector.h"
#include "transforms/utils/call_locations.h"

#include <algorithm>

namespace miniopt {
namespace {

// Ends a circle of `inlinedAt`, which no valid input has.
constexpr size_t LongestChain = 10000;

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

/// A location starts a chain of `inlinedAt`. This copies the chain, with the call site at its outer end.
const MetadataNode* InlinedLocations::inlined(const MetadataNode* location) {
  SmallVector<const MetadataNode*> chain;
  while (location && !done_.contains(location) && chain.size() < LongestChain) {
    chain.push_back(location);
    location = location->field("inlinedAt").node();
  }
  const MetadataNode* outer = done_.contains(location) ? done_[location] : callSite_;
  for (size_t index = chain.size(); index-- > 0;) {
    outer = withField(module_, chain[index], "inlinedAt", MetadataField(outer));
    done_[chain[index]] = outer;
  }
  return outer;
}

const MetadataNode* InlinedLocations::inlinedLoop(const MetadataNode* loop) {
  if (!loop || std::ranges::none_of(loop->fields, isLocation)) return loop;
  // LLVM ignores a node that does not start with itself.
  if (loop->fields[0].node() != loop) return nullptr;
  if (const MetadataNode* known = lookup(done_, loop)) return known;
  SmallVector<MetadataField> fields;
  for (const MetadataField& field : loop->fields) {
    if (!isLocation(field))
      fields.push_back(field);
    else if (callSite_)
      fields.push_back(MetadataField(inlined(field.node())));
  }
  const MetadataNode* copy = createLoopNode(module_, std::span(fields).subspan(1));
  done_[loop] = copy;
  return copy;
}

const MetadataNode* InlinedLocations::locationFor(const Instruction* instruction) {
  if (!calleeHasLocations_) return callLocation_;
  if (!callSite_ || !instruction->location()) return nullptr;
  return inlined(instruction->location());
}

void InlinedLocations::adopt(Instruction* instruction) {
  instruction->setLocation(locationFor(instruction));
  // In a function with debug information, LLVM demands a location of every call that may be inlined.
  if (instruction->isCall() && !instruction->location()) instruction->setLocation(callLocation_);
  if (instruction->isTerminator())
    instruction->setAttachment("llvm.loop", inlinedLoop(instruction->attachment("llvm.loop")));
  if (!callSite_) instruction->takeRecords();
  instruction->records().forEach([&](DebugRecord& record) { record.location = inlined(record.location); });
}

} // namespace miniopt
