// Forwards to the header's present place.
#pragma once

#include "dagmatch/replace/commit.hpp"
