// message: this op needs its predicate
// names: arith.cmpi

#ifdef FAULT
constexpr auto lower =
    rule<"r">(m_Op<"my.op">(x, y), b_Op<arith::CmpIOp>(x, y)); // fault
#else
constexpr auto lower = rule<"r">(
    m_Op<"my.op">(x, y), b_Op<arith::CmpIOp>(x, y, b_Attr<"predicate">(0)));
#endif

void use(RewritePatternSet &out) {
  rules(lower).in(dialects::Arith).populate(out);
}
