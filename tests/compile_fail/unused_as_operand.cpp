// message: make it the whole replacement
// names: b_Unused

using namespace dagmatch::infix;

// clang-format off
#ifdef FAULT
constexpr auto r = rule<"r">(m_Op<"my.pair">(x), x + b_Unused); // fault
#else
constexpr auto r = rule<"r">(m_Op<"my.pair">(x), b_Values(x, b_Unused));
#endif
// clang-format on

void use(RewritePatternSet &out) { rules(r).in(dialects::Arith).populate(out); }
