// message: this op has another number of regions
// names: builtin.module

#ifdef FAULT
constexpr auto lower = rule<"r">(m_Op<"my.op">(), b_Op<ModuleOp>()); // fault
#else
constexpr auto lower =
    rule<"r">(m_Op<"my.op">(), b_Op<ModuleOp>(b_Region(b_Values())));
#endif

void use(RewritePatternSet &out) {
  rules(lower).in(dialects::Arith).populate(out);
}
