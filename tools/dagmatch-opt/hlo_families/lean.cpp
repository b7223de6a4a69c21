#include <dagmatch/passes/hlo_binder.hpp>
#include <dagmatch/rules/hlo_to_tf/lean_rules.hpp>

namespace dagmatch::packs {

template BoundRules bindHloSet<dropHloBroadcasts>(HloBinder &);

} // namespace dagmatch::packs
