// Forwards to the header's present place.
#pragma once

#include "dagmatch/syntax/well_formed.hpp"
