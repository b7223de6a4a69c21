// message: ask it in where()
// names: isNonZero

#include <dagmatch/facts.hpp>

using namespace dagmatch::infix;

// clang-format off
#ifdef FAULT
constexpr auto r = rule<"r">(x / y, x).where(isNonZero(x) == isNonZero(y)); // fault
#else
constexpr auto r = rule<"r">(x / y, x).where(isNonZero(x) && isNonZero(y));
#endif
// clang-format on

void use(RewritePatternSet &out) { rules(r).in(dialects::Arith).populate(out); }
