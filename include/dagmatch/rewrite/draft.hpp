// Forwards to the header's present place.
#pragma once

#include "dagmatch/replace/draft.hpp"
