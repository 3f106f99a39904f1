#pragma once

#include "transforms/pass.h"

namespace miniopt {

/// Adds the phis and selects that the slot's address goes into, unless something else keeps it in memory too.
void listChoices(const Instruction* slot, std::vector<Instruction*>& choices);
/// Removes a phi or select of addresses that is only read through. It may add a slot, which joins `slots`.
/// False if the choice has to stay.
bool resolveChoice(Instruction* choice, std::vector<Instruction*>& slots, const FunctionContext& context);

} // namespace miniopt
