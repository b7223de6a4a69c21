// Forwards to the header's present place.
#pragma once

#include "dagmatch/dispatch/decision_tree.hpp"
