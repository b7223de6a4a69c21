// message: this name stands for two kinds of thing
// names: x

#ifdef FAULT
constexpr auto name = x;
#else
constexpr auto name = y;
#endif
constexpr auto set =
    rules(rule<"r">(m_Op<"my.op">(x), b_Let(name, b_Op<arith::NegFOp>(x),
                                            b_Op<arith::MulFOp>(name, name))));

void use(RewritePatternSet &out) {
  set.in().populate(out); // fault
}
