"""Read, build, change, optimize, run and compare LLVM IR, and write passes for it.

    module = miniopt.read("x.ll")
    module.run_passes("O2")
    print(module, module.interpret().status)

Whatever goes wrong raises an exception, and leaves the process sound."""
from ._builder import IRBuilder
from ._ir import Alias, Argument, Block, Constant, Function, Global, Handle, Instruction, Type, Value, Variable
from ._library import VERSION
from ._module import Module, parse, read
from ._passes import Pass, PassContext, function_pass, module_pass
from ._results import Comparison, Message, Run
from ._session import Error

__version__ = VERSION
__all__ = ["Alias", "Argument", "Block", "Comparison", "Constant", "Error", "Function", "Global", "Handle", "IRBuilder",
           "Instruction", "Message", "Module", "Pass", "PassContext", "Run", "Type", "Value", "Variable", "function_pass",
           "module_pass", "parse", "read"]

Error.__module__ = __name__  # As a traceback shows it.
