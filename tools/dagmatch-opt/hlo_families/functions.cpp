#include <dagmatch/passes/hlo_binder.hpp>
#include <dagmatch/rules/hlo_to_tf/function_rules.hpp>

namespace dagmatch::packs {

template BoundRules bindHloSet<mapHloFunctions>(HloBinder &);

} // namespace dagmatch::packs
