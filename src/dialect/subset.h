#pragma once

#include "ir/builtins.h"

#include <vector>

namespace miniopt {

/// What a back end takes besides the lab's own instructions: the words after `lab` in
/// `--subset=lab+shl+i64`. No word implies another, except that a type gives the
/// lowering passes the casts to and from it.
struct Subset {
  std::vector<Opcode> opcodes;
  std::vector<Builtin> intrinsics;
  std::vector<unsigned> integerWidths;
  std::vector<TypeKind> floatKinds;
  bool comparesUnsigned = false;
};

} // namespace miniopt
