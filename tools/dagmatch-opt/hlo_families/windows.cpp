#include <dagmatch/passes/hlo_binder.hpp>
#include <dagmatch/rules/hlo_to_tf/window_rules.hpp>

namespace dagmatch::packs {

template BoundRules bindHloSet<mapHloWindows>(HloBinder &);

} // namespace dagmatch::packs
