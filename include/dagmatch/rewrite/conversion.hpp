// Forwards to the header's present place.
#pragma once

#include "dagmatch/driver/conversion.hpp"
