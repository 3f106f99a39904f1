// Usage: sessions threads|memory
// Sessions share nothing: several work at once, and none leaves anything behind. The first is meant to be run
// under ThreadSanitizer too.
#include <miniopt/miniopt.hpp>

#include <csignal>
#include <filesystem>
#include <future>
#include <iostream>
#include <malloc.h>
#include <sched.h>
#include <thread>

namespace {

using namespace miniopt;

#ifdef MINIOPT_SANITIZED // The sanitizers find leaks by themselves, and are slow.
constexpr unsigned SessionsInARow = 200;
#else
constexpr unsigned SessionsInARow = 10'000;
#endif
// The rest run fewer passes, to keep this test quick.
constexpr unsigned OneAtFullLevel = 10;
// What malloc's caches may hold. One leaked allocation for each session would be five times this.
constexpr size_t ToleratedBytes = size_t{64} << 10;

void expect(bool holds, const std::string& what) {
  if (!holds) throw std::runtime_error("it is not so that " + what);
}

/// Its `main` returns the number of functions.
std::string program(unsigned functions) {
  std::string text = "define i32 @f0(i32 %x) {\n  ret i32 %x\n}\n";
  for (unsigned number = 1; number <= functions; ++number)
    text += "define i32 @f" + std::to_string(number) +
            "(i32 %x) {\n  %p = alloca i32\n  store i32 %x, ptr %p\n" +
            "  %v = load i32, ptr %p\n  %n = add i32 %v, 1\n  %r = call i32 @f" + std::to_string(number - 1) +
            "(i32 %n)\n  ret i32 %r\n}\n";
  return text + "define i32 @main() {\n  %r = call i32 @f" + std::to_string(functions) +
         "(i32 0)\n  ret i32 %r\n}\n";
}

void addUnusedCall(const Function& function, PassContext& context) {
  const Type i32 = context.module.type("i32");
  IRBuilder(function.entry().terminator()).createCall(context.module.addFunction("getint", i32.function()));
  context.done(function, "called from line " + std::to_string(function.line()));
}

std::string wholeSession(unsigned functions, const char* jobs, const char* pipeline = "add-call,O2") {
  Module module;
  module.setOption("jobs", jobs);
  module.setOption("explain");
  module.addFunctionPass({"add-call", "", "", MINIOPT_PARALLEL}, addUnusedCall);
  module.addText(program(functions));
  module.load();
  module.runPasses(pipeline);
  expect(module.interpret("1 2 3").status == static_cast<int>(functions), "the program gives its result");
  return module.print();
}

size_t threadCount() {
  const std::filesystem::directory_iterator tasks("/proc/self/task");
  return std::distance(begin(tasks), end(tasks));
}

void checkThreads() {
  constexpr unsigned Functions = 12;
  constexpr unsigned Rounds = 10;
  cpu_set_t coresBefore{};
  sched_getaffinity(0, sizeof coresBefore, &coresBefore);

  const std::string expected = wholeSession(Functions, "1");
  const auto work = [&](const char* jobs) {
    for (unsigned round = 0; round < Rounds; ++round)
      expect(wholeSession(Functions, jobs) == expected, "each thread gets the same text");
  };
  std::future<void> others[] = {std::async(std::launch::async, work, "1"),
                                std::async(std::launch::async, work, "3")};
  work("2");
  for (std::future<void>& other : others) other.get();

  cpu_set_t coresAfter{};
  sched_getaffinity(0, sizeof coresAfter, &coresAfter);
  expect(CPU_EQUAL(&coresBefore, &coresAfter), "the caller keeps its cores");
  expect(std::signal(SIGTERM, SIG_DFL) == SIG_DFL, "no signal handler is installed");
}

/// The kernel lists a thread for a moment after it has been joined.
void checkNoThreadIsLeft() {
  const size_t before = threadCount();
  wholeSession(12, "4");
  for (unsigned waits = 0; waits < 1000 && threadCount() > before; ++waits)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  expect(threadCount() <= before, "no thread is left");
}

void checkMemory() {
  const auto bytesInUse = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
  checkNoThreadIsLeft();
  wholeSession(1, "1");
  const size_t before = bytesInUse();
  for (unsigned count = 0; count < SessionsInARow; ++count)
    wholeSession(1, "1", count % OneAtFullLevel == 0 ? "add-call,O2" : "add-call,mem2reg");
  const size_t after = bytesInUse();
  std::cout << before << " bytes in use before " << SessionsInARow << " sessions, and " << after
            << " after\n";
  expect(after <= before + ToleratedBytes, "memory stays level");
}

} // namespace

int main(int argc, char** argv) try {
  const std::string_view check = argc == 2 ? argv[1] : "";
  expect(check == "threads" || check == "memory", "the argument is 'threads' or 'memory'");
  if (check == "threads")
    checkThreads();
  else
    checkMemory();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
