// The four programs of a course's first lab, made with the IRBuilder. Each is printed, optimized and run.
// Usage: course [typed|opaque]
#include <miniopt/miniopt.hpp>

#include <iostream>

using namespace miniopt;

namespace {

/// int main() { int a[10]; a[0] = 10; a[1] = a[0] * 2; return a[1]; }
void buildAssign(Module& module) {
  const Type i32 = module.type("i32");
  const IRBuilder builder(module.addFunction("main", i32.function()).addBlock("entry"));
  const Value array = builder.createAlloca(i32.array(10));
  const Value first = builder.createGep(array, {i32.integer(0), i32.integer(0)});
  const Value second = builder.createGep(array, {i32.integer(0), i32.integer(1)});
  builder.createStore(i32.integer(10), first);
  builder.createStore(builder.create("mul", {builder.createLoad(first), i32.integer(2)}), second);
  builder.createRet(builder.createLoad(second));
}

/// int callee(int a) { return 2 * a; }
/// int main() { return callee(110); }
void buildFun(Module& module) {
  const Type i32 = module.type("i32");
  const Function callee = module.addFunction("callee", i32.function({i32}));
  IRBuilder builder(callee.addBlock("entry"));
  const Value a = builder.createAlloca(i32);
  builder.createStore(callee.arguments()[0], a);
  builder.createRet(builder.create("mul", {builder.createLoad(a), i32.integer(2)}));

  builder.setInsertPoint(module.addFunction("main", i32.function()).addBlock("entry"));
  builder.createRet(builder.createCall(callee, {i32.integer(110)}));
}

/// int main() { float a = 5.555; if (a > 1) return 233; return 0; }
void buildIf(Module& module) {
  const Type i32 = module.type("i32");
  const Type real = module.type("float");
  const Function main = module.addFunction("main", i32.function());
  IRBuilder builder(main.addBlock("entry"));
  const Block then = main.addBlock("then");
  const Block otherwise = main.addBlock("else");

  const Value a = builder.createAlloca(real);
  builder.createStore(real.real(5.555), a);
  builder.createCondBr(builder.create("fcmp ugt", {builder.createLoad(a), real.real(1)}), then, otherwise);
  builder.setInsertPoint(then);
  builder.createRet(i32.integer(233));
  builder.setInsertPoint(otherwise);
  builder.createRet(i32.integer(0));
}

/// int main() { int a = 10, i = 0; while (i < 10) { i = i + 1; a = a + i; } return a; }
void buildWhile(Module& module) {
  const Type i32 = module.type("i32");
  const Function main = module.addFunction("main", i32.function());
  IRBuilder builder(main.addBlock("entry"));
  const Block test = main.addBlock("test");
  const Block body = main.addBlock("body");
  const Block done = main.addBlock("done");

  const Value a = builder.createAlloca(i32);
  const Value i = builder.createAlloca(i32);
  builder.createStore(i32.integer(10), a);
  builder.createStore(i32.integer(0), i);
  builder.createBr(test);

  builder.setInsertPoint(test);
  builder.createCondBr(builder.create("icmp slt", {builder.createLoad(i), i32.integer(10)}), body, done);

  builder.setInsertPoint(body);
  const Value next = builder.create("add", {builder.createLoad(i), i32.integer(1)});
  builder.createStore(next, i);
  builder.createStore(builder.create("add", {builder.createLoad(a), next}), a);
  builder.createBr(test);

  builder.setInsertPoint(done);
  builder.createRet(builder.createLoad(a));
}

} // namespace

int main(int argc, char** argv) try {
  for (const auto build : {buildAssign, buildFun, buildIf, buildWhile}) {
    Module module;
    module.setOption("pointers", argc > 1 ? argv[1] : "typed");
    build(module);
    std::cout << module.print();
    module.runPasses("O2");
    std::cout << "; main returns " << module.interpret().status << "\n\n";
  }
} catch (const Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
