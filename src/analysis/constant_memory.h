#pragma once

#include "analysis/address.h"

namespace miniopt {

/// What a load of `type` finds so many bytes into a constant; null if that is not known.
Constant* readFromConstant(Constant* whole, uint64_t offset, Type* type);
/// What a load from this address finds, if it is in a constant variable.
Constant* readConstantMemory(const Address& address, Type* type);
/// The same for a load whose indices `constantFor` knows.
Constant* readConstantMemory(const Instruction* load, FunctionRef<const Constant*(const Value*)> constantFor);
/// What a load of `type` finds where every byte is `byte`.
Constant* repeatByte(const Integer& byte, Type* type);
/// The C string at this address, if it is constant.
std::optional<std::string_view> constantString(Value* pointer);

} // namespace miniopt
