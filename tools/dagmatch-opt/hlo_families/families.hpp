// The HLO legalizer, with each of its rule sets compiled in a unit of its own,
// so that they compile side by side.
#pragma once

#include <dagmatch/passes/hlo_binder.hpp>
#include <dagmatch/rules/hlo_models_to_tf.hpp>

namespace dagmatch::packs {

extern template BoundRules bindHloSet<mapHloConvolutions>(HloBinder &);
extern template BoundRules bindHloSet<mapHloWindows>(HloBinder &);
extern template BoundRules bindHloSet<mapHloIndexing>(HloBinder &);
extern template BoundRules bindHloSet<mapHloOrdering>(HloBinder &);
extern template BoundRules bindHloSet<mapHloControlFlow>(HloBinder &);
extern template BoundRules bindHloSet<mapHloDynamicShapes>(HloBinder &);
extern template BoundRules bindHloSet<mapHloFunctions>(HloBinder &);
extern template BoundRules bindHloSet<dropHloBroadcasts>(HloBinder &);
extern template BoundRules bindHloSet<raiseHloIdioms>(HloBinder &);
extern template BoundRules bindHloSet<mapHloToTf>(HloBinder &);

} // namespace dagmatch::packs

#include <dagmatch/passes/legalize_hlo_to_tf.hpp>
