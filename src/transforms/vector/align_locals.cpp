// Zig, Rust and Fortran align an array only as its elements. Where it then lies is chance, and in a bad place
// every fourth vector access straddles two cache lines.
//
//   %samples = alloca [4000 x i32], align 4   =>   %samples = alloca [4000 x i32], align 16
#include "transforms/vector/align_locals.h"

#include "analysis/address.h"
#include "analysis/call_graph.h"
#include "ir/module.h"
#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

// Any more, and the function would have to align its own frame.
constexpr uint64_t StackAlignment = 16;
constexpr std::string_view AlignedStack = "S128";
// From this size on, the padding hardly makes a frame grow.
constexpr uint64_t LargeLocal = 256;

bool hasAlignedStack(const Function& function) {
  // The locals of a coroutine may move to a frame that some allocator provides.
  return !isUnsplitCoroutine(function) &&
         std::ranges::count(split(function.module().dataLayoutText, '-'), AlignedStack) != 0;
}

} // namespace

void alignLargeLocals(Function& function, FunctionContext& context) {
  for (Instruction* slot : function.entry()->instructions()) {
    if (!slot->is(Opcode::Alloca) || !isStaticAlloca(slot)) continue;
    if (objectSize(slot).value_or(0) < LargeLocal || alignmentOfObject(slot) >= StackAlignment) continue;
    if (!hasAlignedStack(function)) return;
    context.done(slot, "{} is aligned to {} bytes, for vectors", slot, StackAlignment);
    slot->setAlignment(StackAlignment);
  }
}

} // namespace miniopt
