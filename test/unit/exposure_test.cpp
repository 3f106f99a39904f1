#include "analysis/exposure.h"
#include "ir/edges.h"
#include "pipeline/read_module.h"

#include <gtest/gtest.h>

namespace miniopt {
namespace {

/// The answers are kept, and a pass may change the function between two questions.
class KeptExposures : public testing::Test {
protected:
  void SetUp() override {
    Diagnostics diagnostics;
    readModule(module, {}, diagnostics);
    ASSERT_FALSE(diagnostics.hasErrors());
    const Function* function = module.functions()[0];
    slot = function->entry()->first();
    lateLoad = function->lastBlock()->first();
    ASSERT_EQ(exposures.of(slot, slot), 0);
    ASSERT_EQ(exposures.of(slot, lateLoad), effect::ReadWrite);
  }

  Module module{Source("test", R"(
    define void @f(ptr %place) {
    entry:
      %slot = alloca i32
      store ptr %slot, ptr %place
      br label %later
    later:
      %late = load ptr, ptr %place
      ret void
    })")};
  Exposures exposures;
  Instruction* slot = nullptr;
  Instruction* lateLoad = nullptr;
};

TEST_F(KeptExposures, AnErasedPointMayHaveBeenAnywhere) {
  lateLoad->erase();
  EXPECT_EQ(exposures.of(slot, lateLoad), effect::ReadWrite);
}

TEST_F(KeptExposures, ANewBlockMayFollowAGiver) {
  const Block* added = splitEdge(slot->block()->terminator(), 0);
  EXPECT_EQ(exposures.of(slot, added->terminator()), effect::ReadWrite);
}

} // namespace
} // namespace miniopt
