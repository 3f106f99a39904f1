/* Never change this file; see version1.h. */
#include "version1.h"

#include <string.h>

static void addToShift(Session* s, uint64_t function, void* data) {
  for (uint64_t block = miniopt_get(s, function, MINIOPT_FIRST); block;
       block = miniopt_get(s, block, MINIOPT_NEXT)) {
    for (uint64_t sum = miniopt_get(s, block, MINIOPT_FIRST), next; sum; sum = next) {
      next = miniopt_get(s, sum, MINIOPT_NEXT);
      if (strcmp(miniopt_text(s, sum, MINIOPT_OPCODE, NULL), "add") != 0) continue;
      uint64_t operands[] = {miniopt_operand(s, sum, 0),
                             miniopt_integer(s, miniopt_get(s, sum, MINIOPT_TYPE), 1)};
      if (operands[0] != miniopt_operand(s, sum, 1) || !miniopt_allows(s, "shl")) continue;
      miniopt_remark(s, "done", sum, "this is a shift");
      miniopt_count(s, data, 1);
      miniopt_replace_uses(s, sum, miniopt_build(s, sum, "shl", 0, operands, 2));
      miniopt_erase(s, &sum, 1);
    }
  }
}

void miniopt_plugin(Session* s) {
  miniopt_add_pass(s, "add-to-shift", "Shift instead of doubling", NULL, MINIOPT_PARALLEL, addToShift,
                   "sums replaced", NULL);
}
