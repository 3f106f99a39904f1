#include "pipeline/read_module.h"
#include "transforms/pass.h"

#include <gtest/gtest.h>

namespace miniopt {
namespace {

template <class Context>
constexpr bool HasDominators = requires(Context context) { context.dominators(); };
static_assert(HasDominators<FunctionContext> && !HasDominators<ModuleContext>);

class ChangeRecordTest : public testing::Test {
protected:
  void SetUp() override {
    Diagnostics diagnostics;
    readModule(module_, {}, diagnostics);
    ASSERT_FALSE(diagnostics.hasErrors());
  }

  Function& function() const { return *module_.functions()[0]; }
  Instruction* sum() const { return function().entry()->first(); }
  Instruction* load() const { return sum()->next(); }
  Instruction* compare() const { return load()->next(); }
  Instruction* branch() const { return compare()->next(); }
  Instruction* phi() const { return function().lastBlock()->first(); }

  enum class Seen : uint8_t { Nothing, Instructions, Edges };
  Seen after(FunctionRef<void()> edit) const {
    const ChangeRecord before = function().changes();
    edit();
    if (function().changes().edgeEdits() != before.edgeEdits()) return Seen::Edges;
    return function().changes().edits() != before.edits() ? Seen::Instructions : Seen::Nothing;
  }

private:
  Module module_{Source("test", R"(
    define i32 @f(i32 %x, ptr %p) {
      %sum = add nsw i32 %x, 1
      %loaded = load i32, ptr %p, !noundef !0
      %less = icmp slt i32 %sum, %x
      br i1 %less, label %then, label %done
    then:
      br label %done
    done:
      %r = phi i32 [ 1, %0 ], [ 2, %then ]
      ret i32 %r
    }
    !0 = !{})")};
};

TEST_F(ChangeRecordTest, SeesEachMutatorOfAnInstruction) {
  EXPECT_EQ(after([&] { sum()->setOperand(1, sum()->operand(0)); }), Seen::Instructions);
  EXPECT_EQ(after([&] { sum()->setOpcode(Opcode::Sub); }), Seen::Instructions);
  EXPECT_EQ(after([&] { sum()->dropPromises(); }), Seen::Instructions);
  EXPECT_EQ(after([&] { load()->addFlags(flag::Volatile); }), Seen::Instructions);
  EXPECT_EQ(after([&] { load()->setAlignment(16); }), Seen::Instructions);
  EXPECT_EQ(after([&] { load()->setAttachments({}); }), Seen::Instructions);
  EXPECT_EQ(
      after([&] { load()->setAtomicity({.ordering = Ordering::Acquire, .operation = {}, .scope = {}}); }),
      Seen::Instructions);
  EXPECT_EQ(after([&] { compare()->setPredicate(Predicate::Ult); }), Seen::Instructions);
  EXPECT_EQ(after([&] { branch()->swapOperands(1, 2); }), Seen::Instructions);
  EXPECT_EQ(after([&] { phi()->setIncomingBlock(0, phi()->incomingBlock(1)); }), Seen::Instructions);
  EXPECT_EQ(after([&] { phi()->removeIncoming(1); }), Seen::Instructions);
  EXPECT_EQ(after([&] { function().setName(sum(), "other"); }), Seen::Instructions);
  EXPECT_EQ(after([&] { load()->moveBefore(sum()); }), Seen::Instructions);
  EXPECT_EQ(after([&] { function().entry()->first()->erase(); }), Seen::Instructions);
}

TEST_F(ChangeRecordTest, SeesEachMutatorOfEdges) {
  Block* then = branch()->successor(0);
  EXPECT_EQ(after([&] { branch()->setSuccessor(0, branch()->successor(1)); }), Seen::Edges);
  EXPECT_EQ(after([&] { then->terminator()->erase(); }), Seen::Edges);
  EXPECT_EQ(after([&] { IRBuilder(then).createUnreachable(); }), Seen::Edges);
  EXPECT_EQ(after([&] { then->erase(); }), Seen::Edges);
}

TEST_F(ChangeRecordTest, IgnoresWhatChangesNothing) {
  EXPECT_EQ(after([&] { sum()->setOperand(0, sum()->operand(0)); }), Seen::Nothing);
  EXPECT_EQ(after([&] { sum()->addFlags(flag::NoSignedWrap); }), Seen::Nothing);
  EXPECT_EQ(after([&] { load()->setAttachments(load()->attachments()); }), Seen::Nothing);
}

} // namespace
} // namespace miniopt
