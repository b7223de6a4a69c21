#include <dagmatch/passes/hlo_binder.hpp>
#include <dagmatch/rules/hlo_to_tf/dynamic_shape_rules.hpp>

namespace dagmatch::packs {

template BoundRules bindHloSet<mapHloDynamicShapes>(HloBinder &);

} // namespace dagmatch::packs
