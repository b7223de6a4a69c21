#include <dagmatch/passes/hlo_binder.hpp>
#include <dagmatch/rules/hlo_to_tf.hpp>

namespace dagmatch::packs {

template BoundRules bindHloSet<raiseHloIdioms>(HloBinder &);
template BoundRules bindHloSet<mapHloToTf>(HloBinder &);

} // namespace dagmatch::packs
