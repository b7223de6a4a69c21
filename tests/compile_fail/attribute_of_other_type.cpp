// message: b_Attr does not take this type
// names: scale

#ifdef FAULT
constexpr auto lower = rule<"r">(
    m_Op<"my.op">(x, y), b_Op<"my.new">(x, y, b_Attr<"scale">(1.5))); // fault
#else
constexpr auto lower =
    rule<"r">(m_Op<"my.op">(x, y), b_Op<"my.new">(x, y, b_Attr<"scale">(1)));
#endif

void use(RewritePatternSet &out) {
  rules(lower).in(dialects::Arith).populate(out);
}
