#include "transforms/ipo/body_copy.h"

#include "ir/builder.h"
#include "transforms/utils/cloning.h"

namespace miniopt {

void copyBody(const Function& from, Function& to) {
  to.startBody();
  to.personality = from.personality;
  to.collector = from.collector;
  Cloner cloner(to, "");
  for (const Argument* parameter : from.arguments()) {
    Argument* copy = to.arguments()[parameter->index()];
    to.deriveName(copy, parameter, "");
    cloner.map(parameter, copy);
  }
  Block* start = to.createBlock();
  start->moveToEnd();
  const std::vector<Block*> blocks(from.blocks().begin(), from.blocks().end());
  IRBuilder(start).createBr(cloner.cloneBlocks(blocks, start)[0]);
}

} // namespace miniopt
