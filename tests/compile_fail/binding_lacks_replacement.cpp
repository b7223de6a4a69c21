// message: the dialect binding has no op with this meaning
// names: m_Not

#ifdef FAULT
constexpr auto r = rule<"r">(m_Op<"my.flip">(x), m_Not(x));
#else
constexpr auto r = rule<"r">(m_Op<"my.flip">(x), m_Xor(x, m_AllOnes));
#endif

void use(RewritePatternSet &out) {
  rules(r).in(dialects::Arith).populate(out); // fault
}
