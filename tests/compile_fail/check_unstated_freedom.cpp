// message: does not say what it leaves free
#include <dagmatch/check/checker.hpp>

inline constexpr auto isAny = [](mlir::Value) { return true; };
#ifdef FAULT
constexpr dagmatch::detail::Predicate<"m_Novel", dagmatch::detail::Sort::Value,
                                      isAny>
    novel;
#else
constexpr auto novel = _;
#endif

bool use() {
  constexpr auto same = rule<"same">(m_And(m_AllOf(x, novel), x), x);
  return checkRule(same, dialects::Arith, {"i8"}).passed(); // fault
}
