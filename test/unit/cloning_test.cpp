#include "pipeline/read_module.h"
#include "transforms/utils/cloning.h"

#include <gtest/gtest.h>

namespace miniopt {
namespace {

// Several threads may be inlining one callee at once, so a copy must never join its use lists.
TEST(Cloner, LeavesAnotherFunctionsUsesAlone) {
  Module module(Source("test", R"(
    define i32 @callee(i1 %c) {
    entry:
      br i1 %c, label %leftOut, label %merge
    leftOut:
      %value = add i32 1, 2
      br label %merge
    merge:
      %result = phi i32 [ %value, %leftOut ], [ 0, %entry ]
      ret i32 %result
    }
    define void @caller() {
      ret void
    })"));
  Diagnostics diagnostics;
  readModule(module, {}, diagnostics);
  ASSERT_FALSE(diagnostics.hasErrors());
  const Function* callee = module.functions()[0];
  Function* caller = module.functions()[1];
  Block* merge = callee->lastBlock();

  const Block* copy = Cloner(*caller, "").cloneBlocks({&merge, 1}, caller->entry())[0];

  EXPECT_TRUE(merge->previous()->first()->hasOneUse());
  EXPECT_TRUE(copy->first()->operand(0)->isUndefOrPoison());
}

} // namespace
} // namespace miniopt
