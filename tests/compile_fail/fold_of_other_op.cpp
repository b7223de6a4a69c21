// message: a fold cannot compute with this
// names: m_Exp

using namespace dagmatch::infix;
constexpr auto c = var<"c", Constant>;

// clang-format off
#ifdef FAULT
constexpr auto r = rule<"r">(m_Exp(c), fold(m_Exp(c))); // fault
#else
constexpr auto r = rule<"r">(-c, fold(-c));
#endif
// clang-format on

void use(RewritePatternSet &out) { rules(r).in(dialects::Arith).populate(out); }
