// message: write b_Op in place of m_Op
// names: my.new

#ifdef FAULT
constexpr auto lower =
    rule<"r">(m_Op<"my.op">(x, y), m_Op<"my.new">(x, y)); // fault
#else
constexpr auto lower = rule<"r">(m_Op<"my.op">(x, y), b_Op<"my.new">(x, y));
#endif

void use(RewritePatternSet &out) {
  rules(lower).in(dialects::Arith).populate(out);
}
