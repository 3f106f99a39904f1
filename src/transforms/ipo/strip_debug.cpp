// strip-debug: removes all debug information.
//
//   #dbg_value(i32 %x, !12, !DIExpression(), !15)   =>   ret i32 %x
//   ret i32 %x, !dbg !16
//
// A loop's metadata keeps its pragmas and loses its source locations.
#include "ir/debug_stripping.h"
#include "transforms/pass.h"

namespace miniopt {

void runStripDebug(Module& module, ModuleContext&) { stripDebugInfo(module); }

} // namespace miniopt
