// message: stands in one place and is never read
// names: divisor
#include <dagmatch/check/checker.hpp>

#ifdef FAULT
constexpr auto same = rule<"same">(m_And(x, var<"divisor">), x);
#else
constexpr auto same = rule<"same">(m_And(x, x), x);
#endif
constexpr auto set = rules(rule<"sound">(m_Mul(x, m_Splat<1>), x), same);

std::size_t use(check::Checker &checker) {
  return checker.checkEach(set, dialects::Arith, {"i8"}).size(); // fault
}
