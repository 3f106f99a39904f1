// The short cut for pipelines of function passes, against the usual way.
#include "session/one_trip.h"
#include "support/text.h"

#include <filesystem>
#include <gtest/gtest.h>

namespace miniopt {
namespace {

SessionOptions optionsFor(std::string_view passes) {
  SessionOptions options;
  options.pipeline = parsePipeline(passes);
  options.parse.threads = options.run.passes.threads = 2;
  return options;
}

bool takesOneTrip(std::string_view text, std::string_view passes = "mem2reg") {
  const SessionOptions options = optionsFor(passes);
  Module module(Source("input", text));
  return suitsOneTrip(module.source(), options) && makeOneTrip(module, options);
}

/// The messages and the output.
std::string resultOf(Session session) {
  std::string text = session.diagnostics().render(session.module().source(), false);
  if (session.diagnostics().hasErrors()) return text;
  for (const Remark& remark : session.run().remarks) text += remark.text.message;
  session.finish();
  session.print([&](std::string_view part) { text += part; });
  return text;
}

void expectSameBothWays(std::string_view text, std::string_view passes = "mem2reg") {
  const SessionOptions options = optionsFor(passes);
  EXPECT_EQ(resultOf(Session::forPrinting(Source("input", text), options)),
            resultOf(Session(Source("input", text), options)));
}

/// A test file, and each file that split-file makes of it.
std::vector<std::string_view> partsOf(std::string_view test) {
  std::vector<std::string_view> parts;
  for (size_t mark = test.find("--- "); mark != std::string_view::npos; mark = test.find("--- ")) {
    parts.push_back(test.substr(0, test.rfind('\n', mark) + 1));
    test.remove_prefix(std::min(test.find('\n', mark), test.size()));
  }
  parts.push_back(test);
  return parts;
}

TEST(OneTrip, GivesTheSameBytesForEveryTestFile) {
  constexpr std::string_view Passes =
      "sroa,instcombine,simplifycfg,loop-rotate,licm,loop-idiom,gvn,loop-unroll";
  size_t trips = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(LIT_DIRECTORY)) {
    if (entry.path().extension() != ".ll" && entry.path().extension() != ".test") continue;
    SCOPED_TRACE(entry.path());
    const Source test = Source::read(entry.path());
    for (const std::string_view text : partsOf(test.text())) {
      if (!takesOneTrip(text, "")) continue;
      ++trips;
      expectSameBothWays(text, Passes);
    }
  }
  EXPECT_GT(trips, 300U);
}

constexpr std::string_view FirstFunction = R"(
define i32 @first(ptr %p) {
  %slot = alloca i32
  store i32 1, ptr %slot
  %x = load i32, ptr %slot
  ret i32 %x
}
)";

std::string afterFirst(std::string_view rest) { return std::string(FirstFunction).append(rest); }

TEST(OneTrip, FillsInTheNumbersOfTheWholeModule) {
  const std::string text = afterFirst(R"(
@0 = global i32 0
declare i1 @llvm.expect.i1(i1, i1)
define void @calls(i1 %c) #1 {
  %likely = call i1 @llvm.expect.i1(i1 %c, i1 true) #7
  br i1 %likely, label %yes, label %no
yes:
  call i32 @first(ptr @0) #3
  br label %no
no:
  ret void
}
attributes #1 = { cold }
attributes #3 = { nounwind }
attributes #7 = { willreturn }
!5 = !{!"unused"}
)");
  EXPECT_TRUE(takesOneTrip(text, "lower-expect"));
  expectSameBothWays(text, "lower-expect");
  expectSameBothWays(text, "dce");
}

TEST(OneTrip, GivesUpAtWhatIsUnusual) {
  constexpr std::string_view Cases[] = {
      "define void @wrong() {\n  ret i32 0\n}\n",
      "define i32 @early() {\n  %a = add i32 %b, 1\n  %b = add i32 1, 1\n  ret i32 %a\n}\n",
      "define i8 @warns() {\n  ret i8 300\n}\n",
      "define void @typed() {\n  %p = alloca i32*\n  ret void\n}\n",
      "define ptr @label() {\n  br label %l\nl:\n  ret ptr blockaddress(@label, %l)\n}\n",
      "define i32 @undeclared(i32 %x) {\n  %y = call i32 @llvm.ctpop.i32(i32 %x)\n  ret i32 %y\n}\n",
      "define i1 @newer(i32 %x) {\n  %y = icmp samesign ult i32 %x, 1\n  ret i1 %y\n}\n",
      "define void @lost() {\n  ret void, !dbg !9\n}\n",
      "define void @closedEarly() { ret void }\ndefine void @next() {\n  ret void\n}\n",
      "define void @closedLast() { ret void }\n@hidden = global i32 0\n",
      "define void @brace() {\n  call void asm \"\n}\", \"\"()\n  ret void\n}\n",
      "declare i8 @llvm.coro.suspend(token, i1)\n",
      "declare void @llvm.dbg.value(metadata, metadata, metadata)\n",
      "@common = common global i32 1\n",
  };
  EXPECT_TRUE(takesOneTrip(FirstFunction));
  for (const std::string_view rest : Cases) {
    SCOPED_TRACE(rest);
    const std::string text = afterFirst(rest) + "!llvm.ident = !{!0}\n!0 = !{!\"clang version 19.1.0\"}\n";
    EXPECT_FALSE(takesOneTrip(text));
    expectSameBothWays(text);
  }
}

TEST(OneTrip, IsNotForPassesThatLookFurther) {
  for (const std::string_view passes :
       {"globaldce", "inline", "memcpyopt", "print<loops>", "fixpoint(dce,ipsccp)"})
    EXPECT_FALSE(takesOneTrip(FirstFunction, passes)) << passes;
}

} // namespace
} // namespace miniopt
