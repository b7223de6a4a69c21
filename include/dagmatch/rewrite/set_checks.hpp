// Forwards to the header's present place.
#pragma once

#include "dagmatch/rule/set_checks.hpp"
