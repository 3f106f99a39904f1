#include "support.h"

#include "ir/builder.h"
#include "ir/effects.h"
#include "ir/module.h"
#include "ir/names.h"
