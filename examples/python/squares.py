"""Builds a module that prints the square of its input, optimizes it, and runs it."""
import miniopt

module = miniopt.Module(pointers="opaque")
i32 = module.type("i32")
getint = module.add_function("getint", i32.function())
putint = module.add_function("putint", module.type("void").function([i32]))

builder = miniopt.IRBuilder(module.add_function("main", i32.function()).add_block("entry"))
slot = builder.alloca(i32, "x")
builder.store(builder.call(getint, name="input"), slot)
builder.call(putint, [builder.create("mul nsw", builder.load(slot), builder.load(slot), name="square")])
builder.ret(i32.constant(0))

module.run_passes("O2")
print(module)
print(module.interpret("12").output.decode())
