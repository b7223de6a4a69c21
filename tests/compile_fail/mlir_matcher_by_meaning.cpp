// message: m_Mlir()
// names: m_Add

using namespace dagmatch::infix;

// clang-format off
#ifdef FAULT
const auto r = rule<"r">(m_Add(x, m_Zero()), x); // fault
#else
const auto r = rule<"r">(x + 0_c, x);
#endif
// clang-format on

void use(RewritePatternSet &out) { rules(r).in(dialects::Arith).populate(out); }
