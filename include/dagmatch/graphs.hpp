// What it takes to match the graphs of real models: reductions, formulas in any
// precision, products of tensors, and several roots. graphs/outliner.hpp, which
// needs the func dialect, is included on its own.
#pragma once

#include "dagmatch/dagmatch.hpp"
#include "dagmatch/graphs/contractions.hpp"
#include "dagmatch/graphs/exclusive.hpp"
#include "dagmatch/graphs/functions.hpp"
#include "dagmatch/graphs/reductions.hpp"
#include "dagmatch/graphs/reshapes.hpp"
#include "dagmatch/graphs/shapes.hpp"
#include "dagmatch/graphs/spellings.hpp"
#include "dagmatch/graphs/standardized.hpp"
#include "dagmatch/graphs/together.hpp"
