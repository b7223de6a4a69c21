// Rules that read like algebra: the core, with folds, lists and operators.
#pragma once

// First, since a compile error lists each include on the way to it.
#include "dagmatch/detail/support/refusal.hpp"

#include "dagmatch/algebra/infix.hpp"
#include "dagmatch/dagmatch.hpp"
