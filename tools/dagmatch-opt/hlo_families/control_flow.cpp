#include <dagmatch/passes/hlo_binder.hpp>
#include <dagmatch/rules/hlo_to_tf/control_flow_rules.hpp>

namespace dagmatch::packs {

template BoundRules bindHloSet<mapHloControlFlow>(HloBinder &);

} // namespace dagmatch::packs
