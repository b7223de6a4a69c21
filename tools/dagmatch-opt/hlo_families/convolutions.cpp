#include <dagmatch/passes/hlo_binder.hpp>
#include <dagmatch/rules/hlo_to_tf/convolution_rules.hpp>

namespace dagmatch::packs {

template BoundRules bindHloSet<mapHloConvolutions>(HloBinder &);

} // namespace dagmatch::packs
