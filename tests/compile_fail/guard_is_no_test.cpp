// message: compare it with something
// names: log2

using namespace dagmatch::infix;
constexpr auto c = var<"c", Constant>;

// clang-format off
#ifdef FAULT
constexpr auto r = rule<"r">(x * c, x).where(log2(c)); // fault
#else
constexpr auto r = rule<"r">(x * c, x).where(log2(c) == 0_c);
#endif
// clang-format on

void use(RewritePatternSet &out) { rules(r).in(dialects::Arith).populate(out); }
