#include "parser.h"

#include "transforms/pass.h"
