// What only C and C++ can get wrong, and each call of the C++ layer. test_python.py has the rest.
#include <miniopt/miniopt.hpp>

#include <gtest/gtest.h>

#include <sstream>
#include <unordered_set>

namespace {

using namespace miniopt;

constexpr const char* Program = R"(
@total = global i32 7
@other = alias i32, ptr @total
declare i32 @printf(ptr, ...)
define i32 @main() {
entry:
  %slot = alloca i32, align 4
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store i32 %i, ptr %slot
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, 5
  br i1 %more, label %loop, label %done
done:
  ret i32 %next
}
)";

Module parsed(const char* text = Program) {
  Module module;
  module.addText(text, "x.ll");
  module.load();
  return module;
}

std::string errorOf(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

#define EXPECT_ERROR(statement, part)                                                                        \
  EXPECT_PRED_FORMAT2(testing::IsSubstring, part, errorOf([&] { statement; }))
#define EXPECT_REFUSED(session, call, part)                                                                  \
  EXPECT_FALSE(call);                                                                                        \
  EXPECT_PRED_FORMAT2(testing::IsSubstring, part, miniopt_take_error(session))

TEST(CInterface, KeepsTheFirstErrorUntilItIsTaken) {
  const Module module;
  miniopt_session* session = module.session();
  EXPECT_EQ(miniopt_simple_type(session, "int"), 0U);
  EXPECT_REFUSED(session, miniopt_simple_type(session, "i32"), "there is no type 'int'");
  EXPECT_EQ(miniopt_take_error(session), nullptr);
  EXPECT_NE(miniopt_simple_type(session, "i32"), 0U);
}

TEST(CInterface, RefusesNullPointersAndMadeUpNumbers) {
  const Module module = parsed();
  miniopt_session* session = module.session();
  const miniopt_value main = module.find("main").handle();
  EXPECT_REFUSED(nullptr, miniopt_verify(nullptr), "the session is NULL");
  EXPECT_REFUSED(session, miniopt_find(session, nullptr), "the name is NULL");
  EXPECT_REFUSED(session, miniopt_add_text(session, "x", nullptr, 3), "is NULL");
  EXPECT_REFUSED(session, miniopt_add_file(session, "/no/such.ll"), "cannot read '/no/such.ll'");
  EXPECT_REFUSED(session, miniopt_erase(session, nullptr, 1), "is NULL");
  EXPECT_REFUSED(session, miniopt_list(session, main, MINIOPT_BLOCKS, nullptr, 1), "is NULL");
  EXPECT_REFUSED(session, miniopt_compare(session, nullptr, "", 0), "is NULL");
  EXPECT_REFUSED(session, miniopt_get(session, 0, MINIOPT_TYPE), "none was given");
  EXPECT_REFUSED(session, miniopt_get(session, main + 1000, MINIOPT_TYPE), "another module");
  EXPECT_REFUSED(session, miniopt_get(session, main, MINIOPT_BLOCKS), "has no question 204");
  EXPECT_REFUSED(session, miniopt_record(session, 9, "kind", nullptr), "there is no record 9");
  EXPECT_REFUSED(session, miniopt_count(session, "x", 1), "only a running pass");
  miniopt_free(nullptr);
}

TEST(CInterface, StoresNoMoreThanTheCapacity) {
  const Module module = parsed();
  miniopt_handle blocks[2] = {};
  EXPECT_EQ(miniopt_list(module.session(), module.find("main").handle(), MINIOPT_BLOCKS, blocks, 1), 3U);
  EXPECT_NE(blocks[0], 0U);
  EXPECT_EQ(blocks[1], 0U);
}

TEST(CInterface, DoesNotTakeUnloadedInputsForAnEmptyModule) {
  Module module;
  module.addText(Program);
  EXPECT_ERROR(module.print(), "have not been loaded");
}

TEST(CInterface, FailsAPassThatIgnoresItsError) {
  Module module = parsed();
  const auto careless = [](miniopt_session* session, miniopt_value, void*) { miniopt_free(session); };
  miniopt_add_pass(module.session(), "careless", "", nullptr, 0, careless, nullptr, nullptr);
  EXPECT_ERROR(module.runPasses("careless"), "careless on @main failed: a pass cannot free");
}

TEST(CInterface, IsNeitherEnteredNorFreedFromItsOwnPass) {
  Module module = parsed();
  module.addFunctionPass({"again", ""}, [&](const Function&, PassContext&) {
    miniopt_free(module.session());
    module.runPasses("dce");
  });
  EXPECT_ERROR(module.runPasses("again"), "the session is busy");
  EXPECT_EQ(module.interpret().status, 5);
}

TEST(CInterface, ReleasesThePassesData) {
  const auto data = std::make_shared<int>();
  {
    Module module;
    module.addModulePass({"mine", ""}, [data](Module&, PassContext&) {});
    EXPECT_ERROR(module.addModulePass({"dce", ""}, [data](Module&, PassContext&) {}), "'dce' already");
    EXPECT_EQ(data.use_count(), 2);
  }
  EXPECT_EQ(data.use_count(), 1);
}

TEST(CppLayer, ThrowsForAHandleThatOutlivesItsModuleOrPass) {
  Value kept = parsed().find("main");
  EXPECT_ERROR(kept.name(), "the module is gone");
  Module module = parsed();
  module.addFunctionPass({"keep", ""}, [&](const Function& function, PassContext&) { kept = function; });
  module.runPasses("keep");
  EXPECT_ERROR(kept.name(), "has returned");
  EXPECT_ERROR(Value().name(), "this one is empty");
}

TEST(CppLayer, ThrowsForAPluginsHostThatAPassHasCaptured) {
  Module module = parsed();
  detail::startPlugin(module.session(), [](Module& host) {
    host.addFunctionPass({"captures", ""}, [&host](const Function&, PassContext&) { host.type("i32"); });
  });
  EXPECT_ERROR(module.runPasses("captures"), "has its own 'context.module'");
}

TEST(CppLayer, TurnsAnyExceptionOfAPassIntoItsFailure) {
  Module module = parsed();
  module.addFunctionPass({"throws", ""}, [](const Function&, PassContext&) { throw 1; });
  EXPECT_ERROR(module.runPasses("throws"), "throws on @main failed: it threw something");
}

TEST(CppLayer, RunsAPassOnOneThreadUnlessItAsks) {
  std::string text;
  for (int number = 0; number < 200; ++number)
    text += "define void @f" + std::to_string(number) + "() {\n ret void\n}\n";
  Module module = parsed(text.c_str());
  module.setOption("jobs", "4");
  std::vector<std::string> order;
  const pthread_t caller = pthread_self();
  module.addFunctionPass({"note", ""}, [&](const Function& function, PassContext&) {
    if (pthread_self() != caller) throw std::runtime_error("on another thread");
    order.push_back(function.name());
  });
  module.runPasses("note");
  EXPECT_EQ(order.size(), 200U);
  EXPECT_EQ(order.back(), "f199");
}

TEST(CppLayer, LooksAtTheIr) {
  const Module module = parsed();
  const auto main = module.find("main").as<Function>();
  const Block loop = main.blocks()[1];
  const Block done = main.reversePostorder()[2];
  const Instruction slot = main.entry().first();
  const Instruction phi = loop.first();
  const Instruction store = phi.next();
  const Variable total = module.variables()[0];
  const Type i32 = module.type("i32");

  EXPECT_FALSE(main.as<Block>());
  EXPECT_TRUE(module.functions()[0].isDeclaration() && module.functions()[0].contentType().isVariadic());
  EXPECT_EQ(module.aliases()[0].name(), "other");
  EXPECT_EQ(total.initializer().integer(), 7);
  EXPECT_EQ(phi.labels(), (std::vector<Value>{main.entry(), loop}));
  EXPECT_TRUE(store.previous() == phi && store.function() == loop.function() && store.line() == 11);
  EXPECT_EQ(loop.terminator().previous().predicate(), "slt");
  EXPECT_TRUE(loop.terminator().isTerminator() && store.next().isPure() && store.next().has("nsw"));
  EXPECT_TRUE(store.mayWrite() && store.mayTrap() && !store.mayRead() && !store.mayLeave() &&
              !store.isRemovable());
  EXPECT_TRUE(store.mayWrite(slot, i32) && !store.mayWrite(total) && !store.mayRead(slot));
  EXPECT_TRUE(slot.mayAlias(i32, slot, {}) && !slot.mayAlias(i32, total, i32) && slot.alignment() == 4);
  EXPECT_TRUE(loop.dominates(done) && loop.immediatePostDominator() == done && !loop.outerLoop());
  EXPECT_EQ(main.loops(), loop.loopBlocks());
  EXPECT_EQ(loop.loopExits(), loop.dominatorChildren());
  EXPECT_EQ(loop.liveIn(), std::vector<Value>{slot});
  EXPECT_EQ(loop.liveOut().size(), 2U);
  EXPECT_EQ(loop.successors()[0], loop.loop());
  EXPECT_EQ(main.graph().substr(0, 7), "digraph");
  EXPECT_EQ((std::unordered_set<Instruction>{phi, store, phi}.size()), 2U);
  EXPECT_EQ(main.entry().immediateDominator().dump(), "none");
  EXPECT_TRUE(IRBuilder(store).block() == loop && IRBuilder(done).block() == done && !total.isDeclaration());
  EXPECT_EQ((std::ostringstream() << store).str(), "store i32 %i, ptr %slot");
}

TEST(CppLayer, MakesTypesAndConstants) {
  Module module;
  const Type i8 = module.type("i8");
  const Type pair = module.structType({i8, module.namedType("Pair").pointer()}, "Pair", true);
  const Variable text = module.addVariable("text", i8.array(2), module.bytes("hi"));
  const Variable first = module.addVariable("first", pair);
  first.setInitializer(pair.aggregate({i8.integer(-1), first}));
  first.set("internal");
  first.setAlignment(8);
  const Value second = module.address(text, {i8.integer(0), i8.integer(1)});
  EXPECT_TRUE(pair.isPacked() && pair.length() == 2 && pair.parts()[1].inner() == pair);
  EXPECT_TRUE(i8.vector(4).size() == 4 && i8.width() == 8 && text.initializer().bytes() == "hi");
  EXPECT_EQ(module.type("double").real(0.5).real(), 0.5);
  EXPECT_EQ(i8.integer(-1).unsignedInteger(), 255U);
  EXPECT_TRUE(i8.pointer() != pair.pointer() && i8.pointer().bare() == pair.pointer().bare());
  EXPECT_EQ(second.opcode(), "getelementptr");
  EXPECT_EQ(first.dump(), "@first = internal global %Pair <{ i8 -1, %Pair* @first }>, align 8");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "%Pair = type <{ i8, %Pair* }>", module.dump());
}

