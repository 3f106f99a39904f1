// Builds a compiler course's four first programs with the IRBuilder.
#include "analysis/verifier/verifier.h"
#include "ir/builder.h"
#include "pipeline/runner.h"
#include "printer/printer.h"

#include <gtest/gtest.h>

namespace miniopt {
namespace {

class BuilderTest : public testing::Test {
protected:
  BuilderTest() { context.setLayout(DataLayout::unknown()); }

  Function* define(std::string_view name, std::span<Type* const> parameters = {}) {
    Function* function =
        module.addFunction(name, Signature::plain(context.functionType(i32, parameters), parameters.size()));
    function->startBody();
    return function;
  }

  static Block* addBlock(Function* function, std::string_view name) {
    Block* block = function->createBlock(name);
    block->moveToEnd();
    return block;
  }

  Constant* number(int value) const { return makeInt(i32, value); }

  /// The verified module's text after the passes.
  std::string textAfter(std::string_view passes) {
    runPipeline(module, parsePipeline(passes), {});
    Diagnostics faults;
    verifyFunctions(module.functions(), Scrutiny::Changed, 1, faults);
    return faults.hasErrors() ? faults.all()[0].message : toText(module);
  }

  Module module;
  Context& context = module.context();
  Type* i32 = context.intType(32);
};

TEST_F(BuilderTest, AssignsToAnArray) {
  IRBuilder builder(addBlock(define("main"), "entry"));
  Type* array = context.arrayType(i32, 10);
  Value* items = builder.createAlloca(array);
  Value* first = builder.createGep(array, {items, number(0), number(0)});
  builder.createStore(number(10), first);
  Value* twice = builder.createBinary(Opcode::Mul, builder.createLoad(i32, first), number(2));
  builder.createStore(twice, builder.createGep(array, {items, number(0), number(1)}));
  builder.createRet(twice);

  EXPECT_EQ(textAfter(""), R"(define i32 @main() {
entry:
  %0 = alloca [10 x i32]
  %1 = getelementptr [10 x i32], [10 x i32]* %0, i32 0, i32 0
  store i32 10, i32* %1
  %2 = load i32, i32* %1
  %3 = mul i32 %2, 2
  %4 = getelementptr [10 x i32], [10 x i32]* %0, i32 0, i32 1
  store i32 %3, i32* %4
  ret i32 %3
}
)");
  EXPECT_NE(textAfter("early-cse,constfold").find("ret i32 20"), std::string::npos);
}

TEST_F(BuilderTest, CallsAFunction) {
  Function* callee = define("callee", {&i32, 1});
  IRBuilder builder(addBlock(callee, "entry"));
  Value* copy = builder.createAlloca(i32);
  builder.createStore(callee->arguments()[0], copy);
  builder.createRet(builder.createBinary(Opcode::Mul, builder.createLoad(i32, copy), number(2)));
  builder.setInsertPoint(addBlock(define("main"), "entry"));
  builder.createRet(builder.createCall(callee, {number(110)}));

  EXPECT_EQ(textAfter("mem2reg"), R"(define i32 @callee(i32 %0) {
entry:
  %1 = mul i32 %0, 2
  ret i32 %1
}

define i32 @main() {
entry:
  %0 = call i32 @callee(i32 110)
  ret i32 %0
}
)");
}

TEST_F(BuilderTest, BranchesOnAFloat) {
  Function* main = define("main");
  IRBuilder builder(addBlock(main, "entry"));
  Block* above = addBlock(main, "above");
  Block* below = addBlock(main, "below");
  Block* done = addBlock(main, "done");
  Type* real = context.keywordType(TypeKind::Float);
  Value* slot = builder.createAlloca(real);
  builder.createStore(makeFloat(real, 5.555), slot);
  builder.createCondBr(
      builder.createCompare(Predicate::FUgt, builder.createLoad(real, slot), makeFloat(real, 1)), above,
      below);
  IRBuilder(above).createBr(done);
  IRBuilder(below).createBr(done);
  builder.setInsertPoint(done);
  Instruction* result = builder.createPhi(i32);
  result->addIncoming(number(233), above);
  result->addIncoming(number(0), below);
  builder.createRet(result);

  EXPECT_NE(textAfter("").find("store float 0x40163851E0000000, float* %0"), std::string::npos);
  EXPECT_EQ(textAfter("lab,simplifycfg"), "define i32 @main() {\nentry:\n  ret i32 233\n}\n");
}

TEST_F(BuilderTest, Loops) {
  Function* main = define("main");
  IRBuilder builder(addBlock(main, "entry"));
  Block* test = addBlock(main, "test");
  Block* body = addBlock(main, "body");
  Block* done = addBlock(main, "done");
  Instruction* sum = builder.createAlloca(i32);
  Instruction* counter = builder.createAlloca(i32);
  main->setName(sum, "a");
  main->setName(counter, "i");
  builder.createStore(number(10), sum);
  builder.createStore(number(0), counter);
  builder.createBr(test);
  builder.setInsertPoint(test);
  builder.createCondBr(builder.createCompare(Predicate::Slt, builder.createLoad(i32, counter), number(10)),
                       body, done);
  builder.setInsertPoint(body);
  Value* next = builder.createBinary(Opcode::Add, builder.createLoad(i32, counter), number(1));
  builder.createStore(next, counter);
  builder.createStore(builder.createBinary(Opcode::Add, builder.createLoad(i32, sum), next), sum);
  builder.createBr(test);
  builder.setInsertPoint(done);
  builder.createRet(builder.createLoad(i32, sum));

  EXPECT_EQ(textAfter("mem2reg"), R"(define i32 @main() {
entry:
  br label %test

test:                                             ; preds = %body, %entry
  %i.test.phi0 = phi i32 [ 0, %entry ], [ %1, %body ]
  %a.test.phi0 = phi i32 [ 10, %entry ], [ %2, %body ]
  %0 = icmp slt i32 %i.test.phi0, 10
  br i1 %0, label %body, label %done

body:                                             ; preds = %test
  %1 = add i32 %i.test.phi0, 1
  %2 = add i32 %a.test.phi0, %1
  br label %test

done:                                             ; preds = %test
  ret i32 %a.test.phi0
}
)");
}

} // namespace
} // namespace miniopt
