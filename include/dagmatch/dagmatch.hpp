// The core of dagmatch: patterns, matchers and rules. Include these on their
// own: algebra.hpp, a binding from dialects/, idioms/, rules/, check/,
// match/search.hpp, driver/conversion.hpp and rule/print.hpp.
#pragma once

#include "dagmatch/driver/rules_in.hpp"
#include "dagmatch/match/matcher.hpp"
#include "dagmatch/pattern/attributes.hpp"
#include "dagmatch/pattern/binding.hpp"
#include "dagmatch/pattern/captures.hpp"
#include "dagmatch/pattern/constants.hpp"
#include "dagmatch/pattern/from_above.hpp"
#include "dagmatch/pattern/leaves.hpp"
#include "dagmatch/pattern/logic.hpp"
#include "dagmatch/pattern/meanings.hpp"
#include "dagmatch/pattern/ops.hpp"
#include "dagmatch/pattern/ranges.hpp"
#include "dagmatch/pattern/rearranged.hpp"
#include "dagmatch/pattern/regions.hpp"
#include "dagmatch/pattern/repeated.hpp"
#include "dagmatch/pattern/symbols.hpp"
#include "dagmatch/pattern/types.hpp"
#include "dagmatch/pattern/uses.hpp"
#include "dagmatch/replace/builders.hpp"
#include "dagmatch/replace/region_builders.hpp"
#include "dagmatch/replace/update.hpp"
#include "dagmatch/replace/value_builders.hpp"
