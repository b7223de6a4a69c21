// Forwards to the header's present place.
#pragma once

#include "dagmatch/rule/rule.hpp"
