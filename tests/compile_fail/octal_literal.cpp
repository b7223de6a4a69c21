// message: write it as m_Splat
// names: 010

using namespace dagmatch::infix;

// clang-format off
#ifdef FAULT
constexpr auto r = rule<"r">(x & 010_c, x); // fault
#else
constexpr auto r = rule<"r">(x & m_Splat<010>, x);
#endif
// clang-format on

void use(RewritePatternSet &out) { rules(r).in(dialects::Arith).populate(out); }
