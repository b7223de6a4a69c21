// Forwards to the header's present place.
#pragma once

#include "dagmatch/dispatch/rule_table.hpp"
