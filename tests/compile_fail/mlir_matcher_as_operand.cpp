// message: m_Mlir()
// names: arith.addi

using namespace dagmatch::infix;

// clang-format off
#ifdef FAULT
const auto r = rule<"r">(m_Op<arith::AddIOp>(x, m_Zero()), x); // fault
#else
const auto r = rule<"r">(m_Op<arith::AddIOp>(x, m_Mlir(m_Zero())), x);
#endif
// clang-format on

void use(RewritePatternSet &out) { rules(r).in(dialects::Arith).populate(out); }
