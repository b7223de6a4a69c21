// Forwards to the header's present place.
#pragma once

#include "dagmatch/match/alignment.hpp"
