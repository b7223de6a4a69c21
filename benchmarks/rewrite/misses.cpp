// Many rules that differ in one constant or one enum, on roots that none
// matches.
#include "rewrite/contenders.hpp"

#include <dagmatch/dagmatch.hpp>
#include <dagmatch/dialects/arith.hpp>

using namespace mlir;
using namespace dagmatch;

namespace {

constexpr auto x = var<"x">;

template <int I>
constexpr Name<4> numbered({'m', char('0' + I / 10), char('0' + I % 10), '\0'});

/// Calls `apply` on each root, as a driver would.
bench::Rewriter inLoop(const char *name, auto set) {
  return {name, [=](MLIRContext *context) -> bench::Run {
            return [bound = set.bind(context)](Operation *function) {
              PatternRewriter rewriter(function->getContext());
              for (Operation &op : function->getRegion(0).front())
                static_cast<void>(bound.apply(&op, rewriter));
            };
          }};
}

template <int... I>
bool enter(const char *name, std::integer_sequence<int, I...>) {
  constexpr auto sums =
      rules(rule<numbered<I>>(m_Op<arith::AddIOp>(x, m_Splat<I>), x)...);
  bench::rewriters("constants")
      .push_back(inLoop(name, sums.in(dialects::Arith)));
  bench::rewriters("constants_plain").push_back(inLoop(name, sums.in()));
  bench::rewriters("enums").push_back(inLoop(
      name, rules(rule<numbered<I>>(
                      m_Op<"t.op">(x, _, m_Attr<"mode">(m_Enum<numbered<I>>())),
                      x)...)
                .in()));
  return true;
}

[[maybe_unused]] const bool entered[] = {
    enter("miss/8_rules", std::make_integer_sequence<int, 8>()),
    enter("miss/64_rules", std::make_integer_sequence<int, 64>())};

} // namespace