TEST(CppLayer, EditsAndCompares) {
  Module original = parsed();
  Module changed = parsed();
  const auto main = changed.find("main").as<Function>();
  const Instruction phi = main.blocks()[1].first();
  const Instruction next = phi.next().next();
  next.cloneTo(next).moveTo(main.blocks()[2].terminator());
  phi.removeEntry(0);
  phi.addEntry(phi.type().integer(1), main.entry());
  EXPECT_EQ(original.compare(changed).verdict, "same");
  next.setOperand(1, phi.type().integer(3));
  EXPECT_EQ(original.compare(changed).verdict, "different");
}

TEST(CppLayer, GivesMessagesAsData) {
  Module module;
  module.addText("define i32 @f() {\n  ret i32 %x\n}\n", "bad.ll");
  EXPECT_ERROR(module.load(), "bad.ll:2:11: error:");
  const Message error = module.messages().at(0);
  EXPECT_TRUE(error.kind == "error" && error.file == "bad.ll" && error.line == 2 && error.column == 11);

  module = parsed();
  module.setOption("stats");
  module.addModulePass({"talk", "", "word=TEXT"}, [](Module&, PassContext& context) {
    context.warn(context.parameter("word").value_or("nothing"));
    context.show("a listing");
    context.count("words", 3);
  });
  module.runPasses("talk<word=hello>");
  const std::vector<Message> messages = module.messages();
  ASSERT_EQ(messages.size(), 3U);
  EXPECT_TRUE(messages[0].text == "hello" && messages[1].kind == "listing" && messages[2].count == 3);
}

} // namespace
