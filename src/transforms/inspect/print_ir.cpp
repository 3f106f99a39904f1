// print<ir>: shows the module as it is at this point of the pipeline. It changes nothing.
#include "printer/printer.h"
#include "transforms/pass.h"

namespace miniopt {

void printIr(Module& module, ModuleContext& context) {
  context.show(Remark::Kind::Listing, nullptr, dumpModule(module));
}

} // namespace miniopt
