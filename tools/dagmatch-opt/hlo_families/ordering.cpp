#include <dagmatch/passes/hlo_binder.hpp>
#include <dagmatch/rules/hlo_to_tf/ordering_rules.hpp>

namespace dagmatch::packs {

template BoundRules bindHloSet<mapHloOrdering>(HloBinder &);

} // namespace dagmatch::packs
