// Rules that read like algebra: the core, with folds, lists and operators.
#pragma once

#include "dagmatch/algebra/infix.hpp"
#include "dagmatch/dagmatch.hpp"
