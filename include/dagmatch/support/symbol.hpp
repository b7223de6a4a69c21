// Forwards to the header's present place.
#pragma once

#include "dagmatch/support/interned_name.hpp"
