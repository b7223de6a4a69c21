// Forwards to the header's present place.
#pragma once

#include "dagmatch/replace/op_draft.hpp"
