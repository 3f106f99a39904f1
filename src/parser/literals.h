// Turns number tokens into constants. A mistake throws its Diagnostic.
#pragma once

#include "ir/constant.h"
#include "parser/lexer.h"
#include "support/diagnostic.h"

namespace miniopt {

struct Literal {
  Constant* value;
  bool isExact; ///< False if it had to be cut or rounded to fit the type.
};

/// Decimal, or hexadecimal after `u0x` or `s0x`.
Literal integerLiteral(const Token& token, Type* type);
Literal floatLiteral(const Token& token, Type* type);

} // namespace miniopt
