#include <dagmatch/passes/hlo_binder.hpp>
#include <dagmatch/rules/hlo_to_tf/indexing_rules.hpp>

namespace dagmatch::packs {

template BoundRules bindHloSet<mapHloIndexing>(HloBinder &);

} // namespace dagmatch::packs
