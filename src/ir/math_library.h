#pragma once

namespace miniopt {

class Instruction;

/// A direct call of `sqrt`, `exp` or the like from the C library. It returns, and touches no memory except
/// that it may set `errno`.
bool isMathCall(const Instruction* call);

} // namespace miniopt
