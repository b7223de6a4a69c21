// message: stands in one place and is never read
// names: divisor
#include <dagmatch/check/checker.hpp>

#ifdef FAULT
constexpr auto same = rule<"same">(m_And(x, var<"divisor">), x);
#else
constexpr auto same = rule<"same">(m_And(x, x), x);
#endif

bool use() {
  return checkRule(same, dialects::Arith, {"i8"}).passed(); // fault
}
